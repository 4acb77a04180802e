#pragma once

#include <algorithm>

#include "core/ir/module.h"

namespace hlocheck {

// Generous, since memory that is never written costs nothing and a vector that moves costs much.
inline void ReserveForText(Module& module) {
  constexpr size_t kFewestBytesPerOp = 32;
  constexpr size_t kMostOps = size_t{1} << 22U;
  const size_t ops = std::min(module.input.bytes().size() / kFewestBytesPerOp, kMostOps);
  module.ops.reserve(ops);
  module.op_sources.reserve(ops);
  module.values.reserve(ops);
  module.value_names.reserve(ops);
  module.operand_spans.reserve(2 * ops);
  module.ids.reserve(4 * ops);
  module.ints.reserve(ops);
  module.attributes.reserve(ops);
  module.entries.reserve(2 * ops);
  module.computations.reserve(ops / 4);
  module.computation_sources.reserve(ops / 4);
  module.blocks.reserve(ops / 4);
}

}  // namespace hlocheck
