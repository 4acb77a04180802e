// Which of a plugin's op checks need not see which ops. Ops that are alike go by the first of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

class VouchedOps {
 public:
  void Begin(size_t op_count) { by_first_.resize(op_count); }

  // Whether no check at all needs to see an op that is like `first`.
  bool SpareAll(OpId first) const { return by_first_[first] == kAll; }

  // Turns to an op that is like `first`, whose opcode has so many checks.
  void Turn(OpId first, size_t check_count) {
    current_ = &by_first_[first];
    if (check_count <= kMostChecks) *current_ |= static_cast<uint8_t>(kAll << check_count);
  }
  // Turns to one of those checks, and says whether it needs to see the op.
  bool TurnToCheck(size_t index) {
    bit_ = index < kMostChecks ? static_cast<uint8_t>(1U << index) : 0;
    return (*current_ & bit_) == 0;
  }
  void End() { *this = VouchedOps(); }

  // The current check, if there is one, need not see more ops like the current one.
  void Give() {
    if (bit_ == 0) return;
    *current_ |= bit_;
    has_given_ = true;
  }
  void TakeAllBack() {
    if (std::exchange(has_given_, false)) std::ranges::fill(by_first_, 0);
  }

 private:
  // Further checks of an opcode see every op, and keep the last bit clear.
  static constexpr size_t kMostChecks = 7;
  static constexpr uint8_t kAll = 0xff;

  std::vector<uint8_t> by_first_;  // A bit for each check.
  uint8_t* current_ = nullptr;
  uint8_t bit_ = 0;
  bool has_given_ = false;
};

}  // namespace hlocheck
