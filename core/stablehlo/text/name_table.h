// What each name stands for. Most names in a large file are numbers, which need no hashing.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/hlo/spelling_table.h"
#include "core/stablehlo/text/scanner.h"

namespace hlocheck::stablehlo {

inline constexpr std::string_view kNoPrefix;
inline constexpr std::string_view kLocationPrefix = "loc";

// Numbered names start with `kPrefix`, as `loc12` does with `loc`.
template <class Meaning, const std::string_view& kPrefix>
class NameTable {
 public:
  explicit NameTable(std::string_view input) : input_(input), table_(input, spellings_) {}

  // A name that is new has the default meaning. The reference lasts until the next call.
  [[gnu::always_inline]] Meaning& operator[](Span name) {
    const size_t number = NumberOf(name);
    return number < numbered_.size() ? numbered_[number] : FindOrAdd(name, number);
  }

  const std::vector<Span>& unnumbered_names() const { return spellings_; }

 private:
  static constexpr size_t kNoNumber = SIZE_MAX;

  // Reads up to eight digits at once. The input's padding lets the load run past the name.
  size_t NumberOf(Span name) const {
    const char* at = input_.data() + name.begin;
    if (std::string_view(at, kPrefix.size()) != kPrefix) return kNoNumber;
    at += kPrefix.size();
    const size_t size = name.size() - kPrefix.size();
    if (size - 1 >= 8 || (*at == '0' && size > 1)) return kNoNumber;
    uint64_t digits = 0;
    std::memcpy(&digits, at, sizeof digits);
    digits = (digits ^ 0x3030303030303030U) << 8 * (8 - size);
    if (((digits + 0x0606060606060606U) | digits) & 0xf0f0f0f0f0f0f0f0U) return kNoNumber;
    digits = (digits * 10 + (digits >> 8U)) & 0x00ff00ff00ff00ffU;
    digits = (digits * 100 + (digits >> 16U)) & 0x0000ffff0000ffffU;
    return static_cast<uint32_t>(digits * 10000 + (digits >> 32U));
  }

  Meaning& FindOrAdd(Span name, size_t number) {
    // The table of numbers is never much larger than the file.
    if (const size_t limit = input_.size() / 32; number < limit) {
      numbered_.resize(std::min(number + number / 2 + 64, limit));
      return numbered_[number];
    }
    spellings_.push_back(name);
    const Id id = table_.FindOrAdd(static_cast<Id>(spellings_.size() - 1));
    if (id == named_.size()) return named_.emplace_back();
    spellings_.pop_back();
    return named_[id];
  }

  std::string_view input_;

  std::vector<Meaning> numbered_;
  std::vector<Meaning> named_;
  std::vector<Span> spellings_;
  hlo::SpellingTable table_;
};

}  // namespace hlocheck::stablehlo
