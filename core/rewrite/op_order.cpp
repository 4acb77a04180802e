#include "core/rewrite/op_order.h"

#include <algorithm>

#include "core/ir/effects.h"
#include "core/ir/uses.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {

OpOrder::OpOrder(const Module& module)
    : has_control_edge_(module.ops.size()), ordered_ops_(module.computations.size()) {
  for (OpId id = 0; id < module.ops.size(); ++id) {
    ties_.push_back(OwnTie(module, module.ops[id]));
    const Attribute* edges =
        module.FindAttribute(module.ops[id].attributes, key::kControlPredecessors);
    for (const int64_t predecessor : module.Ints(edges != nullptr ? edges->items : Range{})) {
      has_control_edge_[id] = true;
      if (static_cast<uint64_t>(predecessor) < module.ops.size()) {
        has_control_edge_[predecessor] = true;
      }
    }
  }
  TieCallers(module);
  for (OpId id = 0; id < module.ops.size(); ++id) {
    if (IsOrdered(id)) ordered_ops_[module.ops[id].computation].push_back(id);
  }
}

OpOrder::Tie OpOrder::OwnTie(const Module& module, const Op& op) {
  if (HasOwnEffect(module, op)) return Tie::kEffect;
  const bool is_collective = (Opcodes()[op.opcode].traits & HLOCHECK_TRAIT_COLLECTIVE) != 0;
  return is_collective ? Tie::kCollective : Tie::kNothing;
}

void OpOrder::TieCallers(const Module& module) {
  std::vector<Tie> of_computations(module.computations.size());
  std::vector<ComputationId> raised;
  const auto raise = [&](ComputationId id, Tie tie) {
    if (tie <= of_computations[id]) return;
    of_computations[id] = tie;
    raised.push_back(id);
  };
  for (OpId id = 0; id < module.ops.size(); ++id) raise(module.ops[id].computation, ties_[id]);
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    // A function that is only declared may do anything.
    const Computation& computation = module.computations[id];
    if (computation.blocks.count == 0 && computation.owner == kNone) raise(id, Tie::kEffect);
  }
  const Uses callers = Uses::OfComputations(module);
  while (!raised.empty()) {
    const ComputationId callee = raised.back();
    raised.pop_back();
    for (const OpId caller : callers[callee]) {
      ties_[caller] = std::max(ties_[caller], of_computations[callee]);
      raise(module.ops[caller].computation, ties_[caller]);
    }
  }
}

}  // namespace hlocheck
