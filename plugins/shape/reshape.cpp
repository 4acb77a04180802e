// Ops that rearrange or repeat the elements of one array.
#include "family.h"

namespace shape {
namespace {

bool RequireSameElementCount(const Subject& op, const Operand& input, const Shape& result) {
  if (SizesAgree(input.element_count(), result.element_count())) return true;
  Dims any_sizes;
  while (any_sizes.rank() < result.rank()) any_sizes.Add(kUnbounded);
  op.Suspect(any_sizes.Of(input.element()));
  return op
      .Fail(kResult, op.type_place(), "{} declares `{}`, which has {}, but {}, which has {}", op,
            result, Counted(result.element_count(), "element"), input.described(),
            input.element_count())
      .Note(input.value.place(), "`{}` is defined here", input.name());
}

bool CheckReshape(const Subject& op) {
  const Operand input = op.input(0);
  const Shape result = op.declared();
  return RequireArray(op, input) && RequireArrayResult(op) &&
         RequireSameElementCount(op, input, result) &&
         op.Produces(result.WithElement(input.element()));
}

bool CheckDynamicReshape(const Subject& op) {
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

bool CheckBroadcast(const Subject& op) {
  const Operand input = op.input(0);
  const IntList targets = op.list("dimensions"_key);
  if (!RequireArray(op, input) || !RequireEntryPerDim(op, targets, input) ||
      !RequireArrayResult(op)) {
    return false;
  }
  const Shape result = op.declared();
  if (!RequireInRange(op, targets, {result.rank(), "the result"})) {
    op.Suspect({});
    return false;
  }

  Dims dims(result);
  for (size_t i = 0; i < targets.size(); ++i) {
    if (SizesAgree(input.dim(i), result.dim(targets[i]))) continue;
    dims.Set(targets[i], input.dim(i), input.is_dynamic(i));
  }
  if (!op.Produces(dims.Of(input.element()))) {
    if (DimsAgree(dims.Of(input.element()).dims(), result.dims())) return false;
    return op.fault().Help("the result dimensions in {} keep the sizes of `{}`, even a size of 1",
                           targets.described(), input.name());
  }
  if (SetOf(targets).count() != targets.size()) {
    op.Fail(kDoubtfulDimension, op.place(targets.key), "{} names a dimension twice",
            targets.described());
  }
  return true;
}

bool CheckTranspose(const Subject& op) {
  const Operand input = op.input(0);
  const IntList order = op.list("dimensions"_key);
  if (!RequireArray(op, input) || !RequireEntryPerDim(op, order, input) ||
      !RequireDimsOf(op, order, input)) {
    return false;
  }
  Dims dims;
  for (const int64_t dim : order) dims.AddFrom(input, dim);
  return op.Produces(dims.Of(input.element()));
}

bool CheckReverse(const Subject& op) {
  const Operand input = op.input(0);
  return RequireArray(op, input) && RequireDimsOf(op, op.list("dimensions"_key), input) &&
         op.Produces(input);
}

const OpCheck kReshape(kResult, {"reshape"}, Infer<CheckReshape>);
const OpCheck kDynamicReshape(kResult, {"dynamic-reshape"}, Infer<CheckDynamicReshape>);
const OpCheck kBroadcast(kResult, {"broadcast"}, Infer<CheckBroadcast>);
const OpCheck kTranspose(kResult, {"transpose"}, Infer<CheckTranspose>);
const OpCheck kReverse(kResult, {"reverse"}, Infer<CheckReverse>);

}  // namespace
}  // namespace shape
