#include "host/check/check_file.h"

#include <algorithm>
#include <new>

#include "core/file/recognize.h"
#include "core/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/plugins/crash_guard.h"

namespace hlocheck {

namespace {

// With no line to go by, a finding needs its module's name.
void NameModuleIn(std::vector<Finding>& findings, const Module& module) {
  for (Finding& finding : findings) {
    finding.notes.push_back(
        {module.header, Format("in the module `{}`", module.Text(module.name))});
  }
}

}  // namespace

FileReport CheckFile(const InputFile& file, const Plan& plan, const Examiner& examine) {
  const std::string& path = file.path;
  CrashScene scene(path);
  try {
    if (file.is_doubtful && !MayHoldModule(path)) return {.path = path, .is_skipped = true};
    Input input = Input::MappedFromPath(path);
    scene.set_text(input.bytes());
    const Modules modules = ReadModules(std::move(input), path);
    // XLA dumps its code generators' modules beside ours.
    const auto is_other = [](const auto& module) { return IsOfOtherDialects(*module); };
    if (file.is_from_folder && std::ranges::all_of(modules, is_other)) {
      return {.path = path, .is_skipped = true};
    }
    FileReport report;
    for (const std::unique_ptr<Module>& module : modules) {
      Verdict verdict = examine(*module, plan);
      if (!verdict.failure.empty()) verdict.failure = Format("{}: {}", path, verdict.failure);
      if (modules.size() > 1 && !module->is_text) NameModuleIn(verdict.findings, *module);
      report.Append(DescribeVerdict(path, *module, std::move(verdict), plan));
    }
    return report;
  } catch (const Error& error) {
    return {.path = path, .failure = error.what()};
  } catch (const std::bad_alloc&) {
    return {.path = path, .failure = Format("{}: out of memory", path)};
  }
}

}  // namespace hlocheck
