// Ops that rearrange the elements of one array.
#include "../guards/constant_list.h"
#include "../guards/family.h"
#include "../guards/quantized_ops.h"

namespace shape {
namespace {

bool RequireSameElementCount(const CheckedOp& op, const Operand& input, const Shape& result) {
  if (SizesAgree(input.element_count(), result.element_count())) return true;
  op.Suspect(Dims::Unbounded(result.rank()).Of(input.element()));
  return op
      .Fail(kResult, op.type_place(), "{} declares `{}`, which has {}, but {}, which has {}", op,
            result, Counted(result.element_count(), "element"), input.described(),
            input.element_count())
      .Note(input.value.place(), "`{}` is defined here", input.name());
}

bool CheckReshape(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Shape result = op.declared();
  // Only MHLO gets here with a tensor of unknown rank.
  if (input.is_unranked()) return op.Citing("C1").Produces(result.WithElement(input.element()));
  if (!RequireArray(op, input) || !RequireArrayResult(op) ||
      !RequireSameElementCount(op.Citing("C2"), input, result) ||
      !op.Citing("C1").Produces(result.WithElement(input.element()))) {
    return false;
  }
  // The verifier compares scales only between static shapes.
  const bool is_dynamic = (input.dynamic_dims() | result.dynamic_dims()) != 0;
  return RequireQuantizedReshape(op.Advising(is_dynamic)) || is_dynamic;
}

// `stablehlo.dynamic_reshape`, which has all sizes in one operand.
bool CheckReshapeToSizes(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Shape result = op.declared();
  if (input.is_unranked() || result.is_unranked()) return true;
  if (!RequireElementKept(op.Citing("C1")) ||
      !RequireSameElementCount(op.Citing("C2"), input, result) ||
      !RequireResultSizes(op.Citing("C4"), 1)) {
    return false;
  }
  const ConstantList sizes(op, 1);
  const int64_t count = Shape::Array(input.element(), *sizes).element_count();
  if (sizes && !SizesAgree(count, input.element_count())) {
    return op.Citing("C2").Fail(kOperand, op.place(*sizes), "{} makes {}, but {}, which has {}",
                                sizes->described(), Counted(count, "element"), input.described(),
                                input.element_count());
  }
  return RequireQuantizedReshape(op);
}

bool CheckDynamicReshape(const CheckedOp& op) {
  if (!RequireArrayResult(op) ||
      !RequireOperandCount(op, 1 + op.type().rank(),
                           "an array, and a size for each new dimension")) {
    return false;
  }
  for (size_t i = 1; i < op.input_count(); ++i) {
    if (!RequireElement(op, op.input(i), "s32"_element)) return false;
  }
  return CheckReshape(op);
}

bool CheckTranspose(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList order = op.list("dimensions"_key);
  if (!RequireArray(op, input) || !RequireEntryPerDim(op.Citing("C2"), order, input) ||
      !RequireDimsOf(op.Citing("C2"), order, input)) {
    return false;
  }
  Dims dims;
  dims.AddPicked(input, order);
  return op.Citing("C3", "C1").Produces(dims.Of(input.element())) &&
         RequireQuantizedTranspose(op, order);
}

bool CheckReverse(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList dims = op.list("dimensions"_key);
  return RequireArray(op, input) && RequireInRange(op.Citing("C3"), dims, input) &&
         RequireDistinct(op.Citing("C2"), dims) && op.Citing("C1").Keeps(input);
}

const OpCheck kReshape(kResult, {"reshape"}, Run<CheckReshape>);
const OpCheck kDynamicReshape(kResult, {"dynamic-reshape"}, Run<CheckDynamicReshape>);
const OpCheck kReshapeToSizes(kResult, {"stablehlo.dynamic_reshape"}, Run<CheckReshapeToSizes>);
const OpCheck kTranspose(kResult, {"transpose"}, Run<CheckTranspose>);
const OpCheck kReverse(kResult, {"reverse"}, Run<CheckReverse>);

}  // namespace
}  // namespace shape
