// The module as if each call were inlined. A node is made when something first asks for it.
// abi/flow.h explains nodes.
#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/flow/instances.h"
#include "core/analysis/flow/leaves.h"
#include "core/analysis/flow/roles.h"
#include "core/ir/attribute_view.h"
#include "core/ir/vocabulary.h"
#include "core/support/id_hash.h"

namespace hlocheck::flow {

using NodeId = Id;

// Its opcode is kOpaque unless it is of the kind OP.
struct Node : hlocheck_node {
  static constexpr size_t kFewInputs = 3;

  uint32_t leaf;                       // Within `value`.
  uint32_t input_count;                // kNone until they are listed.
  std::array<NodeId, kFewInputs> few;  // If there are more, the first is the number of their list.
};

// One leaf of a value, as an instance sees it.
struct Leaf {
  InstanceId instance;
  ValueId value;
  uint32_t number = 0;

  bool operator==(const Leaf&) const = default;
};

class Graph {
 public:
  Graph(const Module& source, std::vector<bool> has_error);

  size_t size() const { return size_; }
  const Node& operator[](NodeId id) const { return At(id); }

  NodeId SourceOf(Leaf leaf);
  std::span<const NodeId> SourcesOf(InstanceId instance, ValueId value);
  NodeId NodeOfOp(InstanceId instance, OpId op);
  NodeId NodeOfResult(InstanceId root, uint32_t index, uint32_t leaf);
  std::span<const NodeId> NodesOfOpcode(uint16_t code);
  std::span<const NodeId> Inputs(NodeId id) {
    const Node& node = At(id);
    return node.input_count != kNone ? ListedInputs(node) : FindInputs(id);
  }
  // The unknown node if it has no such input.
  NodeId Input(NodeId node, size_t index) {
    const std::span<const NodeId> inputs = Inputs(node);
    return index < inputs.size() ? inputs[index] : kUnknownNode;
  }

  // The unknown type if it has none.
  const Type& TypeOf(NodeId node) const {
    return module.types[At(node).type != kNone ? At(node).type : kUnknownType];
  }
  std::span<const int64_t> DimsOf(NodeId node) const { return module.Ints(TypeOf(node).dims); }
  // kNone unless it is an array.
  ElementId ElementOf(NodeId node) const {
    return TypeOf(node).kind == HLOCHECK_TYPE_ARRAY ? TypeOf(node).element : kNone;
  }
  AttributeView AttributeOf(NodeId node, KeyId key) const {
    const OpId op = At(node).op;
    return AttributeView::Find(module, op != kNone ? module.ops[op].attributes : Range{}, key);
  }

  Role RoleOf(InstanceId instance, OpId op);
  // Whether the loop's body hands on that leaf of its parameter number `index` unchanged.
  bool IsInvariant(InstanceId instance, OpId loop, uint32_t index, uint32_t leaf);
  // Each gives kNone if there is no such one.
  ValueId Operand(OpId op, size_t index) const { return Item(module.ops[op].operands, index); }
  ValueId Parameter(InstanceId instance, size_t index) const {
    return Item(module.computations[instances[instance].computation].parameters, index);
  }
  ValueId Result(InstanceId instance, size_t index) const {
    return Item(module.computations[instances[instance].computation].results, index);
  }
  uint32_t ParameterNumber(ValueId value) const;

  // Memory that lasts as long as the graph.
  template <class Item>
  Item* Allocate(size_t count) {
    return static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignof(Item)));
  }
  template <class Item>
  std::span<const Item> Keep(const std::vector<Item>& items) {
    Item* kept = Allocate<Item>(items.size());
    std::ranges::copy(items, kept);
    return {kept, items.size()};
  }

  static constexpr NodeId kUnknownNode = 0;

  const Module& module;
  const Instances instances;
  Leaves leaves;

 private:
  struct LeafHash {
    size_t operator()(const Leaf& leaf) const {
      return IdHash()(IdHash()(uint64_t{leaf.instance} << 32U | leaf.value) + leaf.number);
    }
  };

  static constexpr size_t kBlockNodes = 256;

  Node& At(NodeId id) const { return blocks_[id / kBlockNodes][id % kBlockNodes]; }
  std::span<const NodeId> ListedInputs(const Node& node) const {
    return {node.input_count <= Node::kFewInputs ? node.few.data() : long_lists_[node.few[0]],
            node.input_count};
  }
  ValueId Item(Range list, size_t index) const {
    return index < list.count ? module.Ids(list)[index] : kNone;
  }
  // Moves it to the instance that defines it. False if there is no such leaf.
  bool Settle(Leaf& leaf);
  // Moves it one step towards its source. If it is there, gives the kind of its node.
  std::optional<uint32_t> StepBack(Leaf& leaf);
  std::optional<uint32_t> StepOutOfInstance(Leaf& parameter, uint32_t number);
  NodeId FillSlot(NodeId& slot, const Leaf& leaf);
  NodeId Trace(Leaf leaf);
  NodeId& SlotOf(const Leaf& leaf);
  NodeId& HashedSlotOf(Leaf leaf);
  NodeId* AddTable(InstanceId instance);
  NodeId AddNode(uint32_t kind, const Leaf& leaf, OpId op, uint32_t index);
  NodeId AddSource(uint32_t kind, const Leaf& leaf);
  std::span<const NodeId> FindInputs(NodeId id);
  bool FindLocalInputs(Node& node);
  void ListLeaves(InstanceId instance, ValueId value, std::vector<NodeId>& sources);
  void ListInputs(const Node& node, std::vector<NodeId>& inputs);

  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Node*> blocks_;  // Plugins keep pointers to nodes, so those never move.
  uint32_t size_ = 0;
  std::vector<const NodeId*> long_lists_;  // Of inputs.
  // The source of a value's first leaf is in a table for each instance, and all others are hashed.
  std::vector<uint32_t> local_numbers_;  // By value: its place among its computation's.
  std::vector<uint32_t> value_counts_;   // By computation.
  std::vector<NodeId*> first_leaves_;    // By instance.
  tsl::robin_map<Leaf, NodeId, LeafHash> other_leaves_;
  tsl::robin_map<Leaf, bool, LeafHash> invariants_;
  tsl::robin_map<Leaf, std::span<const NodeId>, LeafHash> sources_;
  std::vector<OpId> first_of_opcode_;  // A list for each opcode, linked by the next.
  std::vector<OpId> next_of_opcode_;
  std::vector<std::optional<std::span<const NodeId>>> nodes_by_opcode_;
  std::vector<Leaf> path_;
  std::vector<NodeId> listed_;
};

}  // namespace hlocheck::flow
