// What each name stands for. Most names in a large file are numbers, which need no hashing.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/formats/mlir/text/scanner.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::stablehlo {

// What MLIR's printers put before a number to make a name.
inline constexpr std::array<std::string_view, 4> kValuePrefixes{"", "cst_", "arg", "c_"};
inline constexpr std::array<std::string_view, 1> kAliasPrefixes{"loc"};

template <class Meaning, const auto& kPrefixes>
class NameTable {
 public:
  explicit NameTable(std::string_view input) : input_(input), table_(input, spellings_) {}

  // A name that is new has the default meaning. The reference lasts until the next call.
  [[gnu::always_inline]] Meaning& operator[](Span name) {
    const char* at = input_.data() + name.begin;
#pragma GCC unroll 4
    for (size_t kind = 0; kind < kPrefixes.size(); ++kind) {
      const std::string_view prefix = kPrefixes[kind];
      if (!prefix.empty() && std::memcmp(at, prefix.data(), prefix.size()) != 0) continue;
      const size_t number = NumberAt(at + prefix.size(), name.size() - prefix.size());
      if (number < numbered_[kind].size()) return numbered_[kind][number];
      // A table of numbers is never much larger than the file.
      if (number < input_.size() / kBytesPerNumber) return Extend(numbered_[kind], number);
    }
    return FindOrAdd(name);
  }

  const std::vector<Span>& unnumbered_names() const { return spellings_; }

 private:
  static constexpr size_t kNoNumber = SIZE_MAX;
  static constexpr size_t kBytesPerNumber = 32;

  // Reads up to eight digits at once. The input's padding lets the load run past the name.
  [[gnu::always_inline]] static size_t NumberAt(const char* at, size_t size) {
    if (size - 1 >= 8 || (*at == '0' && size > 1)) return kNoNumber;
    uint64_t digits = 0;
    std::memcpy(&digits, at, sizeof digits);
    digits = (digits ^ 0x3030303030303030U) << 8 * (8 - size);
    if (((digits + 0x0606060606060606U) | digits) & 0xf0f0f0f0f0f0f0f0U) return kNoNumber;
    digits = (digits * 10 + (digits >> 8U)) & 0x00ff00ff00ff00ffU;
    digits = (digits * 100 + (digits >> 16U)) & 0x0000ffff0000ffffU;
    return static_cast<uint32_t>(digits * 10000 + (digits >> 32U));
  }

  [[gnu::noinline]] Meaning& Extend(std::vector<Meaning>& numbered, size_t number) {
    numbered.resize(std::min(number + number / 2 + 64, input_.size() / kBytesPerNumber));
    return numbered[number];
  }

  [[gnu::noinline]] Meaning& FindOrAdd(Span name) {
    spellings_.push_back(name);
    const Id id = table_.FindOrAdd(static_cast<Id>(spellings_.size() - 1));
    if (id == named_.size()) return named_.emplace_back();
    spellings_.pop_back();
    return named_[id];
  }

  std::string_view input_;
  std::array<std::vector<Meaning>, kPrefixes.size()> numbered_;
  std::vector<Meaning> named_;
  std::vector<Span> spellings_;
  SpellingTable table_;
};

}  // namespace hlocheck::stablehlo
