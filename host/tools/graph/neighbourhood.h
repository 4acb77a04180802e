// The part of a module's graph that is near one op.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>

#include "core/ir/module.h"
#include "core/ir/uses.h"

namespace hlocheck {

// An op's id, or for a value that no op defines, its id plus the number of ops.
using NodeId = uint64_t;

enum class EdgeKind : uint8_t {
  kOperand,
  kControl,
  kCall,  // From an operand to the callee's parameter, or from the callee's root to its caller.
  kLeak,  // Into a computation that cannot see the value or the op.
};

class Neighbourhood {
 public:
  // Goes `depth` edges from `centre`, in either direction and through calls. Of a node's many
  // neighbours it takes only some, those with findings first.
  Neighbourhood(const Module& module, OpId centre, unsigned depth, const std::set<OpId>& flagged);

  bool IsOp(NodeId node) const { return node < module_.ops.size(); }
  Range ValuesOf(NodeId node) const;
  ComputationId ComputationOf(NodeId node) const;
  // A shown op that calls `computation`, or else any; kNone if there is none.
  OpId CallerOf(ComputationId computation) const;

  const OpId centre;
  std::map<NodeId, size_t> nodes;  // Each with the number of its operands and users not shown.
  std::set<std::tuple<NodeId, NodeId, EdgeKind>> edges;

 private:
  NodeId NodeOf(ValueId value) const;
  std::span<const int64_t> ControlPredecessors(OpId op) const;
  std::vector<NodeId> DataNeighbours(NodeId node) const;
  std::vector<NodeId> Neighbours(NodeId node);
  void AddEdgesInto(OpId id);

  const Module& module_;
  const Uses users_;
  const Uses callers_;
  std::set<ComputationId> entered_;  // From a caller, so the way out is already shown.
};

}  // namespace hlocheck
