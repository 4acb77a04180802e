#include "corrections.h"

namespace shape {

void Corrections::Record(Value value, const Correction& correction) {
  if (value.id() >= by_value_.size()) by_value_.resize(size_t{value.id()} + 1);
  by_value_[value.id()] = &corrections_.emplace_back(correction);
}

Shape Corrections::Keep(const Shape& shape) {
  if (shape.identity() != 0) return shape;
  if (shape.rank() > kMostDeclaredDims) return {};
  if (shape.is_array()) {
    const Ints dims = dims_.emplace_back(shape.dims().begin(), shape.dims().end());
    return Shape::Array(shape.element(), dims, shape.dynamic_dims());
  }
  if (!shape.is_tuple()) return shape;

  std::vector<Shape> members;
  members.reserve(shape.member_count());
  for (size_t i = 0; i < shape.member_count(); ++i) {
    if (!members.emplace_back(Keep(shape.member(i))).is_known()) return {};
  }
  tuples_.push_back(std::move(members));
  return Shape::Tuple(tuples_.back(), static_cast<uint32_t>(tuples_.size()));
}

}  // namespace shape
