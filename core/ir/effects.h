// Which ops do more than compute their results.
#pragma once

#include <algorithm>

#include "core/ir/module.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {

// Leaves aside the computations that the op calls. But for buffers, it is the SDK's HasOwnEffect on
// any op that is no collective; what a collective may be merged with or moved past is up to the
// caller.
inline bool HasOwnEffect(const Module& module, const Op& op) {
  if ((Opcodes()[op.opcode].traits & HLOCHECK_TRAIT_EFFECT) != 0) return true;
  if (op.opcode != opcode::kCustomCall) return false;
  const Attribute* mark = module.FindAttribute(op.attributes, key::kCustomCallHasSideEffect);
  if (mark != nullptr && mark->integer != 0) return true;
  // A buffer is made, read and written in place, whether or not the call is marked.
  const auto is_buffer = [&](ValueId value) {
    return module.types[module.values[value].type].kind == HLOCHECK_TYPE_BUFFER;
  };
  for (uint32_t i = 0; i < op.results.count; ++i) {
    if (is_buffer(op.results.first + i)) return true;
  }
  return std::ranges::any_of(module.Ids(op.operands), is_buffer);
}

}  // namespace hlocheck
