// Ops that apply a computation on scalars across arrays.
#include "family.h"
#include "window.h"

namespace shape {
namespace {

// The operands are some arrays of one size, then a scalar initial value for each.
bool RequireInputsAndInitials(const Subject& op) {
  const size_t count = op.input_count() / 2;
  if (count == 0 || op.input_count() % 2 != 0) {
    return op.Fail(kOperandCount, op.opcode_place(),
                   "{} has {}, but needs one or more arrays and then an initial value for each", op,
                   Counted(op.input_count(), "operand"));
  }
  if (!RequireArraysOfSameDims(op, count)) return false;
  for (size_t i = 0; i < count; ++i) {
    if (!RequireRank(op, op.input(count + i), 0)) return false;
  }
  return RequireReducer(
      op,
      {.count = count, .first_initial = count, .first_input = 0, .leeway = op.computed_leeway()});
}

// A reducer that wraps its one accumulator in a tuple makes the op's result a tuple too.
template <class ElementAt>
bool ProducesReduced(const Subject& op, const Dims& dims, ElementAt element_at) {
  const auto shape_at = [&](size_t i) { return dims.Of(element_at(i)); };
  const bool is_tuple = Callee(op, 0, "reducer").result().is_tuple();
  return op.Produces(is_tuple ? op.TupleOf(op.input_count() / 2, shape_at) : shape_at(0));
}

bool CheckReduce(const Subject& op) {
  if (!RequireInputsAndInitials(op)) return false;
  const Operand input = op.input(0);
  const IntList reduced = op.list("dimensions"_key);
  if (!RequireDimsOf(op, reduced, input)) return false;
  Dims dims;
  AddOtherDims(dims, input, SetOf(reduced));
  const Callee reducer(op, 0, "reducer");
  return ProducesReduced(op, dims, [&](size_t i) { return reducer.parameter(i).element(); });
}

bool CheckReduceWindow(const Subject& op) {
  if (!RequireInputsAndInitials(op)) return false;
  const Operand input = op.input(0);
  const size_t count = op.input_count() / 2;
  Dims dims;
  return Window(op).Slide(op, input, input, dims) &&
         ProducesReduced(op, dims, [&](size_t i) { return op.input(count + i).element(); });
}

bool CheckSelectAndScatter(const Subject& op) {
  const Operand input = op.input(0);
  const Operand source = op.input(1);
  const Callee select(op, 0, "selector");
  Dims positions;
  if (!RequireArrays(op) || !RequireRank(op, op.input(2), 0) ||
      !RequireSameElement(op, input, source) || !select.RequireParameterCount(2) ||
      !select.RequireElementOf(0, input) || !select.RequireElementOf(1, input) ||
      !select.RequireResult(op.scalar("pred"_element)) ||
      !RequireReducer(op, {.callee = 1, .count = 1, .first_initial = 2, .first_input = 1}) ||
      !Window(op).Slide(op, input, input, positions)) {
    return false;
  }
  const Shape expected = positions.Of(source.element());
  if (!op.Match(source, expected)) {
    return op.Fail(kOperand, source,
                   "{} needs a source of `{}`, an element for each place of the window, but {}", op,
                   expected, source.described());
  }
  return op.Produces(input);
}

bool CheckMap(const Subject& op) {
  const Callee mapped(op, 0, "mapped computation");
  if (!RequireOperandsFrom(op, 1) || !RequireArrays(op) ||
      !mapped.RequireParameterCount(op.input_count())) {
    return false;
  }
  // A scalar may stand in for an array of the others' element type.
  Operand widest = op.input(0);
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    const bool is_alike = SameUpToPrecision(widest.element(), input.element());
    if (is_alike && widest.is_scalar()) widest = input;
    if (!(is_alike && input.is_scalar()) && !RequireSameDims(op, widest, input)) return false;
    if (!mapped.RequireElementOf(i, input, op.computed_leeway())) return false;
  }
  if (!mapped.result().is_scalar()) return mapped.FailResult("a scalar");
  return op.Produces(widest.WithElement(mapped.result().element()));
}

const OpCheck kReduce(kResult, {"reduce"}, Infer<CheckReduce>);
const OpCheck kReduceWindow(kResult, {"reduce-window"}, Infer<CheckReduceWindow>);
const OpCheck kSelectAndScatter(kResult, {"select-and-scatter"}, Infer<CheckSelectAndScatter>);
const OpCheck kMap(kResult, {"map"}, Infer<CheckMap>);

}  // namespace
}  // namespace shape
