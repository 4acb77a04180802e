// Ops that hand their operands whole to other computations.
#include "family.h"

namespace shape {
namespace {

const Rule kLoopState({
    .name = "loop-state",
    .severity = Severity::kWarning,
    .summary = "A loop's body returns the shape that it takes.",
    .explanation = "Its result is the next iteration's parameter. XLA's verifier does not compare "
                   "the two, and the passes after it assume that they match.",
    .example = "body {\n  x = f32[4] parameter(0)\n  ROOT half = f32[2] slice(x), slice={[0:2]}\n}",
});

bool CheckCall(const Subject& op) {
  const Callee callee(op, 0, "computation");
  if (!callee.RequireParameterCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!callee.RequireArgument(i, op.input(i))) return false;
  }
  return callee.RequirePassedOn();
}

bool CheckWhile(const Subject& op) {
  const Operand state = op.input(0);
  const Callee condition(op, 0, "condition");
  const Callee body(op, 1, "body");
  if (!body.RequireParameterCount(1) || !body.RequireArgument(0, state) ||
      !condition.RequireParameterCount(1) || !condition.RequireArgument(0, state) ||
      !condition.RequireResult(op.scalar("pred"_element)) || !body.RequirePassedOn()) {
    return false;
  }
  if (!op.Match(body.result(), body.parameter(0), op.computed_leeway())) {
    const Difference difference = op.Locate(body.result(), body.parameter(0), op.computed_leeway());
    op.Fail(kLoopState, op.type_place(), "{} returns `{}` but takes `{}`{}", body, difference.left,
            difference.right, difference.where);
  }
  return true;
}

bool RequireBranchSelector(const Subject& op, const Operand& selector) {
  const bool is_pred = selector.is_scalar() && selector.element().is_bool();
  if (!is_pred && !op.Match(selector, op.scalar("s32"_element))) {
    return op.Fail(kOperand, selector, "{} chooses its branch by a `pred[]` or an `s32[]`, but {}",
                   op, selector.described());
  }
  const size_t count = op.callees().size();
  return (is_pred ? count == 2 : count != 0) ||
         op.Fail(kSignature, selector, "{} has {} branches, but `{}` chooses among {}", op, count,
                 selector.name(), is_pred ? "2" : "1 or more");
}

bool CheckConditional(const Subject& op) {
  const size_t count = op.callees().size();
  if (!RequireOperandCount(op, 1 + count, "a selector, and an argument for each branch") ||
      !RequireBranchSelector(op, op.input(0))) {
    return false;
  }
  const Callee first(op, 0, "branch");
  for (size_t i = 0; i < count; ++i) {
    const Callee branch(op, i, "branch");
    if (!branch.RequireParameterCount(1) || !branch.RequireArgument(0, op.input(1 + i)) ||
        !branch.RequirePassedOn() || !branch.RequireResult(first.result())) {
      return false;
    }
  }
  return true;
}

const OpCheck kCall(kSignature, {"call"}, Infer<CheckCall>);
const OpCheck kWhile(kSignature, {"while"}, Infer<CheckWhile>);
const OpCheck kConditional(kSignature, {"conditional"}, Infer<CheckConditional>);

}  // namespace
}  // namespace shape
