// Ops that make an array longer, with a filler or with other arrays.
#include <algorithm>

#include "../guards/constant_list.h"
#include "../guards/family.h"

namespace shape {
namespace {

struct Padding {
  IntList low;
  IntList high;
  IntList interior;
};

bool RequireFiller(const CheckedOp& op, const Operand& input) {
  const Operand filler = op.input(1);
  return RequireArray(op, input) && RequireRank(op.Citing("I2"), filler, 0) &&
         RequireSameElement(op.Citing("C1"), input, filler);
}

Fault& FailPadding(const CheckedOp& op, const Padding& padding, size_t dim, const IntList& culprit,
                   std::string_view fault) {
  const Operand input = op.input(0);
  const std::string amounts = Format(op.is_hlo() ? "`{}_{}_{}`" : "(low {}, high {}, interior {})",
                                     padding.low[dim], padding.high[dim], padding.interior[dim]);
  return op.Fail(kAttribute, op.place(op.is_hlo() ? padding.low : culprit),
                 "the padding {} of dimension {} of `{}` (`{}`) {}", amounts, dim, input.name(),
                 input, fault);
}

// Takes lists with an entry for each dimension.
bool ProducesPadded(const CheckedOp& op, const Operand& input, const Padding& padding) {
  const auto& [low, high, interior] = padding;
  Dims dims;
  for (size_t i = 0; i < input.rank(); ++i) {
    if (interior[i] < 0) {
      return FailPadding(op.Citing("C3"), padding, i, interior, "is negative between the elements");
    }
    const int64_t size = input.dim(i);
    const Wide padded = detail::PaddedSize(size, low[i], high[i], interior[i]);
    if (size != kUnbounded && !FitsSize(padded)) {
      return FailPadding(op.Citing("C4"), padding, i, low,
                         padded < 0 ? "takes away more than there is" : "overflows");
    }
    dims.Add(size == kUnbounded ? kUnbounded : static_cast<int64_t>(padded), input.is_dynamic(i));
  }
  return op.Citing("C4", "C1").Keeps(dims.Of(input.element()));
}

bool CheckPad(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Padding padding{op.list("padding_low"_key), op.list("padding_high"_key),
                        op.list("padding_interior"_key)};
  const CheckedOp counting = op.Citing("C2");
  return RequireFiller(op, input) && RequireEntryPerDim(counting, padding.low, input, "padding") &&
         RequireSameLength(counting, padding.low, padding.high) &&
         RequireSameLength(counting, padding.low, padding.interior) &&
         ProducesPadded(op, input, padding);
}

bool CheckDynamicPad(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (!RequireFiller(op, input) || !RequireSizeVectors(op.Citing("C2"), 2, input)) return false;
  const bool is_overlooked = IsMhlo(op) && op.declared().rank() != input.rank();
  if (!op.Citing("C4", "C1")
           .Advising(is_overlooked)
           .Keeps(Dims::Unbounded(input.rank()).Of(input.element()))) {
    return is_overlooked;
  }
  const ConstantList low(op, 2);
  const ConstantList high(op, 3);
  const ConstantList interior(op, 4);
  if (std::ranges::any_of(*interior, [](int64_t amount) { return amount < 0; })) {
    return op.Citing("C3").Fail(kAttribute, op.place(*interior),
                                "the interior padding {} cannot be negative",
                                interior->described());
  }
  if (!low || !high || !interior) return true;
  // The verifier adds the padding up only between static shapes.
  const bool is_dynamic = (input.dynamic_dims() | op.declared().dynamic_dims()) != 0;
  return ProducesPadded(op.Advising(is_dynamic), input, {*low, *high, *interior}) || is_dynamic;
}

bool RequireJoinable(const CheckedOp& op, const Operand& first, const Operand& next, size_t along) {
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

bool CheckConcatenate(const CheckedOp& op) {
  const Operand first = op.input(0);
  const IntList along = op.list("dimensions"_key);
  if (!RequireArray(op, first) || !RequireOneEntry(op, along) ||
      !RequireInRange(op.Citing("C4"), along, first)) {
    return false;
  }
  const size_t dim = along[0];
  Dims dims(first);
  for (size_t i = 1; i < op.input_count(); ++i) {
    const Operand next = op.input(i);
    if (!RequireJoinable(op.Citing("C2", "C1"), first, next, dim)) return false;
    if (!detail::Concatenate(dims, next, dim)) {
      return op.Fail(kOperand, next, "the size of dimension {} overflows at `{}`", dim,
                     next.name());
    }
  }
  return RequireCommonDims(op.Citing("C2"), {.count = op.input_count(), .skipped = dim}, dims) &&
         op.Citing("C6", "C5").Keeps(dims.Of(first.element()));
}

const OpCheck kPad(kResult, {"pad"}, Run<CheckPad>);
const OpCheck kDynamicPad(kResult, {"stablehlo.dynamic_pad"}, Run<CheckDynamicPad>);
const OpCheck kConcatenate(kResult, {"concatenate"}, Run<CheckConcatenate>);

}  // namespace
}  // namespace shape
