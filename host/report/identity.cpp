#include "host/report/identity.h"

#include <algorithm>
#include <cctype>
#include <unordered_map>

namespace hlocheck {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

bool IsAlphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

bool IsInName(char c) { return IsAlphanumeric(c) || c == '_' || c == '.' || c == '-' || c == '#'; }

bool IsNumeral(std::string_view word) {
  return !word.empty() && word.find_first_not_of(kDecimalDigits) == std::string_view::npos;
}

}  // namespace

std::string UnnumberedName(std::string_view name) {
  std::string kept;
  // Each piece but the first starts with its separator.
  for (size_t begin = 0, end = 0; begin < name.size(); begin = end) {
    end = std::min(name.find_first_of("._#", begin + 1), name.size());
    const std::string_view piece = name.substr(begin, end - begin);
    if (begin == 0 && piece.starts_with("arg") && IsNumeral(piece.substr(3))) {
      kept = "arg";
    } else if (!IsNumeral(piece.substr(begin == 0 ? 0 : 1)) && piece != ".clone") {
      kept += piece;
    }
  }
  return kept;
}

std::string UnnumberedMessage(std::string_view message) {
  std::string kept;
  for (size_t begin = 0, end = 0; begin < message.size(); begin = end) {
    end = begin + 1;
    if (!IsInName(message[begin])) {
      kept += message[begin];
      continue;
    }
    while (end < message.size() && IsInName(message[end])) ++end;
    const std::string_view word = message.substr(begin, end - begin);
    // A number is a size or an index, unless it is written as the name of a value.
    const char opener = begin > 0 ? message[begin - 1] : ' ';
    const bool is_name = std::isdigit(static_cast<unsigned char>(word.front())) == 0 ||
                         opener == '%' || (opener == '`' && message.substr(end).starts_with('`'));
    kept += is_name ? UnnumberedName(word) : std::string(word);
  }
  return kept;
}

std::vector<size_t> PairFindings(std::span<const Identity> known, std::span<const Identity> found) {
  std::vector<size_t> pairs(found.size(), kUnpaired);
  std::vector<bool> is_taken(known.size());
  for (const auto key : {&Identity::exact, &Identity::loose}) {
    // The earliest is last.
    std::unordered_map<std::string_view, std::vector<size_t>> free;
    for (size_t i = known.size(); i-- > 0;) {
      if (!is_taken[i]) free[known[i].*key].push_back(i);
    }
    for (size_t i = 0; i < found.size(); ++i) {
      const auto alike = pairs[i] == kUnpaired ? free.find(found[i].*key) : free.end();
      if (alike == free.end() || alike->second.empty()) continue;
      pairs[i] = alike->second.back();
      is_taken[pairs[i]] = true;
      alike->second.pop_back();
    }
  }
  return pairs;
}

}  // namespace hlocheck
