#include "core/analysis/sharding/shard_table.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

ShardTable& ShardTableOf(Run& run) {
  std::optional<ShardTable>& table = run.session.shards;
  return table ? *table : table.emplace(run.module);
}

const hlocheck_sharding* ReadShardingAttribute(const hlocheck_module* view, AttributeId attribute,
                                               ComputationId computation) {
  Run& run = Run::Of(view);
  const bool exists = attribute != kNone &&
                      run.Accepts(attribute, run.module.attributes.size(), "attribute") &&
                      run.Accepts(computation, run.module.computations.size(), "computation");
  return &ShardTableOf(run).shardings().Read(exists ? attribute : kNone, computation).view;
}

hlocheck_array ValueShards(const hlocheck_module* view, ValueId value) {
  Run& run = Run::Of(view);
  if (!run.Accepts(value, run.module.values.size(), "value")) return {};
  return ArrayOf(ShardTableOf(run).OfValue(value));
}

hlocheck_array ResultShards(const hlocheck_module* view, ComputationId computation,
                            uint32_t index) {
  Run& run = Run::Of(view);
  if (!run.Accepts(computation, run.module.computations.size(), "computation")) return {};
  ShardTable& table = ShardTableOf(run);
  if (!run.Accepts(index, table.ResultCount(computation), "result")) return {};
  return ArrayOf(table.OfResult(computation, index));
}

uint32_t IsPartitioned(const hlocheck_module* view) {
  return ShardTableOf(Run::Of(view)).is_partitioned() ? 1 : 0;
}

}  // namespace

const hlocheck_sharding_extension& ShardingExtension() {
  static constexpr hlocheck_sharding_extension kTable{sizeof kTable, &ReadShardingAttribute,
                                                      &ValueShards, &ResultShards, &IsPartitioned};
  return kTable;
}

}  // namespace hlocheck
