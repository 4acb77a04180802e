// The parts that an op may have, which its mask lists.
#pragma once

#include "core/formats/mlir/bytecode/cursor.h"

namespace hlocheck::bytecode {

enum OpPart : uint8_t {
  kHasAttributes = 1U << 0U,
  kHasResults = 1U << 1U,
  kHasOperands = 1U << 2U,
  kHasSuccessors = 1U << 3U,
  kHasRegions = 1U << 4U,
  kHasUseListOrders = 1U << 5U,
  kHasProperties = 1U << 6U,
};

// The order of each value's uses, which means nothing to a check.
inline void SkipUseListOrders(Cursor& in, size_t value_count) {
  for (uint32_t left = value_count > 1 ? in.Count() : 1; left > 0; --left) {
    if (value_count > 1) in.Varint();
    for (uint64_t uses = in.VarintAndFlag().value; uses > 0; --uses) in.Varint();
  }
}

}  // namespace hlocheck::bytecode
