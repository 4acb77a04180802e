// Spells attributes so that equal ones read alike, whatever container they came from.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck::diff {

// What an op, a parameter or a module says of one thing, such as its `sharding` or its `type`.
struct Property {
  std::string_view name;
  std::string_view value;

  auto operator<=>(const Property&) const = default;
};

// What it gives lasts as long as it does.
class AttributeTexts {
 public:
  // Complex numbers are not decoded, so those of a binary file compare only with another's.
  AttributeTexts(const Module& module, bool is_other_text);

  static constexpr std::string_view kElided = "(elided)";

  std::string_view OfType(ValueId value);
  // Leaves out what only names or numbers things. `op` is kNone for anything but an op's own.
  void Add(Range entries, OpId op, std::vector<Property>& properties);

  size_t elided_count() const { return elided_count_; }

 private:
  std::string_view Of(AttributeId id);
  std::string Spell(AttributeId id);
  std::string SpellLiteral(const Attribute& literal);
  std::string NumberTypes(AttributeId id, int depth) const;
  bool IsDefault(const Entry& entry, OpId op);
  bool IsIncidental(KeyId key, OpId op) const;

  const Module& module_;
  bool is_other_text_;
  std::unordered_map<std::string_view, AttributeId> meshes_;  // By name.
  std::unordered_map<uint64_t, std::string> types_;
  std::unordered_map<AttributeId, std::string> attributes_;
  std::unordered_map<AttributeId, std::string> typed_;
  size_t elided_count_ = 0;
};

}  // namespace hlocheck::diff
