// Ops that put elements in order.
#include "family.h"

namespace shape {
namespace {

bool RequireComparator(const Subject& op) {
  const Callee comparator(op, 0, "comparator");
  if (!comparator.RequireParameterCount(2 * op.input_count())) {
    return op.fault().Help("a comparator takes two elements of each operand");
  }
  for (size_t i = 0; i < 2 * op.input_count(); ++i) {
    if (!comparator.RequireElementOf(i, op.input(i / 2))) return false;
  }
  return comparator.RequireResult(op.scalar("pred"_element));
}

bool CheckSort(const Subject& op) {
  const IntList along = op.list("dimensions"_key);
  if (!RequireOperandsFrom(op, 1) || !RequireArraysOfSameDims(op, op.input_count()) ||
      !RequireOneEntry(op, along)) {
    return false;
  }
  if (along[0] < 0) {
    op.Fail(kDoubtfulDimension, op.place(along.key), "{} is negative", along.described())
        .Help("dimensions count from 0, not from the end");
  } else if (!RequireInRange(op, along, op.input(0))) {
    return false;
  }
  return RequireComparator(op) &&
         op.ProducesEach(op.input_count(), [&](size_t i) { return op.input(i); });
}

bool CheckTopK(const Subject& op) {
  const Operand input = op.input(0);
  if (!RequireRankFrom(op, input, 1)) return false;
  const int64_t k = op.integer("k"_key);
  const size_t last = input.rank() - 1;
  if (k < 0 || Exceeds(k, input.dim(last))) {
    return op.Fail(kAttribute, op.place("k"_key),
                   "`k={}` must be from 0 to the size of the last dimension, and {}", k,
                   input.described());
  }
  Dims dims(input);
  dims.Set(last, k);
  const Shape values_and_indices[] = {dims.Of(input.element()), dims.Of(op.element("s32"_element))};
  return op.Produces(Shape::Tuple(values_and_indices));
}

const OpCheck kSort(kResult, {"sort"}, Infer<CheckSort>);
const OpCheck kTopK(kResult, {"topk"}, Infer<CheckTopK>);

}  // namespace
}  // namespace shape
