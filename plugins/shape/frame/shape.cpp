#include "shape.h"

#include <algorithm>

namespace shape {
namespace {

constexpr size_t kMostMembersShown = 16;

std::string ShapeText(const Shape& shape, bool with_layout, size_t& members_left) {
  if (shape.type()) return std::string(shape.type().text(with_layout ? shape.layout() : Layout()));
  if (shape.is_token()) return shape.is_stablehlo() ? "!stablehlo.token" : "token[]";
  if (shape.is_unranked()) return Format("tensor<*x{}>", shape.element());
  if (shape.rank() > kMostDeclaredDims) return Format("an array of rank {}", shape.rank());
  if (shape.is_array()) {
    return std::string(ArrayText(shape.element(), shape.dims(), shape.dynamic_dims()));
  }
  if (!shape.is_tuple()) return "?";

  std::string text = shape.is_stablehlo() ? "tuple<" : "(";
  const char* const end = shape.is_stablehlo() ? ">" : ")";
  for (size_t i = 0; i < shape.member_count(); ++i) {
    if (i != 0) text += ", ";
    if (members_left == 0) return text + "..." + end;
    --members_left;
    text += ShapeText(shape.member(i), with_layout, members_left);
  }
  return text + end;
}

}  // namespace

Shape Shape::Tuple(std::span<const Shape> members, uint32_t serial) {
  Shape shape;
  shape.kind_ = HLOCHECK_TYPE_TUPLE;
  shape.identity_ = serial;
  shape.members_ = members.data();
  shape.member_count_ = static_cast<uint32_t>(members.size());
  return shape;
}

Shape Shape::Token() {
  Shape shape;
  shape.kind_ = HLOCHECK_TYPE_TOKEN;
  return shape;
}

int64_t Shape::element_count() const {
  if (dynamic_dims_ != 0 && is_stablehlo()) return kUnbounded;
  if (type()) return type().element_count();
  if (std::ranges::count(dims_, kUnbounded) != 0) return kUnbounded;
  const int64_t count = SaturatingProduct(dims_);
  return count == INT64_MAX ? kUnbounded : count;
}

Shape Shape::member(size_t index) const {
  if (!type()) return module_ != nullptr ? members_[index].In(Module(module_)) : members_[index];
  const List<Layout> layouts = layout() ? layout().members() : List<Layout>();
  return Shape(type().members()[index], index < layouts.size() ? layouts[index] : Layout());
}

std::string Shape::Text(bool with_layout) const {
  size_t members_left = kMostMembersShown;
  return ShapeText(*this, with_layout, members_left);
}

}  // namespace shape
