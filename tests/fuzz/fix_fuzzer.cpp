// Fixes a module, as `hlocheck fix` does.
#include <cstdio>
#include <cstdlib>

#include "core/file/gzip.h"
#include "core/read.h"
#include "host/fix/fix_module.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static PlanResolver resolver(FuzzingFlags());
  static const Plan& plan = resolver.PlanFor("-");
  const auto fix = [](std::string_view text) {
    const FixedModule fixed =
        FixModule("-", Input::FromBytes(text), {&plan, &plan}, Severity::kNote);
    return std::string(fixed.revision.text());
  };

  // `fix` refuses these. Any other Error is the fault of a bundled plugin or of the rewriter.
  const std::string_view text = FuzzedBytes(data, size);
  if (IsGzip(text) || !ReadModule(Input::FromBytes(text))->is_text) return 0;

  const std::string fixed = fix(text);
  if (fixed != text && fix(fixed) != fixed) {
    std::fputs("a second fix changed the module again\n", stderr);
    std::abort();
  }
  return 0;
}
