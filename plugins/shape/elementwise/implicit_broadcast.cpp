// CHLO's ops that broadcast their operands to one shape, as NumPy does. Where that cannot be done,
// the verifier accepts any result, so the finding is a warning.
#include <algorithm>

#include "../guards/family.h"

namespace shape {
namespace {

// Stretches dimension `target` of `dims` to dimension `dim` of the operand.
bool Stretch(const CheckedOp& op, Dims& dims, size_t target, const Operand& operand, size_t dim) {
  const int64_t size = operand.size(dim);
  if (dims[target] == 1 || (dims[target] == kUnbounded && size != 1)) dims.Set(target, size);
  return size == 1 || SizesAgree(size, dims[target]) ||
         op.Fail(kOperand, operand,
                 "{} cannot broadcast dimension {} of `{}` (`{}`) with a size of {}", op, dim,
                 operand.name(), operand, dims[target])
             .Help("sizes broadcast if they are equal, or if one is 1");
}

bool BroadcastFromTheEnd(const CheckedOp& op, Dims& dims) {
  size_t rank = 0;
  for (size_t i = 0; i < op.input_count(); ++i) rank = std::max(rank, op.input(i).rank());
  while (dims.rank() < rank) dims.Add(1);
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    for (size_t dim = 0; dim < input.rank(); ++dim) {
      if (!Stretch(op, dims, rank - input.rank() + dim, input, dim)) return false;
    }
  }
  return true;
}

// `targets` places the dimensions of the operand of lower rank.
bool BroadcastAlong(const CheckedOp& op, const IntList& targets, Dims& dims) {
  const bool is_left_larger = op.input(0).rank() > op.input(1).rank();
  const Operand larger = op.input(is_left_larger ? 0 : 1);
  const Operand smaller = op.input(is_left_larger ? 1 : 0);
  if (!RequireEntryPerDim(op, targets, smaller) || !RequireDimsOf(op, targets, larger))
    return false;
  for (size_t dim = 0; dim < larger.rank(); ++dim) dims.Add(larger.size(dim));
  for (size_t dim = 0; dim < smaller.rank(); ++dim) {
    if (!Stretch(op, dims, targets[dim], smaller, dim)) return false;
  }
  return true;
}

bool HasBound(const Shape& shape) {
  for (size_t dim = 0; dim < shape.rank(); ++dim) {
    if (shape.size(dim) != shape.dim(dim)) return true;
  }
  return false;
}

bool ProducesCommonShape(const CheckedOp& op, Element element, Leeway leeway = kCompatible) {
  bool is_ranked = true;
  bool has_bound = false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    is_ranked &= op.input(i).is_array();
    has_bound |= HasBound(op.input(i));
  }
  const Key key = "dimensions"_key;
  Dims dims;
  const bool is_known =
      is_ranked && (op.attribute(key) ? BroadcastAlong(op.Advising(), op.list(key), dims)
                                      : BroadcastFromTheEnd(op.Advising(), dims));
  // The verifier also gives up where a bounded dimension meets a static one.
  if (is_known && !op.Advising(has_bound).Produces(dims.Of(element), leeway) && !has_bound)
    return false;
  return op.Produces(op.declared().WithElement(element));
}

bool RequireOneElement(const CheckedOp& op) {
  return RequireSameElement(op, op.input(0), op.input(1), kAnyScale);
}

bool CheckBroadcastingBinary(const CheckedOp& op) {
  return RequireOneElement(op) && ProducesCommonShape(op, op.input(0).element());
}

bool CheckBroadcastingCompare(const CheckedOp& op) {
  return RequireOneElement(op) && ProducesCommonShape(op, op.element("pred"_element));
}

bool CheckBroadcastingComplex(const CheckedOp& op) {
  if (!RequireOneElement(op)) return false;
  const Element complex = ComplexOf(op, op.input(0));
  return complex && ProducesCommonShape(op, complex);
}

// The verifier does not look at its result's element type or bounds.
bool CheckBroadcastingSelect(const CheckedOp& op) {
  const Operand on_true = op.input(1);
  if (!RequireSameElement(op, on_true, op.input(2)) ||
      !ProducesCommonShape(op, op.type().element(), kCompatible | kAnyBound)) {
    return false;
  }
  op.Advising().Produces(op.declared().WithElement(on_true.element()));
  return true;
}

bool CheckConstantLike(const CheckedOp& op) {
  const Type value = op.attribute("literal"_key).type();
  const Element element = value && value.element() ? value.element() : op.type().element();
  if (op.Keeps(op.input(0).WithElement(element))) return true;
  return op.fault().Help(
      "it has its operand's dimensions, and the type of `value` as its elements");
}

const OpCheck kBroadcastingBinary(
    kResult,
    {"chlo.broadcast_add", "chlo.broadcast_and", "chlo.broadcast_atan2", "chlo.broadcast_divide",
     "chlo.broadcast_maximum", "chlo.broadcast_minimum", "chlo.broadcast_multiply",
     "chlo.broadcast_next_after", "chlo.broadcast_or", "chlo.broadcast_polygamma",
     "chlo.broadcast_power", "chlo.broadcast_remainder", "chlo.broadcast_shift_left",
     "chlo.broadcast_shift_right_arithmetic", "chlo.broadcast_shift_right_logical",
     "chlo.broadcast_subtract", "chlo.broadcast_xor", "chlo.broadcast_zeta"},
    Run<CheckBroadcastingBinary>);
const OpCheck kBroadcastingCompare(kResult, {"chlo.broadcast_compare"},
                                   Run<CheckBroadcastingCompare>);
const OpCheck kBroadcastingComplex(kResult, {"chlo.broadcast_complex"},
                                   Run<CheckBroadcastingComplex>);
const OpCheck kBroadcastingSelect(kResult, {"chlo.broadcast_select"}, Run<CheckBroadcastingSelect>);
const OpCheck kConstantLike(kResult, {"chlo.constant_like"}, Run<CheckConstantLike>);

}  // namespace
}  // namespace shape
