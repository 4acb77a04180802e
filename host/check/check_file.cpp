#include "host/check/check_file.h"

#include <new>

#include "core/file/recognize.h"
#include "core/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/plugins/crash_guard.h"

namespace hlocheck {

FileReport CheckFile(const InputFile& file, const Plan& plan, const Examiner& examine) {
  const std::string& path = file.path;
  CrashScene scene(path);
  try {
    if (file.is_doubtful && !MayHoldModule(path)) return {.path = path, .is_skipped = true};
    Input input = Input::MappedFromPath(path);
    scene.set_text(input.bytes());
    const std::unique_ptr<Module> module = ReadModule(std::move(input));
    Verdict verdict = examine(*module, plan);
    if (!verdict.failure.empty()) verdict.failure = Format("{}: {}", path, verdict.failure);
    return DescribeVerdict(path, *module, std::move(verdict), plan);
  } catch (const Error& error) {
    return {.path = path, .failure = error.what()};
  } catch (const std::bad_alloc&) {
    return {.path = path, .failure = Format("{}: out of memory", path)};
  }
}

}  // namespace hlocheck
