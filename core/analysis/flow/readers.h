// The graph's edges, forwards.
#pragma once

#include <unordered_map>

#include "core/analysis/flow/graph.h"

namespace hlocheck::flow {

using Reader = hlocheck_reader;

class Readers {
 public:
  explicit Readers(Graph& graph) : graph_(graph), module_(graph.module) {}

  std::span<const Reader> Of(NodeId node);

 private:
  struct Use {
    OpId op;
    uint32_t operand;
  };

  struct LinkedUse : Use {
    uint32_t next;  // Of the same value, or kNone.
  };

  // The uses of a tuple, so that a leaf need not pass all the ops that take other members.
  struct TupleUses {
    std::vector<Use> whole;
    std::vector<std::pair<uint32_t, OpId>> by_member;  // Sorted.
  };

  void ListUses();
  const TupleUses& UsesOfTuple(ValueId tuple);
  void FollowFrom(const Leaf& leaf, Use use);
  void Follow(const Leaf& leaf);
  void FollowUse(InstanceId instance, Use use, uint32_t leaf);
  void FollowResult(InstanceId instance, uint32_t index, uint32_t leaf);
  void AddCarries(InstanceId instance, OpId loop, uint32_t index, uint32_t leaf, uint32_t input);
  void AddOperation(InstanceId instance, Use use, uint32_t leaf);
  void Add(const Leaf& reader, uint32_t input);
  // The instance of the region `computation` within `instance`, or kNone.
  InstanceId Descend(InstanceId instance, ComputationId computation) const;
  Leaf ResultOf(InstanceId instance, OpId op, uint32_t index, uint32_t leaf) const;

  Graph& graph_;
  const Module& module_;
  std::vector<uint32_t> first_uses_;  // By value.
  std::vector<LinkedUse> uses_;
  std::unordered_map<ValueId, TupleUses> tuple_uses_;
  tsl::robin_map<NodeId, std::span<const Reader>, IdHash> known_;
  NodeId node_ = kNone;  // These three are of the search that is going on.
  std::vector<Leaf> pending_;
  std::vector<Reader> found_;
};

}  // namespace hlocheck::flow
