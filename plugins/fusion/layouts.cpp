// Layouts inside a fusion's body.
#include <hlocheck/sdk.h>

#include <algorithm>

#include "owner.h"

namespace hlocheck::fusion {
namespace {

using namespace sdk;

const Rule kLayoutChange({
    .name = "layout-change",
    .severity = Severity::kOff,
    .summary = "A fused elementwise op keeps the order of its operands' dimensions in memory.",
    .explanation = "Back ends demand this once they have assigned layouts, so the `compiled` "
                   "profile makes it an error. Layout assignment does not enter a fusion that "
                   "was made before it, which is how the mistake arises.",
    .example = "body {\n"
               "  x = f32[2,3]{1,0} parameter(0)\n"
               "  ROOT minus = f32[2,3]{0,1} negate(x)\n"
               "}",
});

void CheckKeepsLayout(Op op, Op owner, Context& context) {
  const Value result = op.result();
  if (!result.type().is_array() || !result.layout()) return;
  for (size_t i = 0; i < op.operands().size(); ++i) {
    const Value operand = op.operand(i);
    if (!operand.layout() || operand.type().rank() != result.type().rank() ||
        std::ranges::equal(operand.layout().minor_to_major(), result.layout().minor_to_major())) {
      continue;
    }
    context
        .Report(kLayoutChange, op.type_place(),
                "{} in fusion `{}` has the layout `{}`, but its operand has `{}`", op.opcode(),
                owner, result.layout().minor_to_major(), operand.layout().minor_to_major())
        .Note(operand.place(), "`{}` is defined here", operand)
        .Help("give both one layout, or change it with a `copy`");
    return;
  }
}

void CheckLayouts(Computation body, Context& context) {
  const Op owner = context.state<Owners>().of(body);
  if (!owner || !context.enabled(kLayoutChange)) return;
  for (const Op op : body.ops()) {
    if (op.opcode().is_elementwise() && op.passed()) CheckKeepsLayout(op, owner, context);
  }
}

const ComputationCheck kLayoutsCheck(kLayoutChange, CheckLayouts);

}  // namespace
}  // namespace hlocheck::fusion
