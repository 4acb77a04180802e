// Decompositions that lead back to their own composite, which only StableHLO accepts.
#include <unordered_set>

#include "composite.h"

namespace hlocheck::composite {
namespace {

const Rule kRecursion({
    .name = "recursion",
    .severity = Severity::kWarning,
    .summary = "A StableHLO composite's decomposition does not lead back to the composite.",
    .explanation = "A compiler that inlines decompositions would never finish. In HLO this is the "
                   "error `structure.recursion`.",
    .example = "func.func private @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {\n"
               "  %y = stablehlo.composite \"acme.gelu\" %x {decomposition = @gelu}\n"
               "      : (tensor<4xf32>) -> tensor<4xf32>\n"
               "  return %y : tensor<4xf32>\n"
               "}",
});

struct Recursions {
  explicit Recursions(Context& context) : cycles(context.module()) {}

  CallCycles cycles;
  std::unordered_set<Id> reported_groups;
};

void CheckRecursion(Op op, Context& context) {
  const Call call{op, DecompositionOf(op)};
  if (context.module().is_hlo() || !call.callee) return;
  auto& [cycles, reported_groups] = context.state<Recursions>();
  if (!cycles.IsRecursive(call) || !reported_groups.insert(cycles.group(call.callee)).second)
    return;
  Finding finding = context.Report(kRecursion, op.opcode_place(),
                                   "the decomposition `{}` leads back to this composite `{}`",
                                   NameOf(call.callee), NameOf(op));
  NoteCalls(finding, cycles.WayBack(call));
  finding.Help("decompose it into other ops, so that inlining comes to an end");
}

const OpCheck kRecursionCheck(kRecursion, {"composite"}, CheckRecursion);

}  // namespace
}  // namespace hlocheck::composite
