// What each device holds of a value. abi/sharding.h explains a shard's fields.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/analysis/sharding/sharding_table.h"
#include "core/ir/module.h"

namespace hlocheck {

using LeafShard = hlocheck_shard;

// Works out each distinct sharding and type once. What it returns lasts as long as it does.
class ShardTable {
 public:
  explicit ShardTable(const Module& module);

  ShardingTable& shardings() { return shardings_; }
  // Whether XLA's partitioner has run, so that the module's types are each device's.
  bool is_partitioned() const { return is_partitioned_; }

  // Each gives one shard for each leaf.
  std::span<const LeafShard> OfValue(ValueId value);
  std::span<const LeafShard> OfResult(ComputationId computation, uint32_t index);

  size_t ResultCount(ComputationId computation) const;

 private:
  struct TupleSize {
    int64_t parts = 0;
    int64_t leaves = 0;
  };

  std::span<const LeafShard> Describe(const Sharding& sharding, TypeId type, LayoutId layout);
  std::span<const LeafShard> OfTupleOperands(OpId tuple);
  LeafShard DescribeLeaf(const Sharding& sharding, TypeId type, LayoutId layout);
  TupleSize Measure(TypeId type);
  hlocheck_array Keep(std::vector<int64_t> numbers);

  const Module& module_;
  bool is_partitioned_;
  ShardingTable shardings_;
  std::map<std::tuple<const Sharding*, TypeId, LayoutId>, std::vector<LeafShard>> described_;
  std::unordered_map<OpId, std::vector<LeafShard>> tuples_;
  std::unordered_map<TypeId, TupleSize> tuple_sizes_;
  std::deque<std::vector<int64_t>> numbers_;
};

}  // namespace hlocheck
