#include "core/support/nearest.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <string>
#include <utility>

namespace hlocheck {
namespace {

// Comparing two words is quadratic, and no name that people type is longer than this.
constexpr size_t kLongestWord = 100;

// Or `bound`, if it is no less. `word` is no longer than kLongestWord.
size_t EditDistance(std::string_view word, std::string_view other, size_t bound) {
  if (word.size() >= other.size() + bound || other.size() >= word.size() + bound) return bound;
  const size_t shared = std::ranges::mismatch(word, other).in1 - word.begin();
  word.remove_prefix(shared);
  other.remove_prefix(shared);
  std::array<size_t, kLongestWord + 1> cells;
  const std::span<size_t> row = std::span(cells).first(word.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : other) {
    size_t diagonal = row[0]++;
    size_t least = row[0];
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == word[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min(replaced, std::min(row[j], row[j - 1]) + 1));
      least = std::min(least, row[j]);
    }
    if (least >= bound) return bound;
  }
  return std::min(row.back(), bound);
}

}  // namespace

std::string_view Nearest(std::string_view word, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  if (word.size() > kLongestWord) return nearest;
  size_t least = std::max<size_t>(2, word.size() / 3) + 1;
  for (const std::string_view candidate : candidates) {
    const size_t distance = EditDistance(word, candidate, least);
    if (distance < least && distance < std::max(word.size(), candidate.size())) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

bool IsSlipFor(std::string_view word, std::string_view meant) {
  constexpr size_t kLongWord = 9;
  if (word == meant || meant.empty() || word.size() > kLongestWord) return false;
  const auto lowered = [](std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
  };
  const std::string a = lowered(word);
  const std::string b = lowered(meant);
  const size_t distance = EditDistance(a, b, 3);
  return distance < 2 ||
         (distance == 2 && (b.size() >= kLongWord || std::ranges::is_permutation(a, b)));
}

}  // namespace hlocheck
