// Types, attributes and locations, which nest in each other and can have aliases.
#pragma once

#include <map>
#include <vector>

#include "core/formats/mlir/text/name_table.h"
#include "core/formats/mlir/text/parser.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::stablehlo {

struct Signature {
  std::vector<TypeId> inputs;
  std::vector<TypeId> results;
  Span results_span;
};

// A mistake of grammar throws Abandoned. Any other gives kUnknownType or kNone.
class TermReader {
 public:
  explicit TermReader(Parser& in);

  Parser& in() { return in_; }

  // aliases.cpp
  // `#name = ...` or `!name = ...`
  void ReadAliasDefinition();
  // Reports the aliases of locations that were used and never defined.
  void Finish();

  // types.cpp
  TypeId ReadType();
  // With commas between them.
  void ReadTypes(std::vector<TypeId>& types);
  // One type, or any number in parentheses.
  void ReadResultTypes(Signature& signature);
  // `(inputs) -> results`
  void ReadSignature(Signature& signature);

  // attributes.cpp
  AttributeId ReadAttribute();
  // `{name = value, ...}`, which it appends to `entries`.
  void ReadEntries(std::vector<Entry>& entries);
  AttributeId ReadDictionary();
  // The type of the literal that was read last.
  Span literal_type_span() const { return literal_type_span_; }

  // dense.cpp
  // `{-# ... #-}`, which holds the bytes of the `dense_resource` constants above it.
  void ReadResources();

  // locations.cpp
  // `loc(...)` if it comes next, or else kNone.
  LocationId EatLocation() { return in_.AtWord("loc") ? ReadLocation() : kNone; }
  // `name` is without its `#`.
  LocationId LocationNamed(Span name);

 private:
  struct Alias {
    Span definition;  // Empty until it is defined.
    Id meaning = kNone;
    LocationId location = kNone;
    bool is_reported = false;
  };

  using Aliases = NameTable<Alias, kAliasPrefixes>;

  Id MeaningOf(Aliases& aliases, Span name);
  // Says whether the name is free.
  bool Define(Alias& alias, Span name);

  TypeId ReadUncachedType();
  TypeId ReadShaped(uint32_t begin, bool is_buffer);
  TypeId ReadDialectType();
  TypeId ReadQuantized(uint32_t begin);
  TypeId ReadGroup(uint32_t begin, bool is_future);

  void ReadEntries(const Parser::Stacked& entries);
  AttributeId ReadSharding();
  AttributeId ReadKeywordAttribute();
  AttributeId ReadHashAttribute();
  AttributeId ReadNumber();
  AttributeId ReadArray();
  AttributeId OpaqueFrom(uint32_t begin);
  // vhlo_terms.cpp: each reads what follows a name, which it is given without its version. It gives
  // nothing, and stays, if VHLO has no such name.
  std::optional<TypeId> ReadVhloType(uint32_t begin, std::string_view name);
  std::optional<AttributeId> ReadVhloAttribute(std::string_view name);
  TypeId ReadVhloQuantized(uint32_t begin, bool is_per_axis);
  void ReadVhloSignature(Signature& signature);
  AttributeId ReadVhloDictionary();
  AttributeId ReadVhloAxis();
  // dense.cpp
  AttributeId ReadDense();
  AttributeId ReadElided(uint32_t begin);
  TypeId ReadLiteralType();

  LocationId ReadLocation();
  LocationId ReadInnerLocation();
  LocationId ReadQuotedLocation();

  Parser& in_;
  Aliases attribute_aliases_;
  Aliases type_aliases_;
  std::vector<Span> awaited_locations_;
  std::multimap<std::string_view, AttributeId> resource_literals_;  // By their blob's name.
  SpellingCache<TypeId> known_types_;
  SpellingCache<AttributeId> known_shardings_;
  std::vector<int64_t> ints_;
  std::vector<uint32_t> key_marks_;  // By key: the last dictionary that had it.
  uint32_t dictionaries_ = 0;
  Span literal_type_span_;
};

// dialect_attributes.cpp: what follows an attribute's mnemonic, which a custom form leaves out.
AttributeId ReadBody(TermReader& terms, Subkind subkind);
AttributeId ReadEnumerator(Parser& in, Subkind subkind);
// `<name = value, ...>`. dialect_attributes.cpp explains the description.
AttributeId ReadStruct(TermReader& terms, Subkind subkind, std::string_view description);
// The subkind that has this mnemonic, or Subkind::kOther.
Subkind SubkindOfMnemonic(std::string_view dialect, std::string_view mnemonic);
// `#stablehlo.<mnemonic>` for those whose grammar differs from that of their subkind; else nothing.
std::optional<AttributeId> ReadVariant(TermReader& terms, std::string_view mnemonic);
// MHLO's `ragged_dot`, which holds a `dot`.
AttributeId ReadNestedRaggedDot(TermReader& terms);
// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`
AttributeId ReadConvolutionLayout(Parser& in);
// sdy_attributes.cpp
AttributeId ReadSdyBody(TermReader& terms, Subkind subkind);
// `[<...>, <...>]`
AttributeId ReadShardings(TermReader& terms);

}  // namespace hlocheck::stablehlo
