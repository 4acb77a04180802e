// The shapes that rules compute with: the module's own types, and inferred ones that it may lack.
#pragma once

#include <hlocheck/sdk.h>
#include <hlocheck/sdk/detail/result_shapes.h>

#include <array>
#include <span>
#include <string>

namespace shape {

using namespace hlocheck::sdk;

using detail::AddOtherDims;
using detail::DimsAgree;
using detail::DimSet;
using detail::FitsSize;
using detail::kMostDeclaredDims;
using detail::kMostDims;
using detail::SetOf;
using detail::SizesAgree;
using detail::Wide;

// A view, which owns neither its dimensions nor its members. The default one is unknown.
class Shape {
 public:
  Shape() = default;
  explicit Shape(Type type, Layout layout = {})
      : module_(type.abi_module()),
        identity_((uint64_t{type.id()} + 1) << 32 | layout.id()),
        dynamic_dims_(type.dynamic_dims()),
        dims_(type.dims()),
        kind_(type.kind()),
        element_(type.element().id()),
        type_(type.id()),
        layout_(layout.id()) {}

  static Shape Array(Element element, Ints dims = {}, uint64_t dynamic_dims = 0) {
    Shape shape;
    shape.module_ = element.abi_module();
    shape.kind_ = HLOCHECK_TYPE_ARRAY;
    shape.element_ = element.id();
    shape.dims_ = dims;
    shape.dynamic_dims_ = dynamic_dims;
    return shape;
  }
  // A tuple that has a `serial` can be remembered by it.
  static Shape Tuple(std::span<const Shape> members, uint32_t serial = 0);
  static Shape Token();

  uint32_t kind() const { return kind_; }
  bool is_known() const { return kind_ != HLOCHECK_TYPE_UNKNOWN; }
  bool is_array() const { return kind_ == HLOCHECK_TYPE_ARRAY; }
  bool is_scalar() const { return is_array() && dims_.empty(); }
  bool is_unranked() const { return kind_ == HLOCHECK_TYPE_UNRANKED; }
  bool is_tuple() const { return kind_ == HLOCHECK_TYPE_TUPLE; }
  bool is_token() const { return kind_ == HLOCHECK_TYPE_TOKEN; }
  bool is_buffer() const { return kind_ == HLOCHECK_TYPE_BUFFER; }

  bool is_stablehlo() const { return module_ != nullptr && Module(module_).is_stablehlo(); }
  // The same shape, spelled as `module` would. An array knows its module already.
  Shape In(Module module) const {
    Shape shape = *this;
    shape.module_ = module.abi_module();
    return shape;
  }

  // False for an inferred shape.
  Type type() const { return {module_, type_}; }
  // False where any layout will do.
  Layout layout() const { return {module_, layout_}; }
  // Shapes with one identity are the same in every way. 0 for a short-lived shape.
  uint64_t identity() const { return identity_; }

  Element element() const { return {module_, element_}; }
  Ints dims() const { return dims_; }
  size_t rank() const { return dims_.size(); }
  // A size, a bound or kUnbounded.
  int64_t dim(size_t index) const { return dims_[index]; }
  // What a rule goes by. XLA takes a bound for the size, and StableHLO takes it as unknown.
  int64_t size(size_t index) const {
    return is_dynamic(index) && is_stablehlo() ? kUnbounded : dims_[index];
  }
  operator detail::DimsView() const {
    return {dims_, dynamic_dims_, dynamic_dims_ != 0 && is_stablehlo()};
  }
  uint64_t dynamic_dims() const { return dynamic_dims_; }
  bool is_dynamic(size_t index) const {
    return index < kMostDeclaredDims && (dynamic_dims_ >> index & 1) != 0;
  }
  // The product of each size(). kUnbounded where they do not tell, or overflow.
  int64_t element_count() const;
  Shape WithElement(Element element) const {
    Shape shape = Array(element, dims_, dynamic_dims_);
    if (is_unranked()) shape.kind_ = kind_;
    return shape;
  }

  size_t member_count() const { return type() ? type().members().size() : member_count_; }
  Shape member(size_t index) const;

  std::string text() const { return Text(false); }
  std::string Text(bool with_layout) const;

 private:
  const hlocheck_module* module_ = nullptr;
  uint64_t identity_ = 0;
  uint64_t dynamic_dims_ = 0;
  Ints dims_;
  const Shape* members_ = nullptr;
  uint32_t member_count_ = 0;
  uint32_t kind_ = HLOCHECK_TYPE_UNKNOWN;
  Id element_ = kNone;
  Id type_ = kNone;
  Id layout_ = kNone;
};

// The dimensions of an array that is being inferred.
class Dims : public detail::ResultDims {
 public:
  Dims() = default;
  explicit Dims(const Shape& like) { AddAll(like); }

  static Dims Unbounded(size_t rank) {
    Dims dims;
    while (dims.rank() < rank) dims.Add(kUnbounded);
    return dims;
  }

  Shape Of(Element element) const { return Shape::Array(element, sizes(), dynamic_dims()); }
};

// Whether `size` is known to be more than `limit`.
inline bool Exceeds(int64_t size, int64_t limit) { return limit != kUnbounded && size > limit; }

// Whether the dimension is larger than a bound that `other` has on its own dimension.
inline bool PassesBound(const Shape& shape, size_t dim, const Shape& other, size_t other_dim) {
  return other.is_dynamic(other_dim) && Exceeds(shape.size(dim), other.dim(other_dim));
}

inline bool SameUpToPrecision(Element a, Element b) {
  return a == b || (a.is_float() && b.is_float());
}

}  // namespace shape
