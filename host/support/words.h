// Small pieces of wording, and of splitting text.
#pragma once

#include <hlocheck/sdk/text.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/finding.h"

namespace hlocheck {

using sdk::Counted;

// Ends a message about an unknown `word`: "; did you mean `x`?", or else the choices if they are
// few.
std::string Suggestion(std::string_view word, std::span<const std::string_view> known);

// What follows the last `/`.
inline std::string_view FileName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Empty pieces are kept.
std::vector<std::string_view> Split(std::string_view text, char separator);

// Without spaces, tabs and carriage returns at either end.
std::string_view Trimmed(std::string_view text);

// Puts `replacement` in place of each `part`, which is not empty.
std::string Replaced(std::string_view text, std::string_view part, std::string_view replacement);

template <class Items>
std::string Join(const Items& items, std::string_view separator) {
  std::string text;
  bool is_first = true;
  for (const auto& item : items) {
    text.append(is_first ? "" : separator).append(item);
    is_first = false;
  }
  return text;
}

std::string_view SeverityName(Severity severity);
std::optional<Severity> FindSeverity(std::string_view name);

}  // namespace hlocheck
