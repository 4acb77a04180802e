// Which of a plugin's op checks need not see which ops. An op's kind is its precedent, or itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

class Vouchers {
 public:
  void Begin(size_t op_count) { by_kind_.resize(op_count); }

  // Whether no check at all needs to see an op of this kind.
  bool SpareAll(OpId kind) const { return by_kind_[kind] == kAll; }

  // Turns to an op of `kind`, whose opcode has so many checks.
  void Turn(OpId kind, size_t check_count) {
    current_ = &by_kind_[kind];
    if (check_count <= kMostChecks) *current_ |= static_cast<uint8_t>(kAll << check_count);
  }
  // Turns to one of those checks, and says whether it needs to see the op.
  bool TurnToCheck(size_t index) {
    bit_ = index < kMostChecks ? static_cast<uint8_t>(1U << index) : 0;
    return (*current_ & bit_) == 0;
  }
  void End() { bit_ = 0; }

  // The current check, if there is one, need not see more ops of the current kind.
  void Give() {
    if (bit_ != 0) *current_ |= bit_;
  }
  void TakeAllBack() { std::ranges::fill(by_kind_, 0); }

 private:
  // Further checks of an opcode see every op, and keep the last bit clear.
  static constexpr size_t kMostChecks = 7;
  static constexpr uint8_t kAll = 0xff;

  std::vector<uint8_t> by_kind_;  // A bit for each check.
  uint8_t* current_ = nullptr;
  uint8_t bit_ = 0;
};

}  // namespace hlocheck
