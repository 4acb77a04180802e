#include "core/analysis/sharding/shard_table.h"

#include <algorithm>
#include <utility>

#include "core/ir/abi_views.h"
#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {
namespace {

// The partitioner leaves no other mark than the suffix that it gives to the entry's name.
bool HasPartitionedEntry(const Module& module) {
  if (module.dialect != Dialect::kHlo || module.entry == kNone) return false;
  const std::string_view name = module.Text(module.computation_sources[module.entry].name);
  return name.ends_with("_spmd") || name.find("_spmd.") != std::string_view::npos;
}

bool SuitsRank(const Sharding& sharding, size_t rank) {
  if (sharding.kind != HLOCHECK_SHARDING_TILED) {
    return sharding.kind != HLOCHECK_SHARDING_UNREADABLE &&
           sharding.kind != HLOCHECK_SHARDING_TUPLE;
  }
  return sharding.grid.size() == rank + sharding.subgroups.size() &&
         std::ranges::all_of(sharding.grid, [](int64_t count) { return count > 0; });
}

}  // namespace

ShardTable::ShardTable(const Module& module)
    : module_(module), is_partitioned_(HasPartitionedEntry(module)), shardings_(module) {}

std::span<const LeafShard> ShardTable::OfValue(ValueId id) {
  const Value& value = module_.values[id];
  return Describe(shardings_.OfValue(id), value.type, value.layout);
}

size_t ShardTable::ResultCount(ComputationId id) const {
  const Computation& computation = module_.computations[id];
  const AttributeView declared =
      AttributeView::Find(module_, computation.attributes, "result_types");
  return module_.dialect != Dialect::kHlo && declared ? declared.size() : computation.results.count;
}

std::span<const LeafShard> ShardTable::OfResult(ComputationId id, uint32_t index) {
  const Computation& computation = module_.computations[id];
  const std::span<const ValueId> returned = module_.Ids(computation.results);
  const Sharding* declared = shardings_.DeclaredForResult(id, index);
  if (declared != nullptr || index >= returned.size()) {
    const AttributeView type =
        AttributeView::Find(module_, computation.attributes, "result_types").item(index);
    return Describe(declared != nullptr ? *declared : shardings_.Read(kNone, id),
                    type ? module_.attributes[type.id()].type : kUnknownType, kNone);
  }
  const Value& value = module_.values[returned[index]];
  const bool is_bare_tuple = value.op != kNone && module_.ops[value.op].opcode == opcode::kTuple &&
                             shardings_.OfValue(returned[index]).text.empty();
  return is_bare_tuple ? OfTupleOperands(value.op) : OfValue(returned[index]);
}

std::span<const LeafShard> ShardTable::OfTupleOperands(OpId tuple) {
  if (const auto known = tuples_.find(tuple); known != tuples_.end()) return known->second;
  const Op& op = module_.ops[tuple];
  const std::span<const ValueId> operands = module_.Ids(op.operands);
  const TypeId type = module_.values[op.results.first].type;
  const auto type_of = [&](ValueId operand) { return module_.values[operand].type; };
  if (Measure(type).parts > kMaxTupleParts ||
      !std::ranges::equal(module_.Ids(module_.types[type].members), operands, {}, {}, type_of)) {
    return OfValue(op.results.first);
  }
  std::vector<LeafShard>& shards = tuples_[tuple];
  for (size_t i = 0; i < operands.size(); ++i) {
    for (LeafShard shard : OfValue(operands[i])) {
      const std::span<const int64_t> inner = ItemsOf<int64_t>(shard.index);
      std::vector<int64_t> index{static_cast<int64_t>(i)};
      index.insert(index.end(), inner.begin(), inner.end());
      shard.index = Keep(std::move(index));
      shards.push_back(shard);
    }
  }
  return shards;
}

std::span<const LeafShard> ShardTable::Describe(const Sharding& sharding, TypeId type,
                                                LayoutId layout) {
  const auto [found, is_new] = described_.try_emplace({&sharding, type, layout});
  std::vector<LeafShard>& shards = found->second;
  if (!is_new) return shards;
  if (module_.types[type].kind != HLOCHECK_TYPE_TUPLE || Measure(type).parts > kMaxTupleParts) {
    shards.push_back(DescribeLeaf(sharding, type, layout));
    return shards;
  }
  // Each leaf sees the whole sharding, unless there is an element for each.
  const bool has_one_for_each = std::ssize(sharding.elements) == Measure(type).leaves;
  std::vector<int64_t> index;
  const auto add_leaves = [&](const auto& self, TypeId part, LayoutId part_layout) -> void {
    if (module_.types[part].kind != HLOCHECK_TYPE_TUPLE) {
      const Sharding& own = has_one_for_each ? sharding.elements[shards.size()] : sharding;
      shards.emplace_back(DescribeLeaf(own, part, part_layout)).index = Keep(index);
      return;
    }
    const std::span<const TypeId> members = module_.Ids(module_.types[part].members);
    const std::span<const LayoutId> layouts =
        module_.Ids(part_layout == kNone ? Range{} : module_.layouts[part_layout].members);
    for (size_t i = 0; i < members.size(); ++i) {
      index.push_back(static_cast<int64_t>(i));
      self(self, members[i], i < layouts.size() ? layouts[i] : kNone);
      index.pop_back();
    }
  };
  add_leaves(add_leaves, type, layout);
  return shards;
}

LeafShard ShardTable::DescribeLeaf(const Sharding& sharding, TypeId id, LayoutId layout) {
  const Type& type = module_.types[id];
  LeafShard shard{.extent = HLOCHECK_EXTENT_NO_ARRAY,
                  .type = id,
                  .sharding = &sharding.view,
                  .global_bytes = HLOCHECK_UNBOUNDED,
                  .local_bytes = HLOCHECK_UNBOUNDED};
  if (type.kind == HLOCHECK_TYPE_UNRANKED) shard.extent = HLOCHECK_EXTENT_UNRANKED;
  if (type.kind != HLOCHECK_TYPE_ARRAY && type.kind != HLOCHECK_TYPE_BUFFER) return shard;
  const int64_t packed_bits = layout != kNone ? module_.layouts[layout].element_bits : 0;
  const int64_t bits = StoredBits(module_.elements[type.element].bits, packed_bits);
  if (bits == 0) return shard;
  const std::span<const int64_t> dims = module_.Ints(type.dims);
  if (!SuitsRank(sharding, dims.size())) {
    shard.extent = HLOCHECK_EXTENT_UNSUITED;
    return shard;
  }

  shard.global_dims = shard.local_dims = ArrayOf(dims);
  if (sharding.kind == HLOCHECK_SHARDING_TILED) {
    std::vector<int64_t> other(dims.begin(), dims.end());
    for (size_t i = 0; i < dims.size(); ++i) {
      if (dims[i] == HLOCHECK_UNBOUNDED) continue;
      other[i] = is_partitioned_ ? SaturatingProduct(dims[i], sharding.grid[i])
                                 : DivideRoundingUp(dims[i], sharding.grid[i]);
    }
    (is_partitioned_ ? shard.global_dims : shard.local_dims) = Keep(std::move(other));
  }
  if (std::ranges::count(dims, HLOCHECK_UNBOUNDED) != 0) {
    shard.extent = HLOCHECK_EXTENT_DYNAMIC;
    return shard;
  }
  shard.extent = HLOCHECK_EXTENT_KNOWN;
  shard.global_bytes =
      BytesOfElements(SaturatingProduct(ItemsOf<int64_t>(shard.global_dims)), bits);
  shard.local_bytes = BytesOfElements(SaturatingProduct(ItemsOf<int64_t>(shard.local_dims)), bits);
  return shard;
}

// Remembers its answers, since type aliases can nest tuples exponentially.
ShardTable::TupleSize ShardTable::Measure(TypeId type) {
  if (module_.types[type].kind != HLOCHECK_TYPE_TUPLE) return {.parts = 1, .leaves = 1};
  if (const auto known = tuple_sizes_.find(type); known != tuple_sizes_.end()) return known->second;
  TupleSize size{.parts = 1};
  for (const TypeId member : module_.Ids(module_.types[type].members)) {
    const TupleSize inner = Measure(member);
    size = {SaturatingSum(size.parts, inner.parts), SaturatingSum(size.leaves, inner.leaves)};
  }
  return tuple_sizes_[type] = size;
}

hlocheck_array ShardTable::Keep(std::vector<int64_t> numbers) {
  return ArrayOf(numbers_.emplace_back(std::move(numbers)));
}

}  // namespace hlocheck
