#include "constant_list.h"

#include "operands.h"

namespace shape {

ConstantList::ConstantList(const CheckedOp& op, size_t operand) {
  const Op source = op.operand(operand).op();
  if (!source || !source.is("constant"_op) || !source.passed()) return;
  const Attribute literal = source.attribute("literal"_key);
  const Type type = literal.type();
  if (!type || !type.is_array() || static_cast<uint64_t>(type.element_count()) > values_.size()) {
    return;
  }
  const std::span<int64_t> values(values_.data(), static_cast<size_t>(type.element_count()));
  is_known_ = values.empty() || literal.ReadLiteral(values);
  if (is_known_) list_ = {values, {}, op, static_cast<Id>(operand)};
}

bool RequireSizeVector(const CheckedOp& op, const Operand& sizes, Axes axes) {
  if (!RequireRank(op, sizes, 1)) return false;
  return SizesAgree(sizes.size(0), static_cast<int64_t>(axes.rank())) ||
         op.Fail(kOperand, sizes, "{} needs an entry for each dimension, but {} and {}", op,
                 sizes.described(), axes);
}

bool RequireSizeVectors(const CheckedOp& op, size_t first, Axes axes) {
  for (size_t i = first; i < op.input_count(); ++i) {
    const Operand sizes = op.input(i);
    if (!RequireSizeVector(op, sizes, axes) ||
        !RequireIdenticalElement(op, op.input(first), sizes)) {
      return false;
    }
  }
  return true;
}

bool RequireResultSizes(const CheckedOp& op, size_t operand, bool is_length_verified) {
  const Operand vector = op.input(operand);
  if (!RequireRank(op, vector, 1)) return false;
  const ConstantList sizes(op, operand);
  const bool is_overlooked = !sizes && !is_length_verified;
  if (!RequireSizeVector(op.Advising(is_overlooked), vector, {op.type().rank(), "the result"})) {
    return is_overlooked;
  }
  if (!sizes) return true;
  for (const int64_t size : *sizes) {
    if (size >= 0) continue;
    return op.Fail(kOperand, op.place(*sizes), "{} has a negative size", sizes->described());
  }
  if (op.Produces(Shape::Array(op.declared().element(), *sizes))) return true;
  op.fault().notes.clear();
  return op.fault().Help("its sizes are {}", sizes->described());
}

}  // namespace shape
