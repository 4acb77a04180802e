#include "core/analysis/flow/graph.h"

#include <algorithm>

namespace hlocheck::flow {
Graph::Graph(const Module& source, std::vector<bool> has_error)
    : module(source),
      instances(source, std::move(has_error)),
      leaves(source),
      local_numbers_(source.values.size()),
      value_counts_(source.computations.size()),
      first_leaves_(instances.size()),
      nodes_by_opcode_(opcode::kCount) {
  uint32_t* const counts = value_counts_.data();
  std::ranges::transform(module.values, local_numbers_.begin(), [counts](const Value& value) {
    return value.computation != kNone ? counts[value.computation]++ : 0;
  });
  AddNode(HLOCHECK_NODE_UNKNOWN, {kNone, kNone}, kNone, 0);
}

Role Graph::RoleOf(InstanceId instance, OpId id) {
  if (!instances.IsSound(id)) return Role::kUnsound;
  const Op& op = module.ops[id];
  const Role role = RoleOfOpcode(op.opcode);
  switch (role) {
    case Role::kForward:
      return role;
    case Role::kTuple: {
      const TypeId type = module.values[op.results.first].type;
      return leaves.IsSplit(type) && module.types[type].members.count == op.operands.count
                 ? role
                 : Role::kCompute;
    }
    case Role::kMember: {
      const TypeId type = module.values[Operand(id, 0)].type;
      const auto index =
          static_cast<uint64_t>(AttributeView::Find(module, op.attributes, key::kIndex).integer());
      return leaves.IsSplit(type) && index < module.types[type].members.count ? role
                                                                              : Role::kCompute;
    }
    case Role::kCompute: {
      if (op.opcode != opcode::kCustomCall) return role;
      const Attribute* target = module.FindAttribute(op.attributes, key::kCustomCallTarget);
      return target != nullptr ? RoleOfCustomCall(module.Text(target->text)) : role;
    }
    default: {
      // The last callee is the first to be left out.
      const uint32_t last = op.opcode == opcode::kComposite ? 0 : op.callees.count - 1;
      const bool is_followed = instances.Enter(instance, id, 0) != kNone &&
                               (last == 0 || instances.Enter(instance, id, last) != kNone);
      return is_followed ? role : Role::kCompute;
    }
  }
}

uint32_t Graph::ParameterNumber(ValueId value) const {
  const Value& record = module.values[value];
  if (record.op != kNone && module.ops[record.op].opcode != opcode::kParameter) return kNone;
  const Range parameters = module.computations[record.computation].parameters;
  uint64_t number = 0;
  if (record.op == kNone) {
    number = value - Item(parameters, 0);
  } else {
    number = AttributeView::Find(module, module.ops[record.op].attributes, key::kParameterNumber)
                 .integer();
  }
  return Item(parameters, number) == value ? static_cast<uint32_t>(number) : kNone;
}

[[gnu::always_inline]] inline bool Graph::Settle(Leaf& leaf) {
  if (leaf.value == kNone || leaf.instance == kNone) return false;
  const Value& value = module.values[leaf.value];
  if (instances[leaf.instance].computation != value.computation) {
    leaf.instance = instances.Enclosing(leaf.instance, value.computation);
    if (leaf.instance == kNone) return false;
  }
  return leaf.number < leaves.Count(value.type);
}

std::optional<uint32_t> Graph::StepOutOfInstance(Leaf& parameter, uint32_t number) {
  const Instance& instance = instances[parameter.instance];
  switch (instance.kind) {
    case HLOCHECK_INSTANCE_ROOT:
      return HLOCHECK_NODE_PARAMETER;
    case HLOCHECK_INSTANCE_MANUAL:
      return HLOCHECK_NODE_MANUAL_INPUT;
    case HLOCHECK_INSTANCE_BRANCH:
      number += 1 + instance.callee;
      break;
    case HLOCHECK_INSTANCE_CALL:
      break;
    default:
      if (!IsInvariant(instance.parent, instance.op, number, parameter.number))
        return HLOCHECK_NODE_CARRY;
  }
  parameter = {instance.parent, Operand(instance.op, number), parameter.number};
  return {};
}

std::optional<uint32_t> Graph::StepBack(Leaf& leaf) {
  if (const uint32_t number = ParameterNumber(leaf.value); number != kNone) {
    return StepOutOfInstance(leaf, number);
  }
  const Value& value = module.values[leaf.value];
  if (value.op == kNone) return HLOCHECK_NODE_UNKNOWN;
  const Op& op = module.ops[value.op];
  const uint32_t result = leaf.value - op.results.first;
  switch (RoleOf(leaf.instance, value.op)) {
    case Role::kLoop:
      if (!IsInvariant(leaf.instance, value.op, result, leaf.number))
        return HLOCHECK_NODE_LOOP_RESULT;
      [[fallthrough]];
    case Role::kForward:
      leaf.value = Operand(value.op, result);
      return {};
    case Role::kTuple: {
      const uint32_t member = leaves.MemberWith(value.type, leaf.number);
      leaf.value = Operand(value.op, member);
      leaf.number -= leaves.FirstOfMember(value.type, member);
      return {};
    }
    case Role::kMember:
      leaf.value = Operand(value.op, 0);
      leaf.number +=
          leaves.FirstOfMember(module.values[leaf.value].type,
                               AttributeView::Find(module, op.attributes, key::kIndex).integer());
      return {};
    case Role::kCall:
      leaf.instance = instances.Enter(leaf.instance, value.op, 0);
      leaf.value = Result(leaf.instance, result);
      return {};
    case Role::kBranch:
      return HLOCHECK_NODE_BRANCH_RESULT;
    case Role::kToLocal:
      return HLOCHECK_NODE_MANUAL_INPUT;
    case Role::kManual:
    case Role::kToGlobal:
      return HLOCHECK_NODE_MANUAL_OUTPUT;
    case Role::kCompute:
      return HLOCHECK_NODE_OP;
    default:
      return HLOCHECK_NODE_UNKNOWN;
  }
}

bool Graph::IsInvariant(InstanceId instance, OpId loop, uint32_t index, uint32_t leaf) {
  constexpr int kMostSteps = 256;
  const InstanceId body = instances.Enter(instance, loop, 1);
  if (body == kNone) return false;
  const Leaf parameter{body, Parameter(body, index), leaf};
  if (const auto known = invariants_.find(parameter); known != invariants_.end())
    return known->second;
  invariants_[parameter] = false;
  Leaf next{body, Result(body, index), leaf};
  for (int step = 0; step < kMostSteps && Settle(next); ++step) {
    if (next == parameter) return invariants_[parameter] = true;
    const bool leaves_body = instances[next.instance].depth < instances[body].depth ||
                             (next.instance == body && ParameterNumber(next.value) != kNone);
    if (leaves_body || StepBack(next)) break;
  }
  return false;
}

[[gnu::noinline]] NodeId& Graph::HashedSlotOf(Leaf leaf) {
  return other_leaves_.try_emplace(leaf, kNone).first.value();
}

[[gnu::noinline]] NodeId* Graph::AddTable(InstanceId instance) {
  const uint32_t count = value_counts_[instances[instance].computation];
  first_leaves_[instance] = Allocate<NodeId>(count);
  std::fill_n(first_leaves_[instance], count, kNone);
  return first_leaves_[instance];
}

[[gnu::always_inline]] inline NodeId& Graph::SlotOf(const Leaf& leaf) {
  if (leaf.number != 0 || leaf.value >= local_numbers_.size()) return HashedSlotOf(leaf);
  NodeId* table = first_leaves_[leaf.instance];
  return (table != nullptr ? table : AddTable(leaf.instance))[local_numbers_[leaf.value]];
}

[[gnu::always_inline]] inline NodeId Graph::AddNode(uint32_t kind, const Leaf& leaf, OpId op,
                                                    uint32_t index) {
  TypeId type = leaf.value != kNone ? module.values[leaf.value].type : kNone;
  if (type != kNone && module.types[type].kind == HLOCHECK_TYPE_TUPLE)
    type = leaves.TypeOf(type, leaf.number);
  if (size_ % kBlockNodes == 0) blocks_.push_back(Allocate<Node>(kBlockNodes));
  const Id code = kind == HLOCHECK_NODE_OP ? Id{module.ops[op].opcode} : Id{opcode::kOpaque};
  new (blocks_.back() + size_ % kBlockNodes)
      Node{{sizeof(hlocheck_node), size_, kind, leaf.instance, op, leaf.value, type, index, code},
           leaf.number,
           kNone,
           {}};
  return size_++;
}

NodeId Graph::AddSource(uint32_t kind, const Leaf& leaf) {
  const OpId op = module.values[leaf.value].op;
  if (kind == HLOCHECK_NODE_CARRY || (op == kNone && kind == HLOCHECK_NODE_MANUAL_INPUT)) {
    return AddNode(kind, leaf, instances[leaf.instance].op, leaf.number);
  }
  // HLO has one result that may be a tuple, and StableHLO has several that hardly ever are.
  return AddNode(kind, leaf, op,
                 leaf.number + (op != kNone ? leaf.value - module.ops[op].results.first : 0));
}

[[gnu::always_inline]] inline NodeId Graph::FillSlot(NodeId& slot, const Leaf& leaf) {
  // Most values are made by their own op, and need no tracing.
  const OpId op = module.values[leaf.value].op;
  if (op == kNone || !AlwaysComputes(module.ops[op].opcode) || !instances.IsSound(op))
    return Trace(leaf);
  return slot = AddNode(HLOCHECK_NODE_OP, leaf, op,
                        leaf.number + leaf.value - module.ops[op].results.first);
}

NodeId Graph::SourceOf(Leaf leaf) {
  if (!Settle(leaf)) return kUnknownNode;
  NodeId& slot = SlotOf(leaf);
  return slot != kNone ? slot : FillSlot(slot, leaf);
}

[[gnu::noinline]] NodeId Graph::Trace(Leaf leaf) {
  NodeId source = kUnknownNode;
  path_.clear();
  while (Settle(leaf)) {
    // The slot is filled for now, so that a cycle in a wrong module ends.
    NodeId& slot = SlotOf(leaf);
    if (slot != kNone) {
      source = slot;
      break;
    }
    slot = kUnknownNode;
    path_.push_back(leaf);
    if (const std::optional<uint32_t> kind = StepBack(leaf)) {
      source = AddSource(*kind, leaf);
      break;
    }
  }
  // Where the trail ends in an error, the readers still get a node of the type that they expect.
  if (source == kUnknownNode && !path_.empty())
    source = AddSource(HLOCHECK_NODE_UNKNOWN, path_.back());
  for (const Leaf& passed : path_) SlotOf(passed) = source;
  return source;
}

void Graph::ListLeaves(InstanceId instance, ValueId value, std::vector<NodeId>& sources) {
  const uint32_t count = leaves.Count(module.values[value].type);
  for (uint32_t leaf = 0; leaf < count; ++leaf)
    sources.push_back(SourceOf({instance, value, leaf}));
}

std::span<const NodeId> Graph::SourcesOf(InstanceId instance, ValueId value) {
  const auto [found, is_new] = sources_.try_emplace({instance, value});
  if (is_new) {
    listed_.clear();
    ListLeaves(instance, value, listed_);
    found.value() = Keep(listed_);
  }
  return found->second;
}

// These two kinds of node have no value of their own, so their keys lie past the values' ids.
NodeId Graph::NodeOfOp(InstanceId instance, OpId id) {
  const Op& op = module.ops[id];
  const Role role =
      AlwaysComputes(op.opcode) && instances.IsSound(id) ? Role::kCompute : RoleOf(instance, id);
  if (role == Role::kUnsound) return kUnknownNode;
  if (role == Role::kCompute && op.results.count != 0 && op.opcode != opcode::kParameter &&
      leaves.Count(module.values[op.results.first].type) != 0) {
    return SourceOf({instance, op.results.first});
  }
  NodeId& slot = SlotOf({instance, static_cast<Id>(module.values.size() + id)});
  if (slot == kNone) slot = AddNode(HLOCHECK_NODE_OP, {instance, kNone}, id, 0);
  return slot;
}

NodeId Graph::NodeOfResult(InstanceId root, uint32_t index, uint32_t leaf) {
  NodeId& slot =
      SlotOf({root, static_cast<Id>(module.values.size() + module.ops.size() + index), leaf});
  if (slot == kNone) {
    slot = AddNode(HLOCHECK_NODE_RESULT, {root, Result(root, index), leaf},
                   module.computations[instances[root].computation].root, index + leaf);
  }
  return slot;
}

std::span<const NodeId> Graph::NodesOfOpcode(uint16_t code) {
  if (const auto& known = nodes_by_opcode_[code]) return *known;
  if (first_of_opcode_.empty()) {
    first_of_opcode_.resize(opcode::kCount, kNone);
    next_of_opcode_.resize(module.ops.size());
    for (auto op = static_cast<OpId>(module.ops.size()); op-- > 0;)
      next_of_opcode_[op] = std::exchange(first_of_opcode_[module.ops[op].opcode], op);
  }
  listed_.clear();
  for (OpId op = first_of_opcode_[code]; op != kNone; op = next_of_opcode_[op]) {
    if (!instances.IsSound(op)) continue;
    for (const InstanceId instance : instances.Of(module.ops[op].computation))
      listed_.push_back(NodeOfOp(instance, op));
  }
  return nodes_by_opcode_[code].emplace(Keep(listed_));
}

void Graph::ListInputs(const Node& node, std::vector<NodeId>& inputs) {
  const auto add = [&](InstanceId instance, ValueId value) {
    inputs.push_back(SourceOf({instance, value, node.leaf}));
  };
  const auto add_result_of = [&](uint32_t callee) {
    const InstanceId inner = instances.Enter(node.instance, node.op, callee);
    add(inner,
        inner != kNone ? Result(inner, node.value - module.ops[node.op].results.first) : kNone);
  };
  switch (node.kind) {
    case HLOCHECK_NODE_OP:
      for (const ValueId operand : module.Ids(module.ops[node.op].operands))
        ListLeaves(node.instance, operand, inputs);
      return;
    case HLOCHECK_NODE_RESULT:
      return add(node.instance, node.value);
    case HLOCHECK_NODE_CARRY: {
      const InstanceId outer = instances[node.instance].parent;
      const InstanceId body = instances.Enter(outer, node.op, 1);
      add(outer, Operand(node.op, ParameterNumber(node.value)));
      return add(body, body != kNone ? Result(body, ParameterNumber(node.value)) : kNone);
    }
    case HLOCHECK_NODE_LOOP_RESULT: {
      const InstanceId body = instances.Enter(node.instance, node.op, 1);
      return add(body, Parameter(body, node.value - module.ops[node.op].results.first));
    }
    case HLOCHECK_NODE_BRANCH_RESULT:
      inputs.push_back(SourceOf({node.instance, Operand(node.op, 0)}));
      for (uint32_t i = 0; i < module.ops[node.op].callees.count; ++i) add_result_of(i);
      return;
    case HLOCHECK_NODE_MANUAL_INPUT:
    case HLOCHECK_NODE_MANUAL_OUTPUT:
      if (module.ops[node.op].opcode == opcode::kCustomCall) {
        inputs.push_back(SourceOf({node.instance, Operand(node.op, node.index)}));
      } else if (node.kind == HLOCHECK_NODE_MANUAL_INPUT) {
        add(instances[node.instance].parent, Operand(node.op, ParameterNumber(node.value)));
      } else {
        add_result_of(0);
      }
      return;
    default:
      return;
  }
}

// The usual case, kept quick: an op with a few arrays of its own computation as operands.
[[gnu::always_inline]] inline bool Graph::FindLocalInputs(Node& node) {
  NodeId* const table = node.kind == HLOCHECK_NODE_OP ? first_leaves_[node.instance] : nullptr;
  if (table == nullptr) return false;
  const Op& op = module.ops[node.op];
  if (op.operands.count > Node::kFewInputs) return false;
  NodeId* next = node.few.data();
  for (const ValueId operand : module.Ids(op.operands)) {
    const Value& value = module.values[operand];
    if (value.computation != op.computation || module.types[value.type].kind == HLOCHECK_TYPE_TUPLE)
      return false;
    NodeId& slot = table[local_numbers_[operand]];
    *next++ = slot != kNone ? slot : FillSlot(slot, {node.instance, operand});
  }
  node.input_count = op.operands.count;
  return true;
}

std::span<const NodeId> Graph::FindInputs(NodeId id) {
  Node& node = At(id);
  if (FindLocalInputs(node)) return {node.few.data(), node.input_count};
  // An op's results share one list.
  const NodeId first =
      node.kind == HLOCHECK_NODE_OP && node.index != 0 ? NodeOfOp(node.instance, node.op) : id;
  if (first == id) {
    listed_.clear();
    ListInputs(node, listed_);
  }
  const std::span<const NodeId> inputs = first == id ? listed_ : Inputs(first);
  node.input_count = static_cast<uint32_t>(inputs.size());
  if (inputs.size() <= Node::kFewInputs) {
    std::ranges::copy(inputs, node.few.begin());
  } else {
    node.few[0] = static_cast<Id>(long_lists_.size());
    long_lists_.push_back(first == id ? Keep(listed_).data() : inputs.data());
  }
  return ListedInputs(node);
}

}  // namespace hlocheck::flow
