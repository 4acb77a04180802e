// Ops that hand their operands whole to other computations.
#include <algorithm>

#include "../guards/family.h"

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

bool RequireOperandsAsArguments(const CheckedOp& op, const Callee& callee) {
  if (!callee.RequireParameterCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!callee.RequireArgument(i, op.input(i))) return false;
  }
  return true;
}

// The calls of StableHLO's functions are checked in function_call.cpp.
bool CheckCall(const CheckedOp& op) {
  if (op.is_stablehlo()) return true;
  const Callee callee(op, 0, "computation");
  return RequireOperandsAsArguments(op, callee) && callee.RequirePassedOn();
}

// In StableHLO a loop carries a list of values, and its results have its operands' types.
bool CarriesOperands(const CheckedOp& op, const Callee& body) {
  if (!body.RequireResultCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!body.RequireResultAt(i, op.input(i))) return false;
  }
  return op.Citing("C3").ProducesEach(op.input_count(), [&](size_t i) { return op.input(i); });
}

bool CheckWhile(const CheckedOp& op) {
  const Callee condition(op.Citing("C1"), 0, "condition");
  const Callee body(op.Citing("C2"), 1, "body");
  if (!RequireOperandsAsArguments(op, body) || !RequireOperandsAsArguments(op, condition) ||
      !condition.RequireResult(op.scalar("pred"_element))) {
    return false;
  }
  if (op.is_stablehlo()) return CarriesOperands(op, body);
  if (!body.RequirePassedOn()) return false;
  if (!op.Match(body.result(), body.parameter(0), op.computed_leeway())) {
    const Difference difference = op.Locate(body.result(), body.parameter(0), op.computed_leeway());
    op.Fail(kLoopState, op.type_place(), "{} returns `{}` but takes `{}`{}", body, difference.left,
            difference.right, difference.where);
  }
  return true;
}

bool RequireBranchSelector(const CheckedOp& op, const Operand& selector) {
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

// Result `index` leaves open each size that any branch leaves open.
bool ProducesFromBranches(const CheckedOp& op, size_t index) {
  const Shape first = Callee(op, 0, "branch").result(index);
  if (!first.is_array()) return op.ProducesAt(index, first);
  Dims dims(first);
  for (size_t i = 1; i < op.callees().size(); ++i) {
    const Shape other = Callee(op, i, "branch").result(index);
    for (size_t dim = 0; dim < other.rank(); ++dim) {
      if (!other.is_dynamic(dim) && !first.is_dynamic(dim)) continue;
      const bool has_bound = dims[dim] != kUnbounded && other.dim(dim) != kUnbounded;
      dims.Set(dim, has_bound ? std::max(dims[dim], other.dim(dim)) : kUnbounded, true);
    }
  }
  return op.ProducesAt(index, dims.Of(first.element()));
}

// StableHLO's `if` and `case`, whose branches take nothing and read the values around them.
bool CheckBranching(const CheckedOp& op) {
  const bool is_if = BareName(op) == "if";
  const Operand selector = op.input(0);
  const Shape expected = op.scalar(is_if ? "pred"_element : "s32"_element);
  if (!op.Match(selector, expected)) {
    return op.Citing("I1").Fail(kOperand, selector, "{} chooses its branch by a `{}`, but {}", op,
                                expected, selector.described());
  }
  const Callee first(op, 0, "branch");
  for (size_t i = 0; i < op.callees().size(); ++i) {
    if (!Callee(op.Citing(is_if ? "C1" : "C2"), i, "branch").RequireParameterCount(0)) return false;
    const Callee branch(op.Citing(is_if ? "C2" : "C3"), i, "branch");
    bool agrees = branch.RequireResultCount(first.result_count());
    for (size_t j = 0; agrees && j < first.result_count(); ++j) {
      agrees = branch.RequireResultAt(j, first.result(j));
    }
    if (!agrees) return op.fault().Help("every branch returns the types that branch 0 does");
  }
  const CheckedOp concluding = op.Citing(is_if ? "C3" : "C4");
  if (!concluding.RequireResultCount(first.result_count())) return false;
  for (size_t i = 0; i < first.result_count(); ++i) {
    if (ProducesFromBranches(concluding, i)) continue;
    op.fault().notes.clear();
    return op.fault().Help("its results are what the branches return");
  }
  return true;
}

bool CheckConditional(const CheckedOp& op) {
  if (op.is_stablehlo()) return CheckBranching(op);
  const size_t count = op.callees().size();
  if (!RequireOperandCount(op, 1 + count, "a selector, and an argument for each branch") ||
      !RequireBranchSelector(op, op.input(0))) {
    return false;
  }
  const Callee first(op, 0, "branch");
  for (size_t i = 0; i < count; ++i) {
    const Callee branch(op, i, "branch");
    if (!branch.RequireParameterCount(1) || !branch.RequireArgument(0, op.input(1 + i)))
      return false;
    // The op's result suits the first branch, so a later one that differs is what is wrong.
    if (op.callee(i).root().passed() && !branch.RequireResult(first.result())) {
      return op.fault().Help("every branch returns the shape that {} does", first);
    }
    if (!branch.RequirePassedOn()) return false;
  }
  return true;
}

const OpCheck kCall(kSignature, {"call"}, Run<CheckCall>);
const OpCheck kWhile(kSignature, {"while"}, Run<CheckWhile>);
const OpCheck kConditional(kSignature, {"conditional"}, Run<CheckConditional>);

}  // namespace
}  // namespace shape
