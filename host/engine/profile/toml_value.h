// TOML as a plain tree, so that only one file has to include toml++.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hlocheck {

struct TomlValue {
  enum class Kind { kBool, kInteger, kString, kList, kTable, kOther };

  // Throws Error with this value's origin in front.
  [[noreturn]] void Reject(std::string_view reason) const;
  // Rejects a value of another kind. `name` is its whole key.
  const TomlValue& Expect(Kind wanted, std::string_view name) const;
  // Rejects anything but a list of strings.
  const std::vector<TomlValue>& ExpectStrings(std::string_view name) const;
  // As a profile would have it.
  std::string Text() const;

  Kind kind = Kind::kOther;
  std::string key;  // Within its table.
  int64_t integer = 0;
  std::string string;
  std::vector<TomlValue> items;  // In the order of the text.
  std::string origin;            // `file:line`, or a flag.
};

// Throws Error if it is not TOML. `source` names the text in origins, with a line if `has_lines`.
TomlValue ParseToml(std::string_view text, const std::string& source, bool has_lines = true);

// A TOML string.
std::string TomlQuoted(std::string_view text);

}  // namespace hlocheck
