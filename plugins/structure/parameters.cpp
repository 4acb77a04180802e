// The numbering of an HLO computation's parameters.
#include <hlocheck/sdk.h>

#include <map>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kParameterNumber({
    .name = "parameter-number",
    .summary = "A computation's parameters are numbered from 0, with no gap and no repeat.",
    .explanation = "Callers pass operands by number. The order of the lines does not matter.",
    .example = "x = f32[4] parameter(0)\n"
               "y = f32[4] parameter(2)",
});

using ParametersByNumber = std::map<int64_t, Op>;

int64_t FirstFreeNumber(const ParametersByNumber& parameters) {
  int64_t number = 0;
  while (parameters.contains(number)) ++number;
  return number;
}

void CheckParameterNumbers(Computation computation, Context& context) {
  if (!context.module().is_hlo() || !computation.has_bad_signature()) return;
  ParametersByNumber parameters;
  // A parameter that is unreadable or has a wrong number explains a gap.
  bool gap_is_explained = computation.is_incomplete();
  for (const Op op : computation.ops()) {
    const Attribute attribute = op.attribute("parameter_number"_key);
    const int64_t number = attribute.integer(-1);
    if (!op.is("parameter"_op) || number < 0) continue;
    const auto [first, is_new] = parameters.emplace(number, op);
    if (is_new) continue;
    gap_is_explained = true;
    context
        .Report(kParameterNumber, op.place("parameter_number"_key),
                "`{}` has two parameters with the number {}", computation, number)
        .Note(first->second.place(), "`{}` is the first", first->second)
        .Help("give each parameter a number of its own, counting from 0");
  }
  const int64_t missing = FirstFreeNumber(parameters);
  const auto next = parameters.upper_bound(missing);
  if (gap_is_explained || next == parameters.end()) return;
  context
      .Report(kParameterNumber, next->second.place("parameter_number"_key),
              "`{}` has a parameter {} but no parameter {}", computation, next->first, missing)
      .Help("number the parameters from 0 with no gap");
}

const ComputationCheck kParameterNumberCheck(kParameterNumber, CheckParameterNumbers);

}  // namespace
}  // namespace hlocheck::structure
