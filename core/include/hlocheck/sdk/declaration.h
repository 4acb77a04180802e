// Rules and options. Defining one as a global constant declares it to the host.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "base.h"

namespace hlocheck::sdk {

enum class Severity : uint32_t {
  kOff = HLOCHECK_SEVERITY_OFF,
  kNote = HLOCHECK_SEVERITY_NOTE,
  kWarning = HLOCHECK_SEVERITY_WARNING,
  kError = HLOCHECK_SEVERITY_ERROR,
};

using Names = std::initializer_list<std::string_view>;

namespace detail {

// What the plugin's globals have declared.
struct Registry {
  // Copies a list to where it lasts as long as the plugin.
  hlocheck_array Keep(Names names) {
    if (names.size() == 0) return {nullptr, 0, sizeof(hlocheck_string)};
    std::vector<hlocheck_string>& kept = name_lists.emplace_back();
    kept.reserve(names.size());
    for (const std::string_view name : names) kept.push_back(ToAbi(name));
    return ArrayOf(kept);
  }

  std::vector<hlocheck_rule> rules;
  std::vector<hlocheck_option> options;
  std::vector<hlocheck_check> checks;
  std::vector<std::vector<hlocheck_string>> name_lists;
};

HLOCHECK_LOCAL inline Registry& TheRegistry() {
  static Registry registry;
  return registry;
}

}  // namespace detail

// The fields are hlocheck_rule's. Their text must last, as a string literal does.
struct RuleSpec {
  std::string_view name;
  Severity severity = Severity::kError;
  std::string_view summary;
  std::string_view explanation = {};
  std::string_view example = {};
  Names aliases = {};
  Names replaces = {};
};

class Rule {
 public:
  [[gnu::cold]] explicit Rule(const RuleSpec& spec) {
    detail::Registry& registry = detail::TheRegistry();
    index_ = static_cast<uint32_t>(registry.rules.size());
    registry.rules.push_back({detail::ToAbi(spec.name), static_cast<uint32_t>(spec.severity),
                              detail::ToAbi(spec.summary), detail::ToAbi(spec.explanation),
                              detail::ToAbi(spec.example), registry.Keep(spec.aliases),
                              registry.Keep(spec.replaces)});
  }
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;

  uint32_t index() const { return index_; }

 private:
  uint32_t index_;
};

enum class OptionType : uint32_t {
  kBool = HLOCHECK_OPTION_BOOL,
  kInt = HLOCHECK_OPTION_INT,
  kSize = HLOCHECK_OPTION_SIZE,
  kString = HLOCHECK_OPTION_STRING,
  kInts = HLOCHECK_OPTION_INTS,
  kStrings = HLOCHECK_OPTION_STRINGS,
  kTables = HLOCHECK_OPTION_TABLES,
};

// A key that each table of a kTables option may have.
struct FieldSpec {
  std::string_view name;
  OptionType type;
  std::string_view summary;
};

struct OptionSpec {
  std::string_view name;
  OptionType type;
  std::string_view summary;
  std::optional<int64_t> default_integer = {};
  std::optional<std::string_view> default_string = {};
  std::initializer_list<FieldSpec> fields = {};
};

class Option {
 public:
  [[gnu::cold]] explicit Option(const OptionSpec& spec) {
    for (const FieldSpec& field : spec.fields) {
      fields_.push_back(ToAbi({.name = field.name, .type = field.type, .summary = field.summary}));
    }
    std::vector<hlocheck_option>& options = detail::TheRegistry().options;
    index_ = static_cast<uint32_t>(options.size());
    options.emplace_back(ToAbi(spec)).fields = detail::ArrayOf(fields_);
  }
  Option(const Option&) = delete;
  Option& operator=(const Option&) = delete;

  uint32_t index() const { return index_; }

 private:
  static hlocheck_option ToAbi(const OptionSpec& spec) {
    return {detail::ToAbi(spec.name),
            static_cast<uint32_t>(spec.type),
            detail::ToAbi(spec.summary),
            spec.default_integer.value_or(0),
            detail::ToAbi(spec.default_string.value_or("")),
            spec.default_integer || spec.default_string ? 1U : 0U,
            {}};
  }

  std::vector<hlocheck_option> fields_;
  uint32_t index_;
};

// Whether `name` fits a pattern of the profile, in which `*` stands for any text. Nothing else is
// special, since names have brackets.
inline bool FitsPattern(std::string_view name, std::string_view pattern) {
  size_t star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  while (true) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.ends_with(pattern);
    const size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
  }
}

// An option's value, or a part of one. It is false, and reads as empty, when it is not set.
class Setting {
 public:
  explicit Setting(const hlocheck_setting* setting = nullptr) : setting_(setting) {}

  explicit operator bool() const { return setting_ != nullptr; }
  std::string_view key() const { return *this ? detail::FromAbi(setting_->key) : ""; }
  int64_t integer() const { return *this ? setting_->integer : 0; }
  bool flag() const { return integer() != 0; }
  std::string_view string() const { return *this ? detail::FromAbi(setting_->string) : ""; }

  size_t size() const { return *this ? setting_->items.count : 0; }
  Setting operator[](size_t index) const {
    return Setting(index < size() ? HLOCHECK_AT(hlocheck_setting, setting_->items, index)
                                  : nullptr);
  }
  detail::IndexIterator<Setting> begin() const { return {*this, 0}; }
  detail::IndexIterator<Setting> end() const { return {*this, size()}; }

  // The table or field of that name.
  Setting Find(std::string_view name) const {
    for (const Setting item : *this) {
      if (item.key() == name) return item;
    }
    return Setting();
  }
  // Whether a list of strings has `text`.
  bool Contains(std::string_view text) const {
    for (const Setting item : *this) {
      if (item.string() == text) return true;
    }
    return false;
  }

  // The same, but its strings are patterns.
  bool Matches(std::string_view text) const {
    for (const Setting item : *this) {
      if (FitsPattern(text, item.string())) return true;
    }
    return false;
  }

 private:
  const hlocheck_setting* setting_;
};

}  // namespace hlocheck::sdk
