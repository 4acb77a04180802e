#include "host/tools/graph/neighbourhood.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/ir/vocabulary.h"

namespace hlocheck {
namespace {

// Beyond these, a picture helps nobody.
constexpr size_t kMostNodes = 200;
constexpr size_t kMostTakenFromCentre = 32;
constexpr size_t kMostTakenFromOthers = 8;

bool CanSeeInto(const Module& module, ComputationId reader, ComputationId read) {
  while (reader != read && module.computations[reader].owner != kNone) {
    reader = module.computations[reader].parent;
  }
  return reader == read;
}

}  // namespace

Neighbourhood::Neighbourhood(const Module& module, OpId centre, unsigned depth,
                             const std::set<OpId>& flagged)
    : centre(centre),
      nodes{{centre, 0}},
      module_(module),
      users_(Uses::OfValues(module)),
      callers_(Uses::OfComputations(module)) {
  std::deque<std::pair<NodeId, unsigned>> pending{{centre, 0}};
  for (; !pending.empty() && pending.front().second < depth; pending.pop_front()) {
    const auto [node, distance] = pending.front();
    std::vector<NodeId> near = Neighbours(node);
    std::stable_partition(near.begin(), near.end(),
                          [&](NodeId other) { return IsOp(other) && flagged.contains(other); });
    const size_t most = std::min(
        kMostNodes, nodes.size() + (distance == 0 ? kMostTakenFromCentre : kMostTakenFromOthers));
    for (const NodeId other : near) {
      if (nodes.size() < most && nodes.emplace(other, 0).second) {
        pending.emplace_back(other, distance + 1);
      }
    }
  }
  for (auto& [node, hidden] : nodes) {
    std::set<NodeId> left_out;
    for (const NodeId other : DataNeighbours(node)) {
      if (!nodes.contains(other)) left_out.insert(other);
    }
    hidden = left_out.size();
    if (IsOp(node)) AddEdgesInto(node);
  }
}

ComputationId Neighbourhood::ComputationOf(NodeId node) const {
  return IsOp(node) ? module_.ops[node].computation
                    : module_.values[ValuesOf(node).first].computation;
}

OpId Neighbourhood::CallerOf(ComputationId computation) const {
  const std::span<const OpId> callers = callers_[computation];
  const auto shown = std::ranges::find_if(callers, [&](OpId op) { return nodes.contains(op); });
  return shown != callers.end() ? *shown : callers.empty() ? kNone : callers.front();
}

NodeId Neighbourhood::NodeOf(ValueId value) const {
  const OpId op = module_.values[value].op;
  return op != kNone ? op : module_.ops.size() + value;
}

Range Neighbourhood::ValuesOf(NodeId node) const {
  if (IsOp(node)) return module_.ops[node].results;
  return {static_cast<ValueId>(node - module_.ops.size()), 1};
}

std::span<const int64_t> Neighbourhood::ControlPredecessors(OpId op) const {
  const Attribute* list =
      module_.FindAttribute(module_.ops[op].attributes, key::kControlPredecessors);
  if (list == nullptr || list->kind != AttributeKind::kInts) return {};
  return module_.Ints(list->items);
}

std::vector<NodeId> Neighbourhood::DataNeighbours(NodeId node) const {
  std::vector<NodeId> near;
  for (const ValueId operand : module_.Ids(IsOp(node) ? module_.ops[node].operands : Range{})) {
    near.push_back(NodeOf(operand));
  }
  const Range values = ValuesOf(node);
  for (ValueId value = values.first; value < values.first + values.count; ++value) {
    near.insert(near.end(), users_[value].begin(), users_[value].end());
  }
  return near;
}

std::vector<NodeId> Neighbourhood::Neighbours(NodeId node) {
  std::vector<NodeId> near;
  const ComputationId inside = ComputationOf(node);
  const bool is_on_boundary = !IsOp(node) || module_.ops[node].opcode == opcode::kParameter ||
                              module_.computations[inside].root == node;
  if ((is_on_boundary || node == centre) && !entered_.contains(inside)) {
    if (const OpId caller = CallerOf(inside); caller != kNone) near.push_back(caller);
  }
  if (IsOp(node)) {
    for (const ComputationId callee : module_.Ids(module_.ops[node].callees)) {
      entered_.insert(callee);
      if (const OpId root = module_.computations[callee].root; root != kNone) near.push_back(root);
    }
    for (const int64_t earlier : ControlPredecessors(node)) {
      if (IsOp(earlier)) near.push_back(earlier);
    }
  }
  const std::vector<NodeId> data = DataNeighbours(node);
  near.insert(near.end(), data.begin(), data.end());
  return near;
}

void Neighbourhood::AddEdgesInto(OpId id) {
  const Op& op = module_.ops[id];
  const auto add = [&](NodeId from, NodeId to, EdgeKind kind) {
    if (!nodes.contains(from) || !nodes.contains(to)) return;
    const bool leaks = kind != EdgeKind::kCall && (op.flags & HLOCHECK_OP_READS_FOREIGN) != 0 &&
                       !CanSeeInto(module_, op.computation, ComputationOf(from));
    edges.emplace(from, to, leaks ? EdgeKind::kLeak : kind);
  };
  const std::span<const ValueId> operands = module_.Ids(op.operands);
  for (const ValueId operand : operands) add(NodeOf(operand), id, EdgeKind::kOperand);
  for (const int64_t earlier : ControlPredecessors(id)) add(earlier, id, EdgeKind::kControl);

  const bool passes_operands =
      op.opcode == opcode::kCall || op.opcode == opcode::kFusion || op.opcode == opcode::kComposite;
  for (const ComputationId callee : module_.Ids(op.callees)) {
    const Computation& body = module_.computations[callee];
    if (body.root != kNone) add(body.root, id, EdgeKind::kCall);
    const std::span<const ValueId> parameters = module_.Ids(body.parameters);
    for (size_t i = 0; passes_operands && i < std::min(operands.size(), parameters.size()); ++i) {
      add(NodeOf(operands[i]), NodeOf(parameters[i]), EdgeKind::kCall);
    }
  }
}

}  // namespace hlocheck
