// Compares two modules, which a form feed separates, as `hlocheck diff` does.
#include <cstdio>
#include <cstdlib>

#include "core/formats/read.h"
#include "core/support/error.h"
#include "host/tools/diff/comparison_report.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static Engine engine(BundledOptions({}, {"plugins.cost.enabled=true"}));
  static const Plan& plan = engine.PlanFor("-");

  const std::string_view bytes = FuzzedBytes(data, size);
  const size_t middle = bytes.find('\f');
  if (middle == std::string_view::npos) return 0;
  const Modules first = ReadModules(Input::FromBytes(bytes.substr(0, middle)));
  const Modules second = ReadModules(Input::FromBytes(bytes.substr(middle + 1)));
  try {
    const diff::Comparison comparison = diff::Compare(first, second, plan);
    diff::ComparisonReport(comparison, size % 2 == 0 ? "text" : "json", false);
    if (diff::Compare(second, first, plan).is_same() != comparison.is_same() ||
        !diff::Compare(first, first, plan).is_same()) {
      std::fputs("a module differs from itself, or the verdict depends on the order\n", stderr);
      std::abort();
    }
  } catch (const Error&) {
    return 0;  // They cannot be compared.
  }
  return 0;
}
