// Reads one attribute or type, in the pieces that all dialects build their encodings from.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/mlir/bytecode/tables.h"
#include "core/formats/mlir/literals.h"

namespace hlocheck::bytecode {

using stablehlo::Subkind;

// Each piece reads its bytes, so in a braced list they are read in the order written. A piece
// throws Unsound if it holds a mistake that has been reported.
class EntryReader : public Cursor {
 public:
  EntryReader(Tables& tables, const Container::Encoded& entry)
      : Cursor(tables.file.At(entry.bytes)), tables_(tables), entry_(entry) {}

  Tables& tables() { return tables_; }
  Builder& builder() { return tables_.builder; }
  const Module& module() { return builder().module(); }
  stablehlo::AttributeMaker& attributes() { return tables_.assembler.attributes(); }
  stablehlo::TypeMaker& types() { return tables_.assembler.types(); }
  Span where() const { return entry_.bytes; }

  // The whole entry.
  AttributeId OpaqueAttribute();
  TypeId OpaqueType();
  // For a VHLO code that no known release has. Only a newer artifact may have one.
  void ReportUnknownCode(std::string_view noun, uint64_t code);

  // Attributes that are written in place.
  AttributeId Int() { return builder().AddInt(Signed()); }
  AttributeId Ints() { return builder().AddIntList(SignedList()); }
  AttributeId Bool() { return builder().AddBool(Byte() != 0); }
  AttributeId Double() { return builder().AddFloat(RawDouble()); }
  AttributeId String() { return builder().AddString(tables_.file.String(*this)); }
  AttributeId Enumerator(Subkind subkind) { return Enumerator(subkind, Varint()); }
  AttributeId Enumerator(Subkind subkind, uint64_t number);
  AttributeId Bounds() { return attributes().Tag(builder().AddIntList(Dims()), Subkind::kBounds); }
  AttributeId Number();   // A type, and an integer or a float of it.
  AttributeId Literal();  // A type, and the bytes of its elements.
  AttributeId ElidedLiteral();
  AttributeId ResourceLiteral();
  AttributeId TypeAttribute();
  AttributeId Record(Subkind subkind, std::initializer_list<AttributeId> fields) {
    return attributes().Record(subkind, fields);
  }

  // Attributes that are referred to.
  AttributeId Any();
  AttributeId Of(Subkind subkind) { return Checked(Any(), subkind); }
  AttributeId Optional();  // Or kNone.
  AttributeId List(Subkind subkind = Subkind::kList);
  AttributeId ListOf(Subkind item, Subkind subkind = Subkind::kList);
  AttributeId Dictionary();
  AttributeId Checked(AttributeId id, Subkind subkind);
  AttributeId CheckedList(AttributeId id, Subkind item);

  // What meshes of `sdy`, StableHLO and VHLO have in common. A kNone argument is an absent part.
  AttributeId SubAxis();
  AttributeId Axis(AttributeId name, AttributeId sub_axis);
  AttributeId Mesh(AttributeId axes, AttributeId device_ids_literal);
  AttributeId MeshOrName();

  TypeId Type();
  std::vector<TypeId> Types();
  TypeId Tensor(bool has_encoding);
  TypeId Function();
  TypeId Quantized(bool is_per_axis);
  std::vector<int64_t> SignedList();
  std::vector<int64_t> Dims();

 private:
  double RawDouble();
  std::string OpaqueName(char sigil) const;

  Tables& tables_;
  const Container::Encoded& entry_;
};

}  // namespace hlocheck::bytecode
