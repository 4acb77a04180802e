// The computation that reductions, scatters and collectives combine elements with.
#include "callee.h"
#include "operands.h"

namespace shape {
namespace {

bool RequireXlaReducer(const CheckedOp& op, const ReducerUse& use, const Callee& reducer) {
  for (size_t i = 0; i < use.count; ++i) {
    const Operand initial = op.input(use.first_initial + i);
    const Operand input = op.input(use.first_input + i);
    if (!RequireSameElement(op, input, initial) ||
        !reducer.RequireElementOf(i, initial, use.leeway) ||
        !reducer.RequireElementOf(use.count + i, input, use.leeway)) {
      return false;
    }
    if (!op.Match(reducer.parameter(i), reducer.parameter(use.count + i), use.leeway)) {
      return RequireIdenticalElement(op, input, initial);
    }
  }
  const Shape accumulators = op.TupleOf(use.count, [&](size_t i) { return reducer.parameter(i); });
  return op.Match(reducer.result(), accumulators) ||
         reducer.RequireResult(use.count == 1 ? accumulators.member(0) : accumulators);
}

bool IsPromotable(Element from, Element to) {
  if (SameUpToPrecision(from, to)) return true;
  if (from.is_quantized() && to.is_quantized()) {
    return from.expressed() == to.expressed() && from.component().bits() <= to.component().bits();
  }
  const Kinds family = from.is_complex() ? kComplex : kPred | kInteger;
  return IsOf(from, family) && IsOf(to, family) && from.bits() <= to.bits();
}

bool Accepts(const Shape& parameter, const Operand& source) {
  return parameter.is_array() && IsPromotable(source.element(), parameter.element());
}

// `dims` has the dimensions that the parameter must have.
bool RequirePromotion(const Callee& reducer, size_t index, const Operand& source,
                      const Shape& dims) {
  const Shape parameter = reducer.parameter(index);
  const Element element = Accepts(parameter, source) ? parameter.element() : source.element();
  return reducer.RequireParameter(index, dims.WithElement(element), kAnyDynamism | kAnyBound,
                                  source);
}

bool RequirePromotingReducer(const CheckedOp& op, const ReducerUse& use, const Callee& reducer) {
  if (!reducer.RequireResultCount(use.count)) return false;
  for (size_t i = 0; i < use.count; ++i) {
    const Operand initial = op.input(use.first_initial + i);
    const Operand input = op.input(use.first_input + i);
    const Shape accumulator = reducer.parameter(i);
    const Shape next = reducer.parameter(use.count + i);
    // If only one of the pair suits the reducer, the other is what is wrong.
    const bool is_one_off = Accepts(accumulator, initial) != Accepts(accumulator, input);
    const CheckedOp pairing = op.Citing(use.pairing).Advising(!is_one_off);
    if (!RequireSameElement(pairing, input, initial) && is_one_off) return false;

    const Shape dims = use.takes_tensors ? Shape(initial) : Shape::Array(initial.element());
    if (!RequirePromotion(reducer, i, initial, dims) ||
        !RequirePromotion(reducer, use.count + i, input, dims)) {
      return false;
    }
    if (!op.Match(next, accumulator, kAnyDynamism | kAnyBound | kAnyPrecision)) {
      return reducer.FailParameter(use.count + i, Format("`{}`, like argument {}", accumulator, i));
    }
    if (!reducer.RequireResultAt(i, accumulator, kAnyDynamism | kAnyBound)) return false;
  }
  return true;
}

}  // namespace

bool RequireReducer(const CheckedOp& op, const ReducerUse& use) {
  const Callee reducer(op, use.callee, "reducer");
  return reducer.RequireParameterCount(2 * use.count) &&
         (op.is_hlo() ? RequireXlaReducer : RequirePromotingReducer)(op, use, reducer);
}

}  // namespace shape
