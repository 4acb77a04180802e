// Ops that put elements in order.
#include "../guards/family.h"

namespace shape {
namespace {

bool RequireComparator(const CheckedOp& op) {
  const Callee comparator(op, 0, "comparator");
  if (!comparator.RequireParameterCount(2 * op.input_count())) {
    return op.fault().Help("a comparator takes two elements of each operand");
  }
  const Leeway leeway = op.is_hlo() ? kCompatible | kAnyPrecision : kExact;
  for (size_t i = 0; i < 2 * op.input_count(); ++i) {
    if (!comparator.RequireElementOf(i, op.input(i / 2), leeway)) return false;
  }
  return comparator.RequireResult(op.scalar("pred"_element));
}

// Only StableHLO counts negative dimensions from the end.
bool RequireSortDim(const CheckedOp& op, const IntList& along, const Operand& input) {
  if (along[0] >= 0) return RequireInRange(op, along, input);
  if (op.is_stablehlo()) {
    return along[0] >= -static_cast<int64_t>(input.rank()) || RequireInRange(op, along, input);
  }
  op.Fail(kDoubtfulDimension, op.place(along), "{} is negative", along.described())
      .Help("dimensions count from 0, not from the end");
  return true;
}

bool CheckSort(const CheckedOp& op) {
  const size_t count = op.input_count();
  const IntList along = op.list("dimensions"_key);
  if (!RequireArraysOfSameDims(op.Citing("C3"), count)) return false;
  Dims dims(op.input(0));
  if (!RequireCommonDims(op.Citing("C3"), {.count = count, .leeway = kAnyBound}, dims) ||
      !RequireOneEntry(op, along) || !RequireSortDim(op.Citing("C4"), along, op.input(0)) ||
      !RequireComparator(op.Citing("C5")) ||
      !op.Citing("C2").ProducesEach(count, [&](size_t i) { return op.input(i); })) {
    return false;
  }
  for (size_t i = 0; i < count && op.is_stablehlo(); ++i) {
    const Shape common = dims.Of(op.input(i).element());
    if (!op.Citing("C3").ProducesAt(i, common, kCompatible | kAnyBound)) return false;
  }
  return true;
}

bool ProducesValuesAndIndices(const CheckedOp& op, const Shape& values) {
  const Shape both[] = {values, values.WithElement(op.element("s32"_element))};
  return op.ProducesAll(both);
}

bool CheckTopK(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (input.is_unranked()) return ProducesValuesAndIndices(op, input);
  if (!RequireRankFrom(op, input, 1)) return false;
  const int64_t k = op.integer("k"_key);
  const size_t last = input.rank() - 1;
  if (k < 0 || Exceeds(k, input.size(last))) {
    return op.Fail(kAttribute, op.place("k"_key),
                   "{} must be from 0 to the size of the last dimension, but {}",
                   op.Spelled("k"_key, k), input.described());
  }
  Dims dims(input);
  dims.Set(last, k);
  return ProducesValuesAndIndices(op, dims.Of(input.element()));
}

const OpCheck kSort(kResult, {"sort"}, Run<CheckSort>);
const OpCheck kTopK(kResult, {"topk"}, Run<CheckTopK>);

}  // namespace
}  // namespace shape
