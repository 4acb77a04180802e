// Which ops do more than compute their results.
#pragma once

#include "graph.h"

namespace hlocheck::sdk {

// XLA's answer for an HLO op, leaving aside the computations that it calls.
inline bool HasOwnEffect(Op op) {
  if (op.opcode().has_effect()) return true;
  if (op.is("custom-call"_op)) return op.flag("custom_call_has_side_effect"_key);
  if (!op.opcode().is_collective() || op.is("ragged-all-to-all"_op)) return false;
  if (!op.is("all-gather"_op, "all-reduce"_op, "all-to-all"_op, "collective-permute"_op,
             "reduce-scatter"_op)) {
    return true;
  }
  // A channel ties the op to one in another program, unless all partitions run this program.
  const bool is_partitioned = op.module().attribute("num_partitions"_key).integer(1) != 1;
  return op.flag("constrain_layout"_key) || (op.attribute("channel_id"_key) && !is_partitioned);
}

}  // namespace hlocheck::sdk
