#include "host/tools/shards/shard_list.h"

#include <algorithm>
#include <array>
#include <functional>

#include "core/analysis/sharding/shard_table.h"
#include "core/ir/abi_views.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {
namespace {

// By HLOCHECK_SHARDING_*, and by HLOCHECK_EXTENT_*.
constexpr std::array<std::string_view, 8> kShardingKindNames{
    "none", "unreadable", "replicated", "tiled", "maximal", "manual", "unreduced", "tuple"};
constexpr std::array<std::string_view, 5> kExtentNames{"", "dynamic", "unranked", "no-array",
                                                       "bad-sharding"};

ComputationId ProgramOf(const Module& module) {
  if (module.entry != kNone) return module.entry;
  ComputationId only = kNone;
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    if ((module.computations[id].flags & HLOCHECK_COMPUTATION_PUBLIC) == 0) continue;
    if (only != kNone) return kNone;
    only = id;
  }
  return only;
}

class ShardLister {
 public:
  ShardLister(const Module& module, ComputationId program)
      : module_(module), id_(program), program_(module.computations[program]), table_(module) {}

  ShardList List() {
    ShardList list{std::string(module_.Text(module_.name)), std::string(module_.EnclosingName(id_)),
                   table_.is_partitioned()};
    const std::span<const ValueId> parameters = module_.Ids(program_.parameters);
    for (size_t i = 0; i < parameters.size(); ++i) {
      const std::string name = ParameterName(parameters[i]);
      for (const LeafShard& shard : table_.OfValue(parameters[i])) {
        Add(list.parameters, i, name, shard);
      }
    }
    for (size_t i = 0; i < table_.ResultCount(id_); ++i) {
      for (const LeafShard& shard : table_.OfResult(id_, i)) {
        Add(list.results, i, ResultName(i, ItemsOf<int64_t>(shard.index)), shard);
      }
    }
    return list;
  }

 private:
  std::string WrittenName(ValueId value) const {
    const std::string name(module_.Text(module_.value_names[value]));
    return module_.dialect == Dialect::kHlo || name.empty() ? name : "%" + name;
  }

  std::string ParameterName(ValueId value) const {
    const std::string label = module_.details->Label(module_, value);
    return label.empty() ? WrittenName(value) : label;
  }

  // HLO keeps no framework names for results, so there they go by the ops that give them.
  std::string ResultName(size_t number, std::span<const int64_t> index) const {
    std::string label = AttributeView::Find(module_, program_.attributes, "result_attributes")
                            .item(number)["jax.result_info"]
                            .string();
    if (!label.empty() || number >= program_.results.count) return label;
    ValueId value = module_.Ids(program_.results)[number];
    for (const int64_t member : index) {
      const OpId op = module_.values[value].op;
      if (op == kNone || module_.ops[op].opcode != opcode::kTuple) break;
      const std::span<const ValueId> members = module_.Ids(module_.ops[op].operands);
      if (member >= std::ssize(members)) break;
      value = members[member];
    }
    return WrittenName(value);
  }

  ShardShape ShapeOf(const LeafShard& shard, hlocheck_array sizes, int64_t bytes) const {
    const Type& type = module_.types[shard.type];
    const std::span<const int64_t> dims = ItemsOf<int64_t>(sizes);
    return {ArrayText(module_, type.element, dims, type.dynamic_dims),
            std::vector(dims.begin(), dims.end()),
            bytes != HLOCHECK_UNBOUNDED ? std::optional(bytes) : std::nullopt};
  }

  void Add(ShardSection& section, size_t number, const std::string& name,
           const LeafShard& shard) const {
    const std::span<const int64_t> index = ItemsOf<int64_t>(shard.index);
    const ElementId element = module_.types[shard.type].element;
    ShardRow& row = section.rows.emplace_back(
        ShardRow{.number = number,
                 .index = {index.begin(), index.end()},
                 .name = name,
                 .element = std::string(element != kNone ? ElementText(module_, element) : ""),
                 .sharding = std::string(FromAbi(shard.sharding->text)),
                 .sharding_kind = kShardingKindNames[shard.sharding->kind],
                 .why_unsized = kExtentNames[shard.extent]});
    if (shard.extent != HLOCHECK_EXTENT_KNOWN && shard.extent != HLOCHECK_EXTENT_DYNAMIC) {
      row.global.text = TypeText(module_, shard.type, kNone, 1);
    } else {
      row.local = ShapeOf(shard, shard.local_dims, shard.local_bytes);
      // A partitioned module's types are local, and only a sharding says how they add up.
      if (!table_.is_partitioned() || shard.sharding->kind != HLOCHECK_SHARDING_NONE) {
        row.global = ShapeOf(shard, shard.global_dims, shard.global_bytes);
      }
    }
    if (!row.local.bytes) {
      section.unsized += module_.types[shard.type].kind != HLOCHECK_TYPE_TOKEN ? 1 : 0;
      return;
    }
    section.local_bytes = SaturatingSum(section.local_bytes, *row.local.bytes);
    if (section.global_bytes && row.global.bytes) {
      section.global_bytes = SaturatingSum(*section.global_bytes, *row.global.bytes);
    } else {
      section.global_bytes.reset();
    }
  }

  const Module& module_;
  ComputationId id_;
  const Computation& program_;
  ShardTable table_;
};

}  // namespace

void KeepLargest(ShardList& list, size_t most) {
  for (ShardSection* section : {&list.parameters, &list.results}) {
    std::ranges::stable_sort(section->rows, std::greater(),
                             [](const ShardRow& row) { return row.local.bytes; });
    section->rows.resize(std::min(section->rows.size(), most));
  }
}

std::optional<ShardList> ListShards(const Module& module) {
  const ComputationId program = ProgramOf(module);
  if (program == kNone) return {};
  if ((module.computations[program].flags & HLOCHECK_COMPUTATION_BAD_SIGNATURE) != 0) return {};
  return ShardLister(module, program).List();
}

}  // namespace hlocheck
