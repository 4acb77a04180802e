// The graph's edges, backwards.
#pragma once

#include <span>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

// For each value or computation, the ops that name it, in source order.
class Uses {
 public:
  static Uses OfValues(const Module& module) {
    return {module, module.values.size(), &Op::operands};
  }
  static Uses OfComputations(const Module& module) {
    return {module, module.computations.size(), &Op::callees};
  }

  std::span<const OpId> operator[](Id id) const {
    return {users_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }

 private:
  Uses(const Module& module, size_t count, Range Op::*list);

  std::vector<uint32_t> starts_;
  std::vector<OpId> users_;
};

}  // namespace hlocheck
