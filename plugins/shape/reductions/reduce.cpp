// Ops that apply a computation on scalars across arrays.
#include "../guards/family.h"
#include "../guards/window.h"

namespace shape {
namespace {

constexpr WindowConstraints kReduceWindowConstraints{
    .sizes = {"C4", "C5"},
    .strides = {"C6", "C7"},
    .base_dilations = {"C8", "C9"},
    .window_dilations = {"C10", "C11"},
    .padding = "C12",
};

constexpr WindowConstraints kSelectAndScatterConstraints{
    .sizes = {"C4", "C5"},
    .strides = {"C6", "C7"},
    .padding = "C8",
};

// The operands are some arrays of one size, then a scalar initial value for each.
bool RequireInputsAndInitials(const CheckedOp& op) {
  const size_t count = op.input_count() / 2;
  const bool has_window = op.is("reduce-window"_op);
  if (!RequireArraysOfSameDims(op.Citing(has_window ? "C2" : "C1"), count)) return false;
  // StableHLO's verifier also takes larger initial values, with a reducer that is made for them.
  const Callee reducer(op, 0, "reducer");
  for (size_t i = 0; i < count; ++i) {
    const bool is_overlooked =
        op.is_stablehlo() && i < reducer.parameter_count() && reducer.parameter(i).rank() != 0;
    if (!RequireRank(op.Citing("I2").Advising(is_overlooked), op.input(count + i), 0) &&
        !is_overlooked) {
      return false;
    }
  }
  return RequireReducer(op.Citing(has_window ? "C13" : "C6"),
                        {.count = count,
                         .first_initial = count,
                         .first_input = 0,
                         .leeway = op.computed_leeway(),
                         .takes_tensors = true,
                         .pairing = has_window ? "C3" : "C2"});
}

// A StableHLO reducer that takes more than scalars takes some of the dimensions of `whole`.
bool RequireReducerWithin(const CheckedOp& op, const Shape& whole) {
  if (op.is_hlo()) return true;
  const Callee reducer(op, 0, "reducer");
  for (size_t i = op.input_count() / 2; i < op.input_count(); ++i) {
    const Shape part = reducer.parameter(i);
    size_t matched = 0;
    for (size_t dim = 0; dim < whole.rank() && matched < part.rank(); ++dim) {
      if (SizesAgree(whole.size(dim), part.size(matched))) ++matched;
    }
    if (matched != part.rank()) return reducer.FailParameter(i, "a scalar");
  }
  return true;
}

// In HLO a reducer that wraps its one accumulator in a tuple makes the op's result a tuple too.
template <class ElementAt>
bool ProducesReduced(const CheckedOp& op, const Dims& dims, ElementAt element_at) {
  const size_t count = op.input_count() / 2;
  const auto shape_at = [&](size_t i) { return dims.Of(element_at(i)); };
  if (op.is_stablehlo()) return op.ProducesEach(count, shape_at);
  const bool is_tuple = Callee(op, 0, "reducer").result().is_tuple();
  return op.Produces(is_tuple ? op.TupleOf(count, shape_at) : shape_at(0));
}

bool CheckReduce(const CheckedOp& op) {
  if (!RequireInputsAndInitials(op)) return false;
  const Operand input = op.input(0);
  const IntList reduced = op.list("dimensions"_key);
  if (!RequireInRange(op.Citing("C4"), reduced, input) ||
      !RequireDistinct(op.Citing("C5"), reduced)) {
    return false;
  }
  Dims dims;
  AddOtherDims(dims, input, SetOf(reduced));
  const Callee reducer(op, 0, "reducer");
  return RequireReducerWithin(op.Citing("C6"), dims.Of(input.element())) &&
         ProducesReduced(op.Citing("C7", "C8"), dims,
                         [&](size_t i) { return reducer.parameter(i).element(); });
}

bool CheckReduceWindow(const CheckedOp& op) {
  if (!RequireInputsAndInitials(op)) return false;
  const Operand input = op.input(0);
  const size_t count = op.input_count() / 2;
  const Window window(op, kReduceWindowConstraints);
  Dims dims;
  return window.Slide(op, input, input, dims) &&
         RequireReducerWithin(op.Citing("C13"), Shape::Array(input.element(), window.sizes)) &&
         ProducesReduced(op.Citing("C15", "C16"), dims, [&](size_t i) {
           return Combined(op, op.input(count + i), 0, i).element();
         });
}

bool CheckSelectAndScatter(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand source = op.input(1);
  const Callee select(op.Citing("C9"), 0, "selector");
  const Leeway leeway = kAnyDynamism | kAnyLayout | kAnyPrecision;
  Dims positions;
  if (!RequireArrays(op) || !RequireRank(op.Citing("I3"), op.input(2), 0) ||
      !RequireSameElement(op.Citing("C1"), input, source, kAnyPrecision) ||
      !select.RequireParameterCount(2) || !select.RequireElementOf(0, input, leeway) ||
      !select.RequireElementOf(1, input, leeway) ||
      !select.RequireResult(op.scalar("pred"_element)) ||
      !RequireReducer(
          op.Citing("C10"),
          {.callee = 1, .count = 1, .first_initial = 2, .first_input = 1, .pairing = "C3"}) ||
      !Window(op, kSelectAndScatterConstraints).Slide(op, input, input, positions)) {
    return false;
  }
  const Shape expected = positions.Of(source.element());
  if (!op.Match(source, expected, kCompatible | kAnyBound)) {
    return op.Citing("C2").Fail(
        kOperand, source,
        "{} needs a source of `{}`, an element for each place of the window, but {}", op, expected,
        source.described());
  }
  RequireSameElement(op.Citing("C1").Advising(), input, source);
  return op.Citing("C11", "C12").Produces(Combined(op, input, 1));
}

// StableHLO spells out that a map goes over every dimension.
bool RequireAllDimsMapped(const CheckedOp& op, const Operand& input) {
  if (op.is_hlo()) return true;
  const IntList mapped = op.list("dimensions"_key);
  return RequireEntryPerDim(op, mapped, input) && RequireDimsOf(op, mapped, input) &&
         RequireAscending(op, mapped);
}

bool CheckMap(const CheckedOp& op) {
  const Callee mapped(op.Citing("C4"), 0, "mapped computation");
  if (!RequireArrays(op) || !mapped.RequireParameterCount(op.input_count())) {
    return false;
  }
  // In HLO a scalar may stand in for an array of the others' element type.
  Operand widest = op.input(0);
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    const bool is_alike = op.is_hlo() && SameUpToPrecision(widest.element(), input.element());
    if (is_alike && widest.is_scalar()) widest = input;
    if (!(is_alike && input.is_scalar()) && !RequireSameDims(op.Citing("C1"), widest, input))
      return false;
    if (!mapped.RequireElementOf(i, input, op.computed_leeway() & ~kAnyScale)) return false;
  }
  Dims dims(widest);
  if (!RequireCommonDims(op.Citing("C1"), {.count = op.input_count(), .leeway = kAnyBound}, dims) ||
      !RequireAllDimsMapped(op.Citing("C3"), widest) || !mapped.RequireResultCount(1)) {
    return false;
  }
  if (!mapped.result().is_scalar()) return mapped.FailResult("a scalar");
  return op.Citing("C1", "C4")
      .Produces(dims.Of(mapped.result().element()), op.computed_leeway() | kAnyBound);
}

const OpCheck kReduce(kResult, {"reduce"}, Run<CheckReduce>);
const OpCheck kReduceWindow(kResult, {"reduce-window"}, Run<CheckReduceWindow>);
const OpCheck kSelectAndScatter(kResult, {"select-and-scatter"}, Run<CheckSelectAndScatter>);
const OpCheck kMap(kResult, {"map"}, Run<CheckMap>);

}  // namespace
}  // namespace shape
