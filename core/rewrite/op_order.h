// What ties an op to its place, beside the values that it reads and makes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

class OpOrder {
 public:
  explicit OpOrder(const Module& module);

  // These two count whatever the op calls.
  bool MayHaveEffect(OpId op) const { return ties_[op] == Tie::kEffect; }
  // It may have an effect, or is a collective, so it must not pass another such op.
  bool IsOrdered(OpId op) const { return ties_[op] != Tie::kNothing; }
  bool HasControlEdge(OpId op) const { return has_control_edge_[op]; }
  // A computation's ordered ops, in source order.
  std::span<const OpId> OrderedOps(ComputationId id) const { return ordered_ops_[id]; }

 private:
  enum class Tie : uint8_t { kNothing, kCollective, kEffect };

  static Tie OwnTie(const Module& module, const Op& op);
  void TieCallers(const Module& module);

  std::vector<Tie> ties_;
  std::vector<bool> has_control_edge_;
  std::vector<std::vector<OpId>> ordered_ops_;
};

}  // namespace hlocheck
