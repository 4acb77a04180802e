// What each name stands for. Most names in a large file are numbers, which need no hashing.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/hlo/spelling_table.h"
#include "core/stablehlo/text/scanner.h"

namespace hlocheck::stablehlo {

template <class Meaning>
class NameTable {
 public:
  // Numbered names start with `prefix`, as `loc12` does with `loc`.
  NameTable(std::string_view input, std::string_view prefix)
      : input_(input), prefix_(prefix), table_(input, spellings_) {}

  // A name that is new has the default meaning. The reference lasts until the next call.
  Meaning& operator[](Span name) {
    if (const size_t number = NumberOf(name); number != kNoNumber) {
      if (number >= numbered_.size()) numbered_.resize(number + number / 2 + 64);
      return numbered_[number];
    }
    spellings_.push_back(name);
    const Id id = table_.FindOrAdd(static_cast<Id>(spellings_.size() - 1));
    if (id == named_.size()) return named_.emplace_back();
    spellings_.pop_back();
    return named_[id];
  }

  const std::vector<Span>& unnumbered_names() const { return spellings_; }

 private:
  static constexpr size_t kNoNumber = SIZE_MAX;

  size_t NumberOf(Span name) const {
    const char* at = input_.data() + name.begin;
    const char* end = at + name.size();
    for (const char letter : prefix_) {
      if (*at++ != letter) return kNoNumber;
    }
    if (at >= end || end - at > 8 || (*at == '0' && end - at > 1)) return kNoNumber;
    size_t number = 0;
    for (; at < end; ++at) {
      if (!Is(*at, kDigit)) return kNoNumber;
      number = 10 * number + static_cast<size_t>(*at - '0');
    }
    // So that the table is never much larger than the file.
    return number <= input_.size() / 32 ? number : kNoNumber;
  }

  std::string_view input_;
  std::string_view prefix_;
  std::vector<Meaning> numbered_;
  std::vector<Meaning> named_;
  std::vector<Span> spellings_;
  hlo::SpellingTable table_;
};

}  // namespace hlocheck::stablehlo
