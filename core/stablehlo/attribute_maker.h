// Makes MLIR's attributes, whatever they were read from, and remembers the sort of each.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/ir/builder.h"

namespace hlocheck::stablehlo {

enum class Sort : uint8_t {
#define SORT(enumerator, ...) enumerator,
#define ENUMERATION SORT
#define RECORD SORT
#include "core/stablehlo/sorts.def"
#undef RECORD
#undef ENUMERATION
#undef SORT
};

struct SortInfo {
  std::string_view name;
  std::string_view words;  // Its enumerators or keys, as sorts.def has them.
};

const SortInfo& InfoOf(Sort sort);

constexpr bool IsEnumeration(Sort sort) {
  constexpr bool kBySort[] = {
#define SORT(...) false,
#define RECORD SORT
#define ENUMERATION(...) true,
#include "core/stablehlo/sorts.def"
#undef ENUMERATION
#undef RECORD
#undef SORT
  };
  return kBySort[static_cast<size_t>(sort)];
}

// kNone stands for an attribute that could not be read, which has been reported. A list or a
// dictionary that holds one is kNone too, and an op that has one is malformed.
class AttributeMaker {
 public:
  explicit AttributeMaker(Builder& builder) : builder_(builder) {}

  // Of any attribute that the builder made. Only numbers, arrays and units need to be tagged.
  Sort SortOf(AttributeId id) const;
  AttributeId Tag(AttributeId id, Sort sort);
  // Whether it is or holds a mesh of more devices than the limit. `id` may be kNone.
  bool HasHugeMesh(AttributeId id) const { return id < facts_.size() && facts_[id].has_huge_mesh; }

  // `name` must outlive the maker: a constant, or part of the input.
  KeyId Key(std::string_view name);
  // A string; `text` is as for Key.
  AttributeId Word(std::string_view text);
  AttributeId Unit() { return Tag(builder_.AddBool(true), Sort::kUnit); }
  // A bool if `type` is `i1`.
  AttributeId Integer(int64_t value, ElementId type);
  AttributeId Float(double value, ElementId type);
  // kNone unless it is a number of one of the vocabulary's types.
  ElementId TypeOfNumber(AttributeId id) const;
  // `array<type: ...>`
  AttributeId IntArray(std::span<const int64_t> values, ElementId type);

  // Each reports at `where` if it nests too deeply.
  AttributeId List(std::span<const Entry> items, Span where, Sort sort = Sort::kList);
  AttributeId Dictionary(std::span<const Entry> entries, Span where);

  // Each gives kNone, and reports nothing, if the enumeration has no such enumerator.
  AttributeId Enumerator(Sort sort, uint64_t number);
  AttributeId Enumerator(Sort sort, std::string_view written);

  // A field that is kNone is left out.
  AttributeId Record(Sort sort, std::span<const AttributeId> fields);
  AttributeId Record(Sort sort, std::initializer_list<AttributeId> fields) {
    return Record(sort, std::span(fields.begin(), fields.size()));
  }
  AttributeId FunctionType(std::span<const TypeId> inputs, std::span<const TypeId> results);

 private:
  struct Facts {
    Sort sort = Sort::kOther;
    uint8_t depth = 0;  // Aliases nest attributes without nesting their text.
    uint16_t element = UINT16_MAX;
    bool has_huge_mesh = false;
  };

  Facts& FactsOf(AttributeId id);
  AttributeId Number(AttributeId id, Sort sort, ElementId type);
  AttributeId Nest(AttributeKind kind, std::span<const Entry> entries, Span where, Sort sort);
  AttributeId TypeList(std::span<const TypeId> types);

  Builder& builder_;
  std::vector<Facts> facts_;
  std::vector<Entry> entries_;
  std::vector<AttributeId> type_attributes_;  // By type.
  tsl::robin_map<std::string_view, KeyId> keys_;
  tsl::robin_map<std::string_view, Span> words_;
};

}  // namespace hlocheck::stablehlo
