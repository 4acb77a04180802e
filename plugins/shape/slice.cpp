// Ops that cut a part out of an array, or put arrays together.
#include <algorithm>

#include "family.h"

namespace shape {
namespace {

// What is wrong with a range of a slice, or nothing.
std::string_view RangeFault(int64_t start, int64_t limit, int64_t stride, int64_t size) {
  if (start < 0) return "starts below 0";
  if (start > limit) return "starts after its end";
  if (Exceeds(limit, size)) return "ends past the last element";
  return stride <= 0 ? "needs a stride of at least 1" : "";
}

bool CheckSlice(const Subject& op) {
  const Operand input = op.input(0);
  const IntList starts = op.list("slice_starts"_key);
  const IntList limits = op.list("slice_limits"_key);
  const IntList strides = op.list("slice_strides"_key);
  if (!RequireArray(op, input) || !RequireEntryPerDim(op, starts, input, "slice") ||
      !RequireSameLength(op, starts, limits) || !RequireSameLength(op, starts, strides)) {
    return false;
  }
  Dims dims;
  for (size_t i = 0; i < input.rank(); ++i) {
    const std::string_view fault = RangeFault(starts[i], limits[i], strides[i], input.dim(i));
    if (!fault.empty()) {
      return op.Fail(kAttribute, op.place(starts.key),
                     "the slice `[{}:{}{}]` of dimension {} of `{}` (`{}`) {}", starts[i],
                     limits[i], strides[i] == 1 ? "" : Format(":{}", strides[i]), i, input.name(),
                     input, fault);
    }
    const int64_t size = starts[i] == limits[i] ? 0 : (limits[i] - starts[i] - 1) / strides[i] + 1;
    dims.Add(size, size != 1 && input.is_dynamic(i) && input.dim(i) != kUnbounded);
  }
  return op.Produces(dims.Of(input.element()));
}

// The operands from `first` on: a scalar for each dimension of `input`, or one vector of them all.
bool RequireStartIndices(const Subject& op, const Operand& input, size_t first) {
  const size_t count = op.input_count() - first;
  if (count == 1 && op.input(first).rank() == 1) {
    const Operand vector = op.input(first);
    if (!RequireElement(op, vector, kInteger)) return false;
    return SizesAgree(vector.dim(0), static_cast<int64_t>(input.rank())) ||
           op.Fail(kOperand, vector, "{} needs a start index for each dimension of `{}`, but {}",
                   op, input, vector.described());
  }
  if (count != input.rank()) {
    return op.Fail(kOperandCount, op.opcode_place(), "{} has start indices for {}, but {}", op,
                   Counted(count, "dimension"), Axes(input));
  }
  for (size_t i = first; i < op.input_count(); ++i) {
    const Operand index = op.input(i);
    if (!RequireRank(op, index, 0) || !RequireElement(op, index, kInteger) ||
        !RequireIdenticalElement(op, op.input(first), index)) {
      return false;
    }
  }
  return true;
}

bool CheckDynamicSlice(const Subject& op) {
  if (!RequireOperandsFrom(op, 1)) return false;
  const Operand input = op.input(0);
  const IntList sizes = op.list("dynamic_slice_sizes"_key);
  if (!RequireArray(op, input) || !RequireStartIndices(op, input, 1) ||
      !RequireSizesWithin(op, sizes, input)) {
    return false;
  }
  Dims dims;
  for (size_t i = 0; i < sizes.size(); ++i) {
    dims.Add(sizes[i], input.is_dynamic(i) && sizes[i] > 1 && sizes[i] == input.dim(i));
  }
  return op.Produces(dims.Of(input.element()));
}

// Inside a fusion, tiles and memory spaces mean nothing.
Leeway InPlaceLeeway(const Subject& op) {
  if (!op.context().layout_sensitive()) return kExact;
  const List<Op> callers = op.computation().callers();
  return !callers.empty() && callers.front().is("fusion"_op) ? kAnyMemorySpace | kAnyTiles : kExact;
}

bool CheckDynamicUpdateSlice(const Subject& op) {
  if (!RequireOperandsFrom(op, 2)) return false;
  const Operand input = op.input(0);
  const Operand update = op.input(1);
  if ((!input.is_buffer() && !RequireArray(op, input)) || !RequireArray(op, update) ||
      !RequireStartIndices(op, input, 2) || !RequireSameRank(op, input, update) ||
      !RequireSameElement(op, input, update)) {
    return false;
  }
  uint64_t dynamic_dims = input.dynamic_dims();
  for (size_t i = 0; i < input.rank(); ++i) {
    if (Exceeds(update.dim(i), input.dim(i))) {
      return op.Fail(kOperand, update, "the update does not fit in dimension {}: {} and {}", i,
                     update.described(), input.described());
    }
    if (update.is_dynamic(i) && update.dim(i) == input.dim(i)) dynamic_dims |= uint64_t{1} << i;
  }
  Shape result = input;
  if (dynamic_dims != input.dynamic_dims() && input.is_array()) {
    result = Shape::Array(input.element(), input.dims(), dynamic_dims);
  }
  return op.PassesOn(result, InPlaceLeeway(op));
}

bool CheckPad(const Subject& op) {
  const Operand input = op.input(0);
  const Operand filler = op.input(1);
  const IntList low = op.list("padding_low"_key);
  const IntList high = op.list("padding_high"_key);
  const IntList interior = op.list("padding_interior"_key);
  if (!RequireArray(op, input) || !RequireRank(op, filler, 0) ||
      !RequireSameElement(op, input, filler) || !RequireEntryPerDim(op, low, input, "padding") ||
      !RequireSameLength(op, low, high) || !RequireSameLength(op, low, interior)) {
    return false;
  }
  Dims dims;
  for (size_t i = 0; i < input.rank(); ++i) {
    const auto fail = [&](std::string_view fault) -> bool {
      return op.Fail(kAttribute, op.place(low.key),
                     "the padding `{}_{}_{}` of dimension {} of `{}` (`{}`) {}", low[i], high[i],
                     interior[i], i, input.name(), input, fault);
    };
    if (interior[i] < 0) return fail("is negative between the elements");
    const int64_t size = input.dim(i);
    const Wide padded =
        Wide{std::max<int64_t>(size - 1, 0)} * interior[i] + size + low[i] + high[i];
    if (size != kUnbounded && !FitsSize(padded)) {
      return fail(padded < 0 ? "takes away more than there is" : "overflows");
    }
    dims.Add(size == kUnbounded ? kUnbounded : static_cast<int64_t>(padded), input.is_dynamic(i));
  }
  return op.Produces(dims.Of(input.element()));
}

bool RequireJoinable(const Subject& op, const Operand& first, const Operand& next, size_t along) {
  if (!RequireArray(op, next) || !RequireSameRank(op, first, next) ||
      !RequireSameElement(op, first, next)) {
    return false;
  }
  for (size_t dim = 0; dim < first.rank(); ++dim) {
    if (dim == along || RequireSameSize(op, first, dim, next, dim)) continue;
    return op.fault().Help("the operands may differ only in dimension {}", along);
  }
  return true;
}

bool CheckConcatenate(const Subject& op) {
  if (!RequireOperandsFrom(op, 1)) return false;
  const Operand first = op.input(0);
  const IntList along = op.list("dimensions"_key);
  if (!RequireArray(op, first) || !RequireOneEntry(op, along) ||
      !RequireInRange(op, along, first)) {
    return false;
  }
  const size_t dim = along[0];
  Dims dims(first);
  bool is_dynamic = first.is_dynamic(dim);
  for (size_t i = 1; i < op.input_count(); ++i) {
    const Operand next = op.input(i);
    if (!RequireJoinable(op, first, next, dim)) return false;
    int64_t total = kUnbounded;
    if (dims[dim] != kUnbounded && next.dim(dim) != kUnbounded &&
        __builtin_add_overflow(dims[dim], next.dim(dim), &total)) {
      return op.Fail(kOperand, next, "the size of dimension {} overflows at `{}`", dim,
                     next.name());
    }
    is_dynamic |= next.is_dynamic(dim);
    dims.Set(dim, total, is_dynamic);
  }
  return op.Produces(dims.Of(first.element()));
}

const OpCheck kSlice(kResult, {"slice"}, Infer<CheckSlice>);
const OpCheck kDynamicSlice(kResult, {"dynamic-slice"}, Infer<CheckDynamicSlice>);
const OpCheck kDynamicUpdateSlice(kResult, {"dynamic-update-slice"},
                                  Infer<CheckDynamicUpdateSlice>);
const OpCheck kPad(kResult, {"pad"}, Infer<CheckPad>);
const OpCheck kConcatenate(kResult, {"concatenate"}, Infer<CheckConcatenate>);

}  // namespace
}  // namespace shape
