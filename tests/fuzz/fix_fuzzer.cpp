// Fixes a module, as `hlocheck fix` does.
#include <cstdio>
#include <cstdlib>

#include "core/support/error.h"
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

  std::string fixed;
  try {
    fixed = fix(FuzzedBytes(data, size));
  } catch (const Error&) {
    return 0;  // A refusal leaves the file as it is.
  }
  if (fix(fixed) != fixed) {
    std::fputs("a second fix changed the module again\n", stderr);
    std::abort();
  }
  return 0;
}
