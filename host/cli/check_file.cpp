#include "host/cli/check_file.h"

#include <algorithm>
#include <new>

#include "core/formats/other_files.h"
#include "core/formats/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/mapped_input.h"

namespace hlocheck {

FileReport CheckFile(const InputFile& file, const Plan& plan, const Examiner& examine) {
  const std::string& path = file.path;
  CrashScene scene(path);
  try {
    if (file.is_doubtful && !MayHoldModule(path)) return {.path = path, .is_skipped = true};
    Input input = MapInput(path);
    scene.set_text(input.bytes());
    const Modules modules = ReadModules(std::move(input), path);
    // XLA dumps its code generators' modules beside ours.
    const auto is_other = [](const auto& module) { return IsOfOtherDialects(*module); };
    if (file.is_from_folder && std::ranges::all_of(modules, is_other)) {
      return {.path = path, .is_skipped = true};
    }
    return CheckModules(modules, path, plan, examine);
  } catch (const Error& error) {
    return {.path = path, .failure = error.what()};
  } catch (const std::bad_alloc&) {
    return {.path = path, .failure = Format("{}: out of memory", path)};
  }
}

}  // namespace hlocheck
