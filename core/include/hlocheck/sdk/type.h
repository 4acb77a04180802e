// Element types, types and layouts. All are interned, so == compares them whole.
#pragma once

#include "base.h"
#include "vocabulary.h"

namespace hlocheck::sdk {

class Attribute;

inline constexpr int64_t kUnbounded = HLOCHECK_UNBOUNDED;

class HLOCHECK_HANDLE Element : public Handle<Element> {
 public:
  using Handle::Handle;

  bool operator==(ElementId other) const { return id() == other.id; }
  [[gnu::always_inline]] uint32_t kind() const { return record().kind; }
  bool is_bool() const { return kind() == HLOCHECK_ELEMENT_BOOL; }
  bool is_signed() const { return kind() == HLOCHECK_ELEMENT_SIGNED; }
  bool is_unsigned() const { return kind() == HLOCHECK_ELEMENT_UNSIGNED; }
  bool is_integer() const { return is_signed() || is_unsigned(); }
  bool is_float() const { return kind() == HLOCHECK_ELEMENT_FLOAT; }
  bool is_complex() const { return kind() == HLOCHECK_ELEMENT_COMPLEX; }
  bool is_quantized() const { return kind() == HLOCHECK_ELEMENT_QUANTIZED; }
  int bits() const { return record().bits; }
  int exponent_bits() const { return record().exponent_bits; }
  int mantissa_bits() const { return record().mantissa_bits; }
  // A complex type's part, or a quantized type's storage.
  Element component() const { return {abi_module(), record().component}; }
  Element expressed() const { return {abi_module(), record().expressed}; }
  Attribute details() const;
  std::string_view text() const {
    return detail::FromAbi(detail::host->element_text(abi_module(), id()));
  }

 private:
  [[gnu::always_inline]] const hlocheck_element& record() const {
    return detail::RecordAt<hlocheck_element>(abi_module()->elements, id());
  }
};

class HLOCHECK_HANDLE Layout : public Handle<Layout> {
 public:
  using Handle::Handle;

  Ints minor_to_major() const {
    return {abi_module()->ints + record().minor_to_major.first, record().minor_to_major.count};
  }
  List<Layout> members() const { return List<Layout>::Listed(abi_module(), record().members); }
  int64_t memory_space() const { return record().memory_space; }
  int64_t element_bits() const { return record().element_bits; }
  Attribute details() const;

 private:
  const hlocheck_layout& record() const {
    return detail::RecordAt<hlocheck_layout>(abi_module()->layouts, id());
  }
};

class HLOCHECK_HANDLE Type : public Handle<Type> {
 public:
  using Handle::Handle;

  [[gnu::always_inline]] uint32_t kind() const { return record().kind; }
  bool is_known() const { return kind() != HLOCHECK_TYPE_UNKNOWN; }
  // A ranked array. Any other type but a buffer has no dimensions.
  bool is_array() const { return kind() == HLOCHECK_TYPE_ARRAY; }
  bool is_unranked() const { return kind() == HLOCHECK_TYPE_UNRANKED; }
  bool is_tuple() const { return kind() == HLOCHECK_TYPE_TUPLE; }
  bool is_token() const { return kind() == HLOCHECK_TYPE_TOKEN; }
  bool is_buffer() const { return kind() == HLOCHECK_TYPE_BUFFER; }
  bool is_future() const { return kind() == HLOCHECK_TYPE_FUTURE; }
  bool is_scalar() const { return is_array() && rank() == 0; }
  bool is_static_array() const { return is_array() && dynamic_dims() == 0; }

  // Whether it is an array of such elements. These also answer for no type.
  bool is_float() const { return *this && is_array() && element().is_float(); }
  bool is_integer() const { return *this && is_array() && element().is_integer(); }
  bool is_bool() const { return *this && is_array() && element().is_bool(); }

  // False for a tuple or a token.
  [[gnu::always_inline]] Element element() const { return {abi_module(), record().element}; }
  size_t rank() const { return record().dims.count; }
  // Each is a size, a dynamic dimension's bound, or kUnbounded.
  Ints dims() const { return {abi_module()->ints + record().dims.first, rank()}; }
  int64_t dim(size_t index) const {
    if (index >= rank()) detail::ThrowOutOfRange();
    return dims()[index];
  }
  uint64_t dynamic_dims() const { return record().dynamic_dims; }
  bool is_dynamic(size_t index) const { return index < rank() && (dynamic_dims() >> index & 1); }
  // By sizes and bounds, or kUnbounded.
  int64_t element_count() const { return record().element_count; }
  List<Type> members() const { return List<Type>::Listed(abi_module(), record().members); }
  Attribute details() const;

  std::string_view text() const { return text(Layout()); }
  std::string_view text(Layout layout) const {
    return detail::FromAbi(detail::host->type_text(abi_module(), id(), layout.id()));
  }

 private:
  [[gnu::always_inline]] const hlocheck_type& record() const {
    return detail::RecordAt<hlocheck_type>(abi_module()->types, id());
  }
};

// Spells an array type that need not occur in the module, in the syntax of the user's file.
inline std::string_view ArrayText(Element element, Ints dims, uint64_t dynamic_dims = 0) {
  return detail::FromAbi(detail::host->array_text(element.abi_module(), element.id(), dims.data(),
                                                  static_cast<uint32_t>(dims.size()),
                                                  dynamic_dims));
}

}  // namespace hlocheck::sdk
