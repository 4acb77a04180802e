#include "host/check/check_file.h"

#include <new>

#include "core/read.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {

FileReport CheckFile(const std::string& path, const Plan& plan) {
  try {
    const std::unique_ptr<Module> module = ReadModule(Input::FromPath(path));
    Verdict verdict = RunPlugins(*module, plan);
    if (!verdict.failure.empty()) verdict.failure = Format("{}: {}", path, verdict.failure);
    return DescribeVerdict(path, *module, std::move(verdict), plan);
  } catch (const Error& error) {
    return {.path = path, .failure = error.what()};
  } catch (const std::bad_alloc&) {
    return {.path = path, .failure = Format("{}: out of memory", path)};
  }
}

}  // namespace hlocheck
