// Makes MLIR's attributes, whatever they were read from, and remembers the subkind of each.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/ir/builder.h"

namespace hlocheck::stablehlo {

enum class Subkind : uint8_t {
#define SUBKIND(enumerator, ...) enumerator,
#define ENUMERATION SUBKIND
#define RECORD SUBKIND
#include "core/formats/mlir/subkinds.def"
#undef RECORD
#undef ENUMERATION
#undef SUBKIND
};

struct SubkindInfo {
  std::string_view name;
  std::string_view words;  // Its enumerators or keys, as subkinds.def has them.
};

const SubkindInfo& InfoOf(Subkind subkind);

constexpr bool IsEnumeration(Subkind subkind) {
  constexpr bool kBySubkind[] = {
#define SUBKIND(...) false,
#define RECORD SUBKIND
#define ENUMERATION(...) true,
#include "core/formats/mlir/subkinds.def"
#undef ENUMERATION
#undef RECORD
#undef SUBKIND
  };
  return kBySubkind[static_cast<size_t>(subkind)];
}

// kNone stands for an attribute that could not be read, which has been reported. A list or a
// dictionary that holds one is kNone too, and an op that has one is malformed.
class AttributeMaker {
 public:
  explicit AttributeMaker(Builder& builder) : builder_(builder) {}

  // Of any attribute that the builder made. Only numbers, arrays and units need to be tagged.
  Subkind SubkindOf(AttributeId id) const;
  AttributeId Tag(AttributeId id, Subkind subkind);
  // Whether it is or holds a mesh of more devices than the limit. `id` may be kNone.
  bool HasHugeMesh(AttributeId id) const { return id < facts_.size() && facts_[id].has_huge_mesh; }

  // `name` must outlive the maker: a constant, or part of the input.
  KeyId Key(std::string_view name);
  // A string; `text` is as for Key.
  AttributeId Word(std::string_view text);
  AttributeId Unit() { return Tag(builder_.AddBool(true), Subkind::kUnit); }
  // A bool if `type` is `i1`.
  AttributeId Integer(int64_t value, ElementId type);
  AttributeId Float(double value, ElementId type);
  // kNone unless it is a number of one of the vocabulary's types.
  ElementId TypeOfNumber(AttributeId id) const;
  // `array<type: ...>`
  AttributeId IntArray(std::span<const int64_t> values, ElementId type);

  // Each reports at `where` if it nests too deeply.
  AttributeId List(std::span<const Entry> items, Span where, Subkind subkind = Subkind::kList);
  AttributeId Dictionary(std::span<const Entry> entries, Span where);

  // Each gives kNone, and reports nothing, if the enumeration has no such enumerator.
  AttributeId Enumerator(Subkind subkind, uint64_t number);
  AttributeId Enumerator(Subkind subkind, std::string_view written);

  // A field that is kNone is left out.
  AttributeId Record(Subkind subkind, std::span<const AttributeId> fields);
  AttributeId Record(Subkind subkind, std::initializer_list<AttributeId> fields) {
    return Record(subkind, std::span(fields.begin(), fields.size()));
  }
  AttributeId FunctionType(std::span<const TypeId> inputs, std::span<const TypeId> results);

 private:
  struct Facts {
    Subkind subkind = Subkind::kOther;
    uint8_t depth = 0;  // Aliases nest attributes without nesting their text.
    uint16_t element = UINT16_MAX;
    bool has_huge_mesh = false;
  };

  Facts& FactsOf(AttributeId id);
  AttributeId Number(AttributeId id, Subkind subkind, ElementId type);
  AttributeId Nest(AttributeKind kind, std::span<const Entry> entries, Span where, Subkind subkind);
  AttributeId TypeList(std::span<const TypeId> types);

  Builder& builder_;
  std::vector<Facts> facts_;
  std::vector<Entry> entries_;
  std::vector<AttributeId> type_attributes_;  // By type.
  tsl::robin_map<std::string_view, KeyId> keys_;
  tsl::robin_map<std::string_view, Span> words_;
};

}  // namespace hlocheck::stablehlo
