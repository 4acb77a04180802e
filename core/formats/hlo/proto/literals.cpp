#include "core/formats/hlo/proto/literals.h"

#include <algorithm>
#include <functional>

#include "core/formats/hlo/proto/fields.h"
#include "core/ir/decoded_elements.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

Field FieldOf(ElementId element) {
  return std::ranges::find(Primitives(), element, &Primitive::element)->literal_field;
}

// The others are little-endian, with whole bytes for each element.
bool IsVarint(const Element& element) {
  return element.kind == HLOCHECK_ELEMENT_BOOL ||
         (element.bits >= 32 &&
          (element.kind == HLOCHECK_ELEMENT_SIGNED || element.kind == HLOCHECK_ELEMENT_UNSIGNED));
}

size_t WidthOf(const Element& element) { return (element.bits + 7U) / 8U; }

int64_t CountStored(const Module& module, const Message& literal, ElementId id) {
  const Element& element = module.elements[id];
  const std::string_view bytes = literal.Bytes(FieldOf(id));
  if (!IsVarint(element)) return static_cast<int64_t>(bytes.size() / WidthOf(element));
  if (bytes.empty()) return std::ssize(literal.IntsOf(FieldOf(id)));  // Not packed.
  return std::ranges::count_if(bytes, [](char byte) { return (byte & 0x80) == 0; });
}

// The type's depth bounds the recursion.
void CheckStored(Builder& builder, const Message& literal, TypeId id) {
  const Module& module = builder.module();
  const Type& type = module.types[id];
  int64_t needed = type.members.count;
  int64_t count = 0;
  if (type.kind == HLOCHECK_TYPE_TUPLE) {
    literal.Each(of_literal::kMembers, [&](const Message& member) {
      if (count++ < needed) CheckStored(builder, member, module.Ids(type.members)[count - 1]);
    });
  } else if (type.kind == HLOCHECK_TYPE_ARRAY && type.dynamic_dims == 0) {
    needed = type.element_count;
    count = CountStored(module, literal, type.element);
  }
  if (count == needed) return;
  Fail(builder, ReaderRule::kLiteral, literal,
       Format("the literal has {} element{}, but {} has {}", count, count == 1 ? "" : "s",
              Excerpt(TypeText(module, id)), needed));
}

// Where the element with this row-major index is stored.
int64_t StoredIndex(std::span<const int64_t> dims, const Ints& minor_to_major, int64_t index) {
  if (std::ranges::is_sorted(minor_to_major, std::greater())) return index;
  Ints coordinates(dims.size());
  for (size_t dim = dims.size(); dim-- > 0; index /= dims[dim])
    coordinates[dim] = index % dims[dim];
  int64_t stored = 0;
  for (size_t i = dims.size(); i-- > 0;) {
    stored = stored * dims[minor_to_major[i]] + coordinates[minor_to_major[i]];
  }
  return stored;
}

}  // namespace

AttributeId AddLiteral(Builder& builder, ShapeDecoder& shapes, const Message& literal) {
  const TypeId type = shapes.Decode(literal.Bytes(of_literal::kShape)).type;
  CheckStored(builder, literal, type);
  return builder.Add({.kind = AttributeKind::kLiteral,
                      .type = type,
                      .text = SpanOf(builder.module(), literal.bytes())});
}

bool DecodeElements(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                    std::span<double> reals) {
  const Type& type = module.types[literal.type];
  DecodedElements out(module, type.element, ints, reals);
  const auto count = static_cast<int64_t>(out.size());
  if (type.kind != HLOCHECK_TYPE_ARRAY || type.dynamic_dims != 0 || literal.text.empty() ||
      count > type.element_count) {
    return false;
  }
  const Element& element = module.elements[type.element];
  if (element.kind == HLOCHECK_ELEMENT_COMPLEX) return false;
  const Message message(module.Text(literal.text));
  const Ints order =
      message.Child(of_literal::kShape).Child(of_shape::kLayout).IntsOf(of_layout::kMinorToMajor);
  const Ints varints = IsVarint(element) ? message.IntsOf(FieldOf(type.element)) : Ints();
  const std::string_view bytes = message.Bytes(FieldOf(type.element));
  const size_t width = WidthOf(element);
  if (IsVarint(element) && std::ssize(varints) < type.element_count) return false;
  for (int64_t i = 0; i < count; ++i) {
    const int64_t stored = StoredIndex(module.Ints(type.dims), order, i);
    out.SetBits(
        i, IsVarint(element) ? varints[stored] : LittleEndian(bytes.substr(stored * width, width)));
  }
  return true;
}

}  // namespace hlocheck::proto
