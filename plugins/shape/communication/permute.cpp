// Collective permutes, which send arrays from one device to another.
#include "../guards/family.h"
#include "devices.h"

namespace shape {
namespace {

// An array's offsets are one index for each dimension, or a tuple of several such tuples.
bool AreOffsetsInto(const Shape& offsets, const Shape& array) {
  if (!offsets.is_tuple() || !array.is_array()) return false;
  const size_t count = offsets.member_count();
  const bool has_several = count == 0 || offsets.member(0).is_tuple();
  if (!has_several && count != array.rank()) return false;
  for (size_t i = 0; i < count; ++i) {
    const Shape item = offsets.member(i);
    const bool is_whole_offset = item.is_tuple() && item.member_count() == array.rank();
    if (has_several ? !is_whole_offset : !item.is_array()) return false;
  }
  return true;
}

bool RequireOffsets(const CheckedOp& op, const Operand& data, const Operand& offsets) {
  if (!data.is_tuple()) {
    return AreOffsetsInto(offsets, data) ||
           op.Fail(kOperand, offsets,
                   "{} needs a tuple of {} offsets into `{}`, or a tuple of such tuples, but {}",
                   op, data.rank(), data.name(), offsets.described());
  }
  bool fits = offsets.is_tuple() && offsets.member_count() == data.member_count();
  for (size_t i = 0; fits && i < data.member_count(); ++i) {
    fits = AreOffsetsInto(offsets.member(i), data.member(i));
  }
  return fits || op.Fail(kOperand, offsets,
                         "{} needs a tuple with the offsets into each array of `{}` (`{}`), but {}",
                         op, data.name(), data, offsets.described());
}

// With `slice_sizes`, a permute writes slices of its first operand into its second.
bool RequireInPlaceOperands(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand output = op.input(1);
  if (input.member_count() != output.member_count() ||
      (input.member_count() == 0 && !(input.is_array() && output.is_array()))) {
    return op.Fail(kOperand, output,
                   "{} needs two arrays, or two tuples of as many arrays, but {} and {}", op,
                   input.described(), output.described());
  }
  return RequireOffsets(op, input, op.input(2)) && RequireOffsets(op, output, op.input(3));
}

bool ProducesPermuted(const CheckedOp& op, const Shape& input, const Shape& output) {
  if (op.is("collective-permute"_op)) return op.Citing("C5").Keeps(output);
  // A start holds both, and then any context that the back end wants.
  const Shape declared = op.declared();
  std::vector<Shape> parts{input, output};
  for (size_t i = 2; i < declared.member_count(); ++i) parts.push_back(declared.member(i));
  return op.Produces(Shape::Tuple(parts));
}

bool CheckPermuteInPlace(const CheckedOp& op) {
  if (!RequireInPlaceOperands(op)) return false;
  const Shape offsets = op.input(0).is_tuple() ? op.input(2).member(0) : Shape(op.input(2));
  return RequirePairs(op, offsets.member_count()) && ProducesPermuted(op, op.input(0), op.input(1));
}

bool CheckCollectivePermute(const CheckedOp& op) {
  const Attribute slices = op.attribute("permute_slice_sizes"_key);
  if (slices && !RequireOperandCount(op, 4, "an input, an output, and the offsets into each")) {
    return false;
  }
  if (slices.size() != 0) return CheckPermuteInPlace(op);
  const bool pairs_hold = RequirePairs(op, 1);
  const bool takes_any = op.is("collective-permute-start"_op) && op.input_count() != 1;
  if (!takes_any && !RequireArrays(op)) return false;
  const Shape inputs = PayloadOf(op);
  return ProducesPermuted(op, inputs, inputs) && pairs_hold;
}

const OpCheck kCollectivePermute(kResult, {"collective-permute", "collective-permute-start"},
                                 Run<CheckCollectivePermute>);

}  // namespace
}  // namespace shape
