// A fusion's operands, result and aliasing, against its body.
#include <hlocheck/sdk.h>

#include <optional>

namespace hlocheck::fusion {
namespace {

using namespace sdk;

const Rule kSignature({
    .name = "signature",
    .summary = "A fusion's operands match its body's parameters, and its result the root.",
    .explanation = "Operand N goes to `parameter(N)`. Precisions must agree even on a "
                   "mixed-precision target, and layouts too on a layout-sensitive one.",
    .example = "body {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[8] parameter(0)\n"
               "  ROOT fused = f32[4] fusion(y), kind=kLoop, calls=body\n"
               "}",
});

const Rule kExtraOperand({
    .name = "extra-operand",
    .severity = Severity::kWarning,
    .summary = "A fusion has no more operands than its body has parameters.",
    .explanation = "Today's XLA accepts an operand that the body cannot read. Older releases "
                   "reject it, and it usually means that a rewrite lost a parameter.",
    .example = "body {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  ROOT fused = f32[4] fusion(y, y), kind=kLoop, calls=body\n"
               "}",
});

const Rule kAlias({
    .name = "alias",
    .summary = "`output_to_operand_aliasing` pairs parts that exist and have one shape.",
    .explanation = "The fusion writes the output into the operand's buffer. On a layout-sensitive "
                   "target their layouts must agree too.",
    .example = "fused = f32[4] fusion(y), kind=kLoop, calls=body, "
               "output_to_operand_aliasing={{}: (1, {})}",
});

// Tiles and memory spaces are settled only for buffers that will exist: not inside another fusion,
// nor in a computation that never runs.
bool HasBuffers(Computation computation) {
  if (computation.is_entry()) return true;
  return !computation.callers().empty() && !computation.callers().front().is("fusion"_op);
}

void CheckAlias(Op op, Attribute alias, Context& context) {
  const Place place = op.place("output_to_operand_aliasing"_key);
  const int64_t number = alias["index"_key].integer();
  if (static_cast<uint64_t>(number) >= op.operands().size()) {
    context.Report(kAlias, place, "an alias names operand {}, but the fusion has {}", number,
                   Counted(op.operands().size(), "operand"));
    return;
  }
  const Ints output_index = alias["output_index"_key].ints();
  const Ints operand_index = alias["operand_index"_key].ints();
  const std::optional output = TypeWithLayout::Of(op.result()).At(output_index);
  const std::optional input = TypeWithLayout::Of(op.operand(number)).At(operand_index);
  if (!output) {
    context.Report(kAlias, place, "an alias names index {} of the result, which is `{}`",
                   output_index, op.type());
    return;
  }
  if (!input) {
    context.Report(kAlias, place, "an alias names index {} of operand {}, which is `{}`",
                   operand_index, number, op.operand(number).type());
    return;
  }
  TypeMatcher& matcher = context.state<TypeMatcher>();
  if (HasBuffers(op.computation()) ? matcher.Matches(*output, *input)
                                   : matcher.MatchesUntiled(*output, *input)) {
    return;
  }
  context.Report(kAlias, place, "output {} is `{}`, but it is aliased to `{}` in operand {}",
                 output_index, matcher.Text(*output), matcher.Text(*input), number);
}

void CheckSignature(Op op, Context& context) {
  if (!context.module().is_hlo()) return;
  const CallSignature signature{context, kSignature, op, op.callee(), "body"};
  const bool is_short = op.operands().size() < op.callee().parameters().size();
  signature.CheckOperandCount(is_short ? kSignature : kExtraOperand);
  // With an operand missing, the rest need not line up.
  if (!is_short && !signature.CheckOperandTypes()) return;
  if (!signature.CheckResults() || is_short) return;
  for (const Attribute alias : op.attribute("output_to_operand_aliasing"_key)) {
    CheckAlias(op, alias, context);
  }
}

const OpCheck kSignatureCheck(kSignature, {"fusion"}, CheckSignature);

}  // namespace
}  // namespace hlocheck::fusion
