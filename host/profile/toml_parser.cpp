// toml++ asserts on some malformed input that it goes on to reject properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 16
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "core/ir/limits.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/profile/toml_value.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// toml++ recurses on each part of a dotted key, and has no limit of its own for that.
void RefuseEndlessKeys(std::string_view text, const std::string& source) {
  constexpr ptrdiff_t kMostDotsOnLine = 512;
  size_t number = 0;
  for (const std::string_view line : Split(text, '\n')) {
    ++number;
    if (std::ranges::count(line, '.') <= kMostDotsOnLine) continue;
    throw Error(Format("{}:{}: a line can have at most {} dots", source, number, kMostDotsOnLine));
  }
}

class TomlConverter {
 public:
  TomlConverter(const std::string& source, bool has_lines)
      : source_(source), has_lines_(has_lines) {}

  std::string Origin(const toml::source_region& region) const {
    return has_lines_ ? Format("{}:{}", source_, region.begin.line) : source_;
  }

  TomlValue Convert(const toml::node& node, uint32_t depth) const {
    TomlValue value;
    value.origin = Origin(node.source());
    if (depth > kMaxAttributeDepth) value.Reject("this is nested too deeply");
    if (const auto* flag = node.as_boolean()) {
      value.kind = TomlValue::Kind::kBool;
      value.integer = flag->get() ? 1 : 0;
    } else if (const auto* integer = node.as_integer()) {
      value.kind = TomlValue::Kind::kInteger;
      value.integer = integer->get();
    } else if (const auto* string = node.as_string()) {
      value.kind = TomlValue::Kind::kString;
      value.string = string->get();
    } else if (const auto* list = node.as_array()) {
      value.kind = TomlValue::Kind::kList;
      for (const toml::node& item : *list) value.items.push_back(Convert(item, depth + 1));
    } else if (const auto* table = node.as_table()) {
      value.kind = TomlValue::Kind::kTable;
      for (const auto& [key, item] : InTextOrder(*table)) {
        value.items.push_back(Convert(*item, depth + 1));
        value.items.back().key = key->str();
        value.items.back().origin = Origin(key->source());
      }
    } else {
      value.string = node.is_floating_point() ? "a fraction" : "a date or time";
    }
    return value;
  }

 private:
  using Member = std::pair<const toml::key*, const toml::node*>;

  static std::vector<Member> InTextOrder(const toml::table& table) {
    std::vector<Member> members;
    for (const auto& [key, item] : table) members.emplace_back(&key, &item);
    std::ranges::sort(members, [](const Member& a, const Member& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    return members;
  }

  const std::string& source_;
  bool has_lines_;
};

}  // namespace

TomlValue ParseToml(std::string_view text, const std::string& source, bool has_lines) {
  RefuseEndlessKeys(text, source);
  const TomlConverter converter(source, has_lines);
  try {
    return converter.Convert(toml::parse(text), 0);
  } catch (const toml::parse_error& error) {
    throw Error(
        Format("{}: not valid TOML: {}", converter.Origin(error.source()), error.description()));
  }
}

}  // namespace hlocheck
