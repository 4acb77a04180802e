// Fixes a module, as `hlocheck fix` does.
#include <cstdio>
#include <cstdlib>

#include "core/formats/gzip.h"
#include "core/formats/read.h"
#include "host/engine/fix_module.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static Engine engine(BundledOptions());
  static const Plan& plan = engine.PlanFor("-");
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
