// What a collective takes from one device, and how many devices take part.
#include "op_work.h"

namespace hlocheck::cost {
namespace {

std::string_view ShardyKindOf(Op op) {
  if (op.is("sdy.all_gather"_op)) return "all-gather";
  if (op.is("sdy.all_reduce"_op)) return "all-reduce";
  if (op.is("sdy.all_to_all"_op)) return "all-to-all";
  if (op.is("sdy.collective_permute"_op)) return "collective-permute";
  return op.is("sdy.reduce_scatter"_op) ? "reduce-scatter" : "";
}

std::optional<int64_t> OperandBytes(List<Value> operands) {
  int64_t total = 0;
  for (const Value operand : operands) {
    if (operand.type().is_token()) continue;
    const std::optional<int64_t> bytes = BytesOf(operand.type());
    if (!bytes) return {};
    total = SaturatingSum(total, *bytes);
  }
  return total;
}

std::optional<int64_t> GroupSizeOf(Op op, std::string_view kind) {
  const Attribute groups = op.attribute("replica_groups"_key);
  if (kind == "collective-permute" || groups["axes"_key]) return {};
  int64_t size = groups["group_size"_key].integer();
  for (const Attribute group : groups["groups"_key]) {
    size = std::max<int64_t>(
        size, std::ranges::count_if(group.ints(), [](int64_t id) { return id >= 0; }));
  }

  const Module module = op.module();
  const int64_t replicas =
      std::max<int64_t>(module.attribute(ReplicaCountKey(module)).integer(), 1);
  const int64_t partitions = PartitionsOf(module);
  const bool has_channel = op.integer("channel_id"_key) > 0;
  // With a channel and no global ids, these kinds list replicas, and span all their partitions.
  const bool spans = has_channel && !op.flag("use_global_device_ids"_key) &&
                     (kind == "all-reduce" || kind == "all-gather" || kind == "reduce-scatter");
  if (spans) return SaturatingProduct(size != 0 ? size : replicas, partitions);
  if (size != 0) return size;
  // A proto and an old dump do not say how many devices there are.
  const int64_t all = has_channel ? partitions : replicas;
  return all > 1 ? std::optional(all) : std::nullopt;
}

}  // namespace

std::optional<Collective> CollectiveOf(Op op) {
  if (op.operands().empty()) return {};
  if (op.is("send"_op) && !op.flag("is_host_transfer"_key))
    return Collective{"send", OperandBytes(op.operands())};
  if (const std::string_view kind = ShardyKindOf(op); !kind.empty()) {
    const Shard shard = ShardsOf(op.operand(0))[0];
    return Collective{kind, shard.has_size() ? std::optional(shard.local_bytes()) : std::nullopt};
  }
  if (!op.opcode().is_collective()) return {};

  std::string_view kind = op.opcode().name();
  if (kind.ends_with("-done")) return {};
  if (kind.ends_with("-start")) kind = kind.substr(0, kind.rfind('-'));
  // Their other operands are the output's buffer, and offsets.
  const bool sends_first = kind == "ragged-all-to-all" || op.attribute("permute_slice_sizes"_key);
  return Collective{kind, OperandBytes(sends_first ? op.operands().subspan(0, 1) : op.operands()),
                    GroupSizeOf(op, kind)};
}

}  // namespace hlocheck::cost
