#include "core/analysis/flow/readers.h"

#include <algorithm>
#include <utility>

namespace hlocheck::flow {

// Unlike Uses, it knows which operand each is, so wide ops need no search.
void Readers::ListUses() {
  first_uses_.resize(module_.values.size(), kNone);
  uses_.reserve(module_.ops.size() * 3 / 2);
  uint32_t next = 0;
  for (auto op = static_cast<OpId>(module_.ops.size()); op-- > 0;) {
    const std::span<const ValueId> operands = module_.Ids(module_.ops[op].operands);
    for (auto operand = static_cast<uint32_t>(operands.size()); operand-- > 0; ++next)
      uses_.push_back({{op, operand}, std::exchange(first_uses_[operands[operand]], next)});
  }
}

std::span<const Reader> Readers::Of(NodeId id) {
  const Node& node = graph_[id];
  if (node.value == kNone || node.kind == HLOCHECK_NODE_RESULT) return {};
  if (const auto known = known_.find(id); known != known_.end()) return known->second;
  if (first_uses_.empty()) ListUses();
  node_ = id;
  found_.clear();
  if (node.kind == HLOCHECK_NODE_CARRY && graph_.instances[node.instance].callee == 1) {
    Add(ResultOf(graph_.instances[node.instance].parent, node.op,
                 graph_.ParameterNumber(node.value), node.leaf),
        0);
  }
  // Each leaf has one step back, so no leaf is met twice.
  for (pending_.push_back({node.instance, node.value, node.leaf}); !pending_.empty();) {
    const Leaf next = pending_.back();
    pending_.pop_back();
    if (graph_.SourceOf(next) == id) Follow(next);
  }
  return known_[id] = graph_.Keep(found_);
}

const Readers::TupleUses& Readers::UsesOfTuple(ValueId tuple) {
  const auto [found, is_new] = tuple_uses_.try_emplace(tuple);
  TupleUses& uses = found->second;
  if (!is_new) return uses;
  for (uint32_t i = first_uses_[tuple]; i != kNone; i = uses_[i].next) {
    const Op& op = module_.ops[uses_[i].op];
    if (op.opcode == opcode::kGetTupleElement &&
        graph_.RoleOf(kNone, uses_[i].op) == Role::kMember) {
      uses.by_member.emplace_back(
          AttributeView::Find(module_, op.attributes, key::kIndex).integer(), uses_[i].op);
    } else {
      uses.whole.push_back(uses_[i]);
    }
  }
  if (!std::ranges::is_sorted(uses.by_member)) std::ranges::sort(uses.by_member);
  return uses;
}

void Readers::FollowFrom(const Leaf& leaf, Use use) {
  // A region that has no instance, as a reducer has none, reads on behalf of its op.
  InstanceId instance = Descend(leaf.instance, module_.ops[use.op].computation);
  while (instance == kNone &&
         module_.computations[module_.ops[use.op].computation].owner != kNone) {
    use = {module_.computations[module_.ops[use.op].computation].owner, kNone};
    instance = Descend(leaf.instance, module_.ops[use.op].computation);
  }
  if (instance == kNone) return;
  use.operand == kNone ? AddOperation(instance, use, 0) : FollowUse(instance, use, leaf.number);
}

void Readers::Follow(const Leaf& leaf) {
  if (const TypeId type = module_.values[leaf.value].type; graph_.leaves.IsSplit(type)) {
    const TupleUses& uses = UsesOfTuple(leaf.value);
    for (const Use use : uses.whole) FollowFrom(leaf, use);
    const uint32_t member = graph_.leaves.MemberWith(type, leaf.number);
    for (auto next = std::ranges::lower_bound(uses.by_member, std::pair(member, OpId{0}));
         next != uses.by_member.end() && next->first == member; ++next) {
      FollowFrom(leaf, {next->second, 0});
    }
  } else {
    for (uint32_t i = first_uses_[leaf.value]; i != kNone; i = uses_[i].next)
      FollowFrom(leaf, uses_[i]);
  }
  const OpId root = module_.computations[graph_.instances[leaf.instance].computation].root;
  if (root != kNone && root == module_.values[leaf.value].op && module_.dialect == Dialect::kHlo) {
    FollowResult(leaf.instance, 0, leaf.number);
  }
}

InstanceId Readers::Descend(InstanceId instance, ComputationId computation) const {
  if (graph_.instances[instance].computation == computation) return instance;
  const OpId owner = module_.computations[computation].owner;
  const InstanceId outer =
      owner != kNone ? Descend(instance, module_.ops[owner].computation) : kNone;
  if (outer == kNone) return kNone;
  const std::span<const Id> callees = module_.Ids(module_.ops[owner].callees);
  return graph_.instances.Enter(outer, owner,
                                std::ranges::find(callees, computation) - callees.begin());
}

Leaf Readers::ResultOf(InstanceId instance, OpId op, uint32_t index, uint32_t leaf) const {
  const Range results = module_.ops[op].results;
  return {instance, index < results.count ? results.first + index : kNone, leaf};
}

void Readers::Add(const Leaf& reader, uint32_t input) {
  const NodeId node = graph_.SourceOf(reader);
  if (graph_.Input(node, input) == node_) found_.push_back({node, input});
}

void Readers::AddOperation(InstanceId instance, Use use, uint32_t leaf) {
  const NodeId node = graph_.NodeOfOp(instance, use.op);
  uint32_t input = use.operand;
  if (input != kNone &&
      (input != 0 ? graph_.Inputs(node).size() != module_.ops[use.op].operands.count : leaf != 0)) {
    input = leaf;
    for (uint32_t i = 0; i < use.operand; ++i) {
      input += graph_.leaves.Count(module_.values[graph_.Operand(use.op, i)].type);
    }
  }
  found_.push_back({node, input});
}

void Readers::AddCarries(InstanceId instance, OpId loop, uint32_t index, uint32_t leaf,
                         uint32_t input) {
  const bool is_invariant = graph_.IsInvariant(instance, loop, index, leaf);
  if (is_invariant && input == 1) return;
  if (is_invariant) pending_.push_back(ResultOf(instance, loop, index, leaf));
  for (const uint32_t callee : {0, 1}) {
    const InstanceId inner = graph_.instances.Enter(instance, loop, callee);
    if (inner == kNone) continue;
    const Leaf parameter{inner, graph_.Parameter(inner, index), leaf};
    is_invariant ? pending_.push_back(parameter) : Add(parameter, input);
  }
}

void Readers::FollowUse(InstanceId instance, Use use, uint32_t leaf) {
  const Op& op = module_.ops[use.op];
  if (op.opcode == opcode::kReturn) return FollowResult(instance, use.operand, leaf);
  const auto parameter = [&](uint32_t callee, uint32_t index) -> Leaf {
    const InstanceId inner = graph_.instances.Enter(instance, use.op, callee);
    return {inner, inner != kNone ? graph_.Parameter(inner, index) : kNone, leaf};
  };
  switch (graph_.RoleOf(instance, use.op)) {
    case Role::kForward:
      return pending_.push_back(ResultOf(instance, use.op, use.operand, leaf));
    case Role::kTuple:
      return pending_.push_back(ResultOf(
          instance, use.op, 0,
          leaf + graph_.leaves.FirstOfMember(module_.values[op.results.first].type, use.operand)));
    case Role::kMember: {
      const TypeId tuple = module_.values[graph_.Operand(use.op, 0)].type;
      const uint32_t member = graph_.leaves.MemberWith(tuple, leaf);
      return pending_.push_back(
          ResultOf(instance, use.op, 0, leaf - graph_.leaves.FirstOfMember(tuple, member)));
    }
    case Role::kCall:
      return pending_.push_back(parameter(0, use.operand));
    case Role::kLoop:
      return AddCarries(instance, use.op, use.operand, leaf, 0);
    case Role::kBranch:
      if (use.operand != 0) return pending_.push_back(parameter(use.operand - 1, 0));
      return AddOperation(instance, use, leaf);
    case Role::kManual:
      return Add(parameter(0, use.operand), 0);
    case Role::kToLocal:
    case Role::kToGlobal:
      return Add(op.results.count > 1 ? ResultOf(instance, use.op, use.operand, 0)
                                      : ResultOf(instance, use.op, 0, use.operand),
                 0);
    default:
      // The body of an asynchronous op reads its operands too.
      if (op.callees.count != 0) pending_.push_back(parameter(0, use.operand));
      return AddOperation(instance, use, leaf);
  }
}

void Readers::FollowResult(InstanceId id, uint32_t index, uint32_t leaf) {
  const Instance& instance = graph_.instances[id];
  if (instance.kind == HLOCHECK_INSTANCE_ROOT) {
    if (graph_.Result(id, index) != kNone)
      found_.push_back({graph_.NodeOfResult(id, index, leaf), 0});
    return;
  }
  const Leaf outside = ResultOf(instance.parent, instance.op, index, leaf);
  const Role role = graph_.RoleOf(instance.parent, instance.op);
  if (role == Role::kCompute || instance.kind == HLOCHECK_INSTANCE_CONDITION) {
    return AddOperation(instance.parent, {instance.op, kNone}, 0);
  }
  if (role == Role::kCall) return pending_.push_back(outside);
  if (role == Role::kLoop) return AddCarries(instance.parent, instance.op, index, leaf, 1);
  Add(outside, role == Role::kBranch ? 1 + instance.callee : 0);
}

}  // namespace hlocheck::flow
