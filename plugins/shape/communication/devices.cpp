#include "devices.h"

#include <unordered_map>

#include "groups.h"

namespace shape {
namespace {

const Rule kReplicaGroups({
    .name = "replica-groups",
    .summary = "A collective's groups hold each device exactly once.",
    .explanation = "The ids count replicas, or with a `channel_id` on an all-to-all partitions, or "
                   "with `use_global_device_ids` all devices. Only the groups of an all-reduce or "
                   "a collective-reduce may differ in size.",
    .example = "x = f32[4] parameter(0)\n"
               "y = f32[8] all-gather(x), dimensions={0}, replica_groups={{0,1},{1,2}}",
});

const Rule kSourceTargetPairs({
    .name = "source-target-pairs",
    .summary = "In a collective-permute, a device sends at most once and receives at most once.",
    .explanation = "The ids count replicas, or with a `channel_id` partitions. A permute that "
                   "works in place may repeat a device once for each of its offsets.",
    .example = "x = f32[4] parameter(0)\n"
               "y = f32[4] collective-permute(x), source_target_pairs={{0,1},{2,1}}",
});

const Rule kChannelId({
    .name = "channel-id",
    .summary = "A collective across partitions has a positive `channel_id`.",
    .explanation = "Without one a collective stays among the replicas of one partition, so "
                   "`use_global_device_ids` has no meaning.",
    .example = "x = f32[4] parameter(0)\ny = f32[8] all-gather(x), dimensions={0}, "
               "replica_groups={{0,1}}, use_global_device_ids=true",
});

// What an op's ids count. A module that does not state a count has 1, which stands for unknown.
struct Population {
  // Such as "4 replicas".
  std::string text() const { return Counted(count, noun); }

  int64_t count;
  std::string_view noun;
  Place place;
  int64_t devices_per_id = 1;  // 0 if it is not known.
};

bool HasChannel(const CheckedOp& op) {
  const Attribute channel = op.attribute("channel_id"_key);
  return op.is_hlo() ? static_cast<bool>(channel) : channel.integer() > 0;
}

Population PopulationOf(const CheckedOp& op) {
  const Module module = op.module();
  const Key replica_key = ReplicaCountKey(module);
  const Key partition_key = PartitionCountKey(module);
  Population replicas{module.attribute(replica_key).integer(1), "replica",
                      module.place(replica_key)};
  if (!HasChannel(op)) return replicas;
  const Attribute partitions = module.attribute(partition_key);
  if (op.flag("use_global_device_ids"_key)) {
    return {CountProduct(replicas.count, partitions.integer(1)), "device",
            module.place(partition_key)};
  }
  if (!op.is("all-gather"_op, "all-gather-start"_op, "all-reduce"_op, "all-reduce-start"_op,
             "reduce-scatter"_op)) {
    return {partitions.integer(1), "partition", module.place(partition_key)};
  }
  replicas.devices_per_id = partitions.integer(op.is_hlo() ? 1 : 0);
  return replicas;
}

// What StableHLO's specification calls each constraint on an op's devices.
struct DeviceConstraints {
  static DeviceConstraints Of(Op op) {
    if (op.is("all-gather"_op)) return {"C2", "C4", "C3", "C5"};
    if (op.is("all-reduce"_op)) return {"C1", "C3", "C2", "C4"};
    if (op.is("all-to-all"_op)) return {"C5", "C7", "C6"};
    if (op.is("reduce-scatter"_op)) return {"C3", "C5", "C4", "C6"};
    return {"C1", "C2"};
  }

  const char* unique;
  const char* in_range;
  const char* total = nullptr;
  const char* channel = nullptr;
};

bool MayHaveUnequalGroups(Op op) {
  return op.is("all-reduce"_op, "all-reduce-start"_op, "collective-reduce"_op);
}

bool RequireChannel(const CheckedOp& op) {
  const Attribute channel = op.attribute("channel_id"_key);
  const bool is_global = op.flag("use_global_device_ids"_key);
  const bool must_be_positive = op.is_hlo() ? op.is("all-reduce"_op) && channel : is_global;
  if (channel ? channel.integer() > 0 || !must_be_positive : !is_global) return true;

  const bool is_unverified = op.is_stablehlo() && op.is("all-gather"_op) && channel.integer() == 0;
  const CheckedOp cited = op.Citing(DeviceConstraints::Of(op).channel).Advising(is_unverified);
  if (channel) {
    cited.Fail(kChannelId, op.place("channel_id"_key), "{} needs a positive channel id, but has {}",
               op, channel.integer());
  } else {
    cited
        .Fail(kChannelId, op.place("use_global_device_ids"_key),
              "{} has `use_global_device_ids` but no channel", op)
        .Help("give it a `{}`, or drop the flag", op.is_hlo() ? "channel_id" : "channel_handle");
  }
  return false;
}

bool RequireDistinctIds(const CheckedOp& op, const Rule& rule, const Groups& groups) {
  const DeviceConstraints constraints = DeviceConstraints::Of(op);
  const IdSummary& ids = groups.ids;
  const Place place = op.place("replica_groups"_key);
  if (!groups.flaw.empty()) {
    return op.Advising(!groups.is_flaw_verified || IsMhlo(op))
        .Fail(rule, place, "`replica_groups` {}", groups.flaw);
  }
  if (ids.least < 0 || (groups.is_padded && !MayHaveUnequalGroups(op))) {
    return op.Citing(constraints.in_range)
        .Fail(rule, place, "`replica_groups` has negative id {}", std::min<int64_t>(ids.least, -1));
  }
  return ids.most_repeats <= 1 ||
         op.Citing(constraints.unique)
             .Fail(rule, place, "`replica_groups` has id {} more than once", ids.commonest)
             .Help("a device belongs to one group; id {} is in none", ids.first_absent);
}

bool RequireGroups(const CheckedOp& op, const Groups& groups, const Population& population) {
  if (!RequireDistinctIds(op, kReplicaGroups, groups)) return false;
  const DeviceConstraints constraints = DeviceConstraints::Of(op);
  const IdSummary& ids = groups.ids;
  const Place place = op.place("replica_groups"_key);
  if (ids.total == 0) {
    return !op.flag("use_global_device_ids"_key) || groups.is_padded || groups.is_on_mesh ||
           op.Citing(constraints.total)
               .Fail(kReplicaGroups, place, "{} has `use_global_device_ids` but no groups", op)
               .Help("list the devices in `replica_groups`");
  }
  if (ids.first_absent != ids.total) {
    return op.Citing(constraints.in_range)
        .Fail(kReplicaGroups, place, "`replica_groups` has id {} but not id {}", ids.greatest,
              ids.first_absent)
        .Help("groups of {} in all hold the ids 0 to {}", Counted(ids.total, "device"),
              ids.total - 1);
  }
  if (groups.other_size != groups.first_size && !MayHaveUnequalGroups(op)) {
    return op.Fail(kReplicaGroups, place, "{} needs groups of one size, but has sizes {} and {}",
                   op, groups.first_size, groups.other_size);
  }
  return population.count == 1 || population.count == ids.total ||
         op.Citing(constraints.total)
             .Advising(op.is_stablehlo())
             .Fail(kReplicaGroups, place, "`replica_groups` has {}, but the module has {}",
                   Counted(ids.total, "id"), population)
             .Note(population.place, "the count follows from this");
}

struct Pairs {
  explicit Pairs(Attribute list) {
    std::vector<int64_t> source_ids;
    std::vector<int64_t> target_ids;
    for (const Attribute item : list) {
      const Ints pair = item.ints();
      if (pair.size() != 2) continue;
      source_ids.push_back(pair[0]);
      target_ids.push_back(pair[1]);
    }
    sources = IdSummary::Of(std::move(source_ids));
    targets = IdSummary::Of(std::move(target_ids));
  }

  IdSummary sources;
  IdSummary targets;
};

// Many ops can share a long attribute.
struct PairSurveys {
  std::unordered_map<Id, Pairs> by_attribute;
};

bool RequireSide(const CheckedOp& op, const IdSummary& ids, std::string_view side, size_t most) {
  const Place place = op.place("source_target_pairs"_key);
  if (ids.least < 0) {
    return op.Citing("C4").Fail(kSourceTargetPairs, place, "{} {} is negative", side, ids.least);
  }
  if (ids.most_repeats > most) {
    return op.Fail(kSourceTargetPairs, place, "device {} is the {} of {}, but the limit is {}",
                   ids.commonest, side, Counted(ids.most_repeats, "pair"), most);
  }
  const Population population = PopulationOf(op);
  if (population.count == 1 || ids.greatest < population.count) return true;
  op.Citing("C4")
      .Advising(op.is_stablehlo())
      .Fail(kSourceTargetPairs, place, "{} {} does not exist: the module has {}", side,
            ids.greatest, population)
      .Note(population.place, "the count follows from this");
  return op.is_stablehlo();
}

}  // namespace

GroupSize CheckDevices(const CheckedOp& op) {
  const Groups& groups = GroupsOf(op, op.context());
  const Population population = PopulationOf(op);
  const bool has_channel = RequireChannel(op);
  // What the ids count follows from the channel.
  if (!RequireGroups(op, groups, has_channel ? population : Population{1, "", {}}) ||
      !has_channel || population.devices_per_id == 0) {
    return std::nullopt;
  }
  if (groups.ids.total == 0 && op.is_stablehlo()) return std::nullopt;
  return CountProduct(groups.ids.total == 0 ? population.count : groups.first_size,
                      population.devices_per_id);
}

void CheckBroadcastDevices(const CheckedOp& op) {
  RequireDistinctIds(op, op.is_hlo() ? kDoubtfulCommunication : kReplicaGroups,
                     GroupsOf(op, op.context()));
}

bool RequireFilledAxis(const CheckedOp& op, const Operand& input, size_t dim) {
  return input.size(dim) != 0 ||
         op.Fail(kOperand, input, "{} cannot work along dimension {}, which is empty: {}", op, dim,
                 input.described());
}

bool RequireEqualParts(const CheckedOp& op, const Operand& input, size_t dim, int64_t count) {
  const int64_t size = input.size(dim);
  return size == kUnbounded || (count > 0 && size % count == 0) ||
         op.Fail(kOperand, input, "{} cannot cut dimension {} of `{}` (`{}`) into {} equal parts",
                 op, dim, input.name(), input, count);
}

void NoteGroupSize(const CheckedOp& op, int64_t size) {
  const Population population = PopulationOf(op);
  const bool is_listed = GroupsOf(op, op.context()).ids.total != 0;
  op.fault().Note(is_listed ? op.place("replica_groups"_key) : population.place,
                  "each group has {}{}", Counted(size, "device"),
                  population.devices_per_id == 1
                      ? ""
                      : Format(", since it spans all {} partitions", population.devices_per_id));
}

bool RequirePairs(const CheckedOp& op, size_t most) {
  const Attribute list = op.attribute("source_target_pairs"_key);
  const Pairs& pairs =
      op.context().state<PairSurveys>().by_attribute.try_emplace(list.id(), list).first->second;
  return RequireSide(op.Citing("C2"), pairs.sources, "source", most) &&
         RequireSide(op.Citing("C3"), pairs.targets, "target", most);
}

}  // namespace shape
