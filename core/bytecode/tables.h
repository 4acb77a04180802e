// The file's attributes and types, each decoded when it is first needed.
#pragma once

#include <vector>

#include "core/bytecode/container.h"
#include "core/stablehlo/assembler.h"
#include "core/stablehlo/text/term_reader.h"

namespace hlocheck::bytecode {

// Thrown to give up an attribute or a type that holds one whose mistake has been reported.
struct Unsound {};

class Tables {
 public:
  Tables(const Container& file, Builder& builder, stablehlo::Assembler& assembler);

  // By an index that is in range. They give kNone and kUnknownType after a reported mistake.
  AttributeId Attribute(uint32_t index);
  TypeId Type(uint32_t index);
  // These read the index.
  AttributeId Attribute(Cursor& in) {
    return Attribute(in.Index(file.attributes.size(), "attribute"));
  }
  TypeId Type(Cursor& in) { return Type(in.Index(file.types.size(), "type")); }

  // One entry can stand in any number of places, and some uses copy it. Throws Refusal if a file
  // has thus expanded as only a decompression bomb would.
  void CheckExpansion() const;

  const Container& file;
  Builder& builder;
  stablehlo::Assembler& assembler;

 private:
  static constexpr Id kUnread = kNone - 1;
  static constexpr Id kBeingRead = kNone - 2;

  template <class Decode>
  Id Memoized(Id& slot, Id unsound, const Container::Encoded& entry, Decode decode);
  template <class Read>
  Id FromText(const Cursor& entry, Read read);

  stablehlo::Parser parser_;
  stablehlo::TermReader terms_;
  std::vector<AttributeId> attributes_;
  std::vector<TypeId> types_;
  uint32_t depth_ = 0;
};

}  // namespace hlocheck::bytecode
