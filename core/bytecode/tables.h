// The file's attributes and types, each decoded when it is first needed.
#pragma once

#include <optional>
#include <vector>

#include "core/bytecode/container.h"
#include "core/stablehlo/assembler.h"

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

  const Container& file;
  Builder& builder;
  stablehlo::Assembler& assembler;

 private:
  static constexpr Id kUnread = kNone - 1;
  static constexpr Id kBeingRead = kNone - 2;

  template <class Decode>
  Id Memoized(Id& slot, Id unsound, const Container::Encoded& entry, Decode decode);

  std::vector<AttributeId> attributes_;
  std::vector<TypeId> types_;
  uint32_t depth_ = 0;
};

}  // namespace hlocheck::bytecode
