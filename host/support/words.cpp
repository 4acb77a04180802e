#include "host/support/words.h"

#include <array>

#include "core/support/format.h"
#include "core/support/nearest.h"

namespace hlocheck {
namespace {

constexpr size_t kMostChoicesListed = 12;
constexpr std::array<std::string_view, 4> kSeverityNames{"off", "note", "warning", "error"};

}  // namespace

std::string Suggestion(std::string_view word, std::span<const std::string_view> known) {
  if (const std::string_view nearest = Nearest(word, known); !nearest.empty()) {
    return Format("; did you mean `{}`?", nearest);
  }
  if (known.empty() || known.size() > kMostChoicesListed) return "";
  return Format("; the choices are `{}`", Join(known, "`, `"));
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string Replaced(std::string_view text, std::string_view part, std::string_view replacement) {
  std::string replaced;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    replaced.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + part.size());
  }
  return replaced.append(text);
}

std::string_view SeverityName(Severity severity) {
  return kSeverityNames[static_cast<size_t>(severity)];
}

std::optional<Severity> FindSeverity(std::string_view name) {
  for (size_t i = 0; i < kSeverityNames.size(); ++i) {
    if (kSeverityNames[i] == name) return static_cast<Severity>(i);
  }
  return std::nullopt;
}

}  // namespace hlocheck
