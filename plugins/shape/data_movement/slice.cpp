// Ops that cut a part out of an array, or write over one.
#include "../guards/constant_list.h"
#include "../guards/family.h"

namespace shape {
namespace {

// What is wrong with a range of a slice, or nothing.
std::string_view RangeFault(int64_t start, int64_t limit, int64_t stride, int64_t size) {
  if (start < 0) return "starts below 0";
  if (start > limit) return "starts after its end";
  if (Exceeds(limit, size)) return "ends past the last element";
  return stride <= 0 ? "needs a stride of at least 1" : "";
}

bool CheckSlice(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList starts = op.list("slice_starts"_key);
  const IntList limits = op.list("slice_limits"_key);
  const IntList strides = op.list("slice_strides"_key);
  if (!RequireArray(op, input) || !RequireEntryPerDim(op.Citing("C2"), starts, input, "slice") ||
      !RequireSameLength(op.Citing("C2"), starts, limits) ||
      !RequireSameLength(op.Citing("C2"), starts, strides)) {
    return false;
  }
  Dims dims;
  for (size_t i = 0; i < input.rank(); ++i) {
    const std::string_view fault = RangeFault(starts[i], limits[i], strides[i], input.dim(i));
    if (!fault.empty()) {
      const bool is_in_stride = RangeFault(starts[i], limits[i], 1, input.dim(i)).empty();
      return op.Citing(is_in_stride ? "C4" : "C3")
          .Fail(kAttribute, op.place(starts.key),
                "the slice `[{}:{}{}]` of dimension {} of `{}` (`{}`) {}", starts[i], limits[i],
                strides[i] == 1 ? "" : Format(":{}", strides[i]), i, input.name(), input, fault);
    }
    const int64_t size = starts[i] == limits[i] ? 0 : (limits[i] - starts[i] - 1) / strides[i] + 1;
    dims.Add(size, size != 1 && input.is_dynamic(i) && input.size(i) != kUnbounded);
  }
  return op.Citing("C5", "C1").Keeps(dims.Of(input.element()));
}

// The operands from `first` on: a scalar for each dimension of `input`, or in HLO one vector of
// them all.
bool RequireStartIndices(const CheckedOp& op, const Operand& input, size_t first) {
  const size_t count = op.input_count() - first;
  const CheckedOp indexing = op.Citing(first == 1 ? "I2" : "I3");
  if (op.is_hlo() && count == 1 && op.input(first).rank() == 1) {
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
    if (!RequireRank(indexing, index, 0) || !RequireElement(indexing, index, kInteger) ||
        !RequireIdenticalElement(op, op.input(first), index)) {
      return false;
    }
  }
  return true;
}

bool CheckDynamicSlice(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList sizes = op.list("dynamic_slice_sizes"_key);
  if (!RequireArray(op, input) || !RequireStartIndices(op.Citing("C2", "C3"), input, 1) ||
      !RequireEntryPerDim(op.Citing("C2"), sizes, input) ||
      !RequireSizesWithin(op.Citing("C4"), sizes, input)) {
    return false;
  }
  Dims dims;
  for (size_t i = 0; i < sizes.size(); ++i) {
    dims.Add(sizes[i], input.is_dynamic(i) && sizes[i] > 1 && sizes[i] == input.size(i));
  }
  return op.Citing("C5", "C1").Keeps(dims.Of(input.element()));
}

// Inside a fusion, tiles and memory spaces mean nothing.
Leeway InPlaceLeeway(const CheckedOp& op) {
  if (!op.context().layout_sensitive()) return kExact;
  const List<Op> callers = op.computation().callers();
  return !callers.empty() && callers.front().is("fusion"_op) ? kAnyMemorySpace | kAnyTiles : kExact;
}

bool CheckDynamicUpdateSlice(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand update = op.input(1);
  if ((!input.is_buffer() && !RequireArray(op, input)) || !RequireArray(op, update) ||
      !RequireStartIndices(op.Citing("C4", "C5"), input, 2) ||
      !RequireSameRank(op.Citing("C3"), input, update) ||
      !RequireSameElement(op.Citing("C2"), input, update)) {
    return false;
  }
  uint64_t dynamic_dims = input.dynamic_dims();
  for (size_t i = 0; i < input.rank(); ++i) {
    if (Exceeds(update.size(i), input.size(i))) {
      return op.Citing("C6").Fail(kOperand, update,
                                  "the update does not fit in dimension {}: {} and {}", i,
                                  update.described(), input.described());
    }
    if (update.is_dynamic(i) && update.dim(i) == input.dim(i)) dynamic_dims |= uint64_t{1} << i;
  }
  if (op.is_stablehlo()) return op.Citing("C1").Keeps(input);
  Shape result = input;
  if (dynamic_dims != input.dynamic_dims() && input.is_array()) {
    result = Shape::Array(input.element(), input.dims(), dynamic_dims);
  }
  return op.PassesOn(result, InPlaceLeeway(op));
}

// Its starts, limits and strides are operands, so little can be said of its result.
bool CheckRealDynamicSlice(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (!RequireSizeVectors(op, 1, input) || !op.Keeps(op.declared().WithElement(input.element()))) {
    return false;
  }
  op.Advising().Produces(Dims::Unbounded(input.rank()).Of(input.element()));
  return true;
}

const OpCheck kSlice(kResult, {"slice"}, Run<CheckSlice>);
const OpCheck kDynamicSlice(kResult, {"dynamic-slice"}, Run<CheckDynamicSlice>);
const OpCheck kDynamicUpdateSlice(kResult, {"dynamic-update-slice"}, Run<CheckDynamicUpdateSlice>);
const OpCheck kRealDynamicSlice(kResult, {"stablehlo.real_dynamic_slice"},
                                Run<CheckRealDynamicSlice>);

}  // namespace
}  // namespace shape
