// The file's attributes and types, each decoded when it is first needed.
#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <vector>

#include "core/formats/mlir/assembler.h"
#include "core/formats/mlir/bytecode/container.h"
#include "core/formats/mlir/text/term_reader.h"
#include "core/support/id_hash.h"

namespace hlocheck::bytecode {

// Thrown to give up an attribute or a type that holds one whose mistake has been reported.
struct Unsound {};

class Tables {
 public:
  Tables(const Container& file, Builder& builder, stablehlo::Assembler& assembler);

  // By an index that is in range. They give kNone and kUnknownType after a reported mistake.
  AttributeId Attribute(uint32_t index) {
    return attributes_[index] < kBeingRead ? attributes_[index] : ReadAttribute(index);
  }
  TypeId Type(uint32_t index) {
    return types_[index] < kBeingRead ? types_[index] : ReadType(index);
  }
  // These read the index.
  AttributeId Attribute(Cursor& in) {
    return Attribute(in.Index(file.attributes.size(), "attribute"));
  }
  TypeId Type(Cursor& in) { return Type(in.Index(file.types.size(), "type")); }
  // The key that a string attribute spells.
  KeyId Key(AttributeId name);

  // One entry can stand in any number of places, and some uses copy or walk it. Each of these
  // throws Refusal if a file has thus expanded as only a decompression bomb would.
  void CheckExpansion();
  // Comes before a walk over so many bytes of shared entries.
  void Charge(uint64_t bytes) {
    walked_ += bytes;
    if (walked_ > most_walked_) RefuseExpansion(most_walked_);
  }
  uint64_t walked() const { return walked_; }
  void ChargeItems(uint64_t count) { Charge(count * kItemBytes); }
  // Comes before an op's attributes are converted or checked, which may walk all of each.
  void ChargeAttributes(const stablehlo::OpInfo* op, std::span<const Entry> entries);

  const Container& file;
  Builder& builder;
  stablehlo::Assembler& assembler;

 private:
  static constexpr Id kUnread = kNone - 1;
  static constexpr Id kBeingRead = kNone - 2;
  static constexpr uint64_t kItemBytes = sizeof(int64_t);

  [[noreturn]] void RefuseExpansion(uint64_t limit) const;
  AttributeId ReadAttribute(uint32_t index);
  TypeId ReadType(uint32_t index);
  uint32_t WeightOf(AttributeId id);
  uint64_t WeightOf(std::span<const Entry> entries);
  template <class Decode>
  Id Memoized(Id& slot, Id unsound, const Container::Encoded& entry, Decode decode);
  template <class Read>
  Id FromText(const Cursor& entry, Read read);

  stablehlo::Parser parser_;
  stablehlo::TermReader terms_;
  std::vector<AttributeId> attributes_;
  std::vector<TypeId> types_;
  std::vector<uint32_t> weights_;                 // By attribute; 0 until it is asked for.
  tsl::robin_map<uint64_t, KeyId, IdHash> keys_;  // By attribute.
  uint32_t depth_ = 0;
  uint64_t most_kept_;
  uint64_t most_walked_;
  uint64_t walked_ = 0;
  size_t charged_findings_ = 0;
};

}  // namespace hlocheck::bytecode
