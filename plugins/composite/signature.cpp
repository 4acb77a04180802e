// A composite's operands and results, against its decomposition.
#include "composite.h"

namespace hlocheck::composite {
namespace {

const Rule kSignature({
    .name = "signature",
    .summary = "A composite has a decomposition, which takes its operands and gives its results.",
    .explanation = "A compiler that does not know the composite calls the decomposition in its "
                   "place. These are constraints C2 to C4 of StableHLO's `composite`.",
    .example = "%y = stablehlo.composite \"acme.gelu\" %x {decomposition = @takes_two}\n"
               "    : (tensor<4xf32>) -> tensor<4xf32>",
});

void CheckSignature(Op op, Context& context) {
  const Computation decomposition = DecompositionOf(op);
  if (!decomposition) {
    context.Report(kSignature, op.opcode_place(),
                   "composite names no function as its decomposition{}",
                   Cite(op, "; see composite (C2)"));
    return;
  }
  const CallSignature signature{context, kSignature, op, decomposition, "decomposition"};
  const std::string_view operand_constraint = Cite(op, "; see composite (C3)");
  if (signature.CheckOperandCount(kSignature, operand_constraint) &&
      !signature.CheckOperandTypes(operand_constraint)) {
    return;
  }
  signature.CheckResults(Cite(op, "; see composite (C4)"));
}

const OpCheck kSignatureCheck(kSignature, {"composite"}, CheckSignature);

}  // namespace
}  // namespace hlocheck::composite
