// Spells attributes so that equal ones read alike, whatever container they came from.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/analysis/backend_config.h"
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
  explicit AttributeTexts(const Module& module);

  std::string_view OfType(ValueId value);
  // Leaves out what only names or numbers things. `op` is kNone for anything but an op's own.
  void Add(Range entries, OpId op, std::vector<Property>& properties);

  size_t elided_count() const { return elided_count_; }

 private:
  std::string_view Of(AttributeId id);
  std::string Spell(AttributeId id);
  std::string SpellLiteral(const Attribute& literal);
  bool IsIncidental(KeyId key, OpId op) const;

  const Module& module_;
  BackendConfigs configs_;
  std::unordered_map<std::string_view, AttributeId> meshes_;  // By name.
  std::unordered_map<uint64_t, std::string> types_;
  std::unordered_map<AttributeId, std::string> attributes_;
  std::unordered_map<const Config*, std::string> config_texts_;
  size_t elided_count_ = 0;
};

}  // namespace hlocheck::diff
