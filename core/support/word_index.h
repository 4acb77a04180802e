// Finds a row of a constant table by name. It is built at compile time, to cost nothing at
// start-up.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace hlocheck {

template <class Row, size_t kRows>
class WordIndex {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Rows with an empty name are left out.
  constexpr WordIndex(const std::array<Row, kRows>& rows, std::string_view Row::*name)
      : rows_(rows), name_(name) {
    for (size_t row = 0; row < kRows; ++row) {
      if ((rows[row].*name).empty()) continue;
      size_t slot = FirstSlot(rows[row].*name);
      while (slots_[slot] != 0) slot = (slot + 1) % kSlots;
      slots_[slot] = static_cast<uint16_t>(row + 1);
    }
  }

  constexpr uint32_t Find(std::string_view word) const {
    if (word.empty()) return kAbsent;
    for (size_t slot = FirstSlot(word); slots_[slot] != 0; slot = (slot + 1) % kSlots) {
      const uint32_t row = slots_[slot] - 1U;
      if (rows_[row].*name_ == word) return row;
    }
    return kAbsent;
  }

 private:
  static constexpr size_t kSlots = std::bit_ceil(4 * kRows);

  // Three letters and the length tell these short words apart well enough.
  static constexpr size_t FirstSlot(std::string_view word) {
    const auto letter = [word](size_t at) { return uint32_t{static_cast<uint8_t>(word[at])}; };
    const uint32_t mixed = letter(0) | letter(word.size() / 2) << 8U |
                           letter(word.size() - 1) << 16U |
                           static_cast<uint32_t>(word.size()) << 24U;
    return (mixed * 0x9e3779b1U >> 16U) % kSlots;
  }

  const std::array<Row, kRows>& rows_;
  std::string_view Row::*name_;
  std::array<uint16_t, kSlots> slots_{};
};

}  // namespace hlocheck
