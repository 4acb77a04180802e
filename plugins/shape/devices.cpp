#include "devices.h"

#include <algorithm>
#include <unordered_map>

#include "infer.h"

namespace shape {
namespace {

const Rule kReplicaGroups({
    .name = "replica-groups",
    .summary = "A collective's groups hold each device exactly once.",
    .explanation = "The ids count replicas, or with a `channel_id` on an all-to-all partitions, or "
                   "with `use_global_device_ids` all devices. Only the groups of an all-reduce may "
                   "differ in size.",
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

// What the rules need to know of a list of device ids.
struct Census {
  static Census Of(std::vector<int64_t> ids) {
    std::ranges::sort(ids);
    Census census{.total = static_cast<int64_t>(ids.size())};
    if (ids.empty()) return census;
    census.least = ids.front();
    census.greatest = ids.back();
    size_t run = 0;
    for (size_t i = 0; i < ids.size(); ++i) {
      run = i != 0 && ids[i] == ids[i - 1] ? run + 1 : 1;
      if (run > census.most_repeats) census.commonest = ids[i];
      census.most_repeats = std::max(census.most_repeats, run);
      if (ids[i] == census.first_absent) ++census.first_absent;
    }
    return census;
  }

  int64_t total = 0;
  int64_t least = 0;
  int64_t greatest = -1;
  int64_t first_absent = 0;
  int64_t commonest = 0;
  size_t most_repeats = 0;
};

struct Groups {
  Census ids;
  int64_t first_size = 0;
  int64_t other_size = 0;  // Of the first group that differs from the first.
  std::string flaw;        // In how they are written.
};

struct Pairs {
  Census sources;
  Census targets;
};

// By attribute, since many ops can share a long one.
struct Surveys {
  std::unordered_map<Id, Groups> groups;
  std::unordered_map<Id, Pairs> pairs;
};

Groups SurveyListedGroups(Attribute list) {
  Groups groups;
  groups.first_size = groups.other_size = std::ssize(list[0].ints());
  std::vector<int64_t> ids;
  for (const Attribute item : list) {
    const Ints group = item.ints();
    if (group.empty()) groups.flaw = "has an empty group";
    if (groups.other_size == groups.first_size) groups.other_size = std::ssize(group);
    ids.insert(ids.end(), group.begin(), group.end());
  }
  groups.ids = Census::Of(std::move(ids));
  return groups;
}

// An iota holds each id once by construction, so only its own form can be wrong.
Groups SurveyIotaGroups(Attribute iota) {
  const int64_t count = iota["group_count"_key].integer();
  const int64_t size = iota["group_size"_key].integer();
  const Ints dims = iota["iota_dims"_key].ints();
  const Ints order = iota["iota_permutation"_key].ints();
  const auto flawed = [](std::string flaw) { return Groups{.ids = {}, .flaw = std::move(flaw)}; };

  int64_t total = 1;
  for (const int64_t dim : dims) {
    if (dim <= 0 || __builtin_mul_overflow(total, dim, &total)) {
      return flawed(Format("has an iota with a dimension of size {}", dim));
    }
  }
  if (size <= 0 || Wide{count} * size != total) {
    return flawed(Format("has {} of {}, but an iota of {}", Counted(count, "group"),
                         Counted(size, "device"), total));
  }
  const Census axes = Census::Of({order.begin(), order.end()});
  if (order.size() != dims.size() || axes.first_absent != axes.total) {
    return flawed(Format("transposes its iota by {}, which is no order of its {}", order,
                         Counted(dims.size(), "dimension")));
  }
  const Census ids{.total = total, .greatest = total - 1, .first_absent = total, .most_repeats = 1};
  return {ids, size, size, ""};
}

const Groups& GroupsOf(const Subject& op) {
  const Attribute attribute = op.attribute("replica_groups"_key);
  const auto [entry, is_new] = op.context().state<Surveys>().groups.try_emplace(attribute.id());
  if (!is_new) return entry->second;
  return entry->second = attribute["iota_dims"_key] ? SurveyIotaGroups(attribute)
                                                    : SurveyListedGroups(attribute["groups"_key]);
}

const Pairs& PairsOf(const Subject& op) {
  const Attribute attribute = op.attribute("source_target_pairs"_key);
  const auto [entry, is_new] = op.context().state<Surveys>().pairs.try_emplace(attribute.id());
  if (!is_new) return entry->second;
  std::vector<int64_t> sources;
  std::vector<int64_t> targets;
  for (const Attribute item : attribute) {
    const Ints pair = item.ints();
    if (pair.size() != 2) continue;
    sources.push_back(pair[0]);
    targets.push_back(pair[1]);
  }
  return entry->second = {Census::Of(std::move(sources)), Census::Of(std::move(targets))};
}

// What an op's ids count. A module that does not state a count has 1, which stands for unknown.
struct Population {
  // Such as "4 replicas".
  std::string text() const { return Counted(count, noun); }
  Place place(Module module) const {
    return module.place(noun == "replica" ? "replica_count"_key : "num_partitions"_key);
  }

  int64_t count;
  std::string_view noun;
  int64_t devices_per_id = 1;
};

int64_t SaturatingProduct(int64_t a, int64_t b) {
  return static_cast<int64_t>(std::clamp<Wide>(Wide{a} * b, 0, INT64_MAX));
}

Population PopulationOf(const Subject& op) {
  const int64_t replicas = op.module().attribute("replica_count"_key).integer(1);
  const int64_t partitions = op.module().attribute("num_partitions"_key).integer(1);
  if (!op.attribute("channel_id"_key)) return {replicas, "replica"};
  if (op.flag("use_global_device_ids"_key)) {
    return {SaturatingProduct(replicas, partitions), "device"};
  }
  const bool spans_partitions = op.is("all-gather"_op, "all-gather-start"_op, "all-reduce"_op,
                                      "all-reduce-start"_op, "reduce-scatter"_op);
  if (spans_partitions) return {replicas, "replica", partitions};
  return {partitions, "partition"};
}

bool RequireChannel(const Subject& op) {
  const Attribute channel = op.attribute("channel_id"_key);
  if (!channel && op.flag("use_global_device_ids"_key)) {
    return op
        .Fail(kChannelId, op.place("use_global_device_ids"_key),
              "{} has `use_global_device_ids` but no channel", op)
        .Help("give it a `channel_id`, or drop the flag");
  }
  return !op.is("all-reduce"_op) || channel.integer(1) > 0 ||
         op.Fail(kChannelId, op.place("channel_id"_key),
                 "{} needs a positive channel id, but has {}", op, channel.integer());
}

bool RequireDistinctIds(const Subject& op, const Rule& rule, const Census& ids) {
  const Place place = op.place("replica_groups"_key);
  if (ids.least < 0) return op.Fail(rule, place, "`replica_groups` has negative id {}", ids.least);
  if (ids.most_repeats <= 1) return true;
  op.Fail(rule, place, "`replica_groups` has id {} more than once", ids.commonest);
  return op.fault().Help("a device belongs to one group; id {} is in none", ids.first_absent);
}

bool RequireGroups(const Subject& op) {
  const Groups& groups = GroupsOf(op);
  const Census& ids = groups.ids;
  const Place place = op.place("replica_groups"_key);
  if (!groups.flaw.empty())
    return op.Fail(kReplicaGroups, place, "`replica_groups` {}", groups.flaw);
  if (ids.total == 0) {
    return !op.flag("use_global_device_ids"_key) ||
           op.Fail(kReplicaGroups, place, "{} has `use_global_device_ids` but no groups", op)
               .Help("list the devices in `replica_groups`");
  }
  if (!RequireDistinctIds(op, kReplicaGroups, ids)) return false;
  if (ids.first_absent != ids.total) {
    return op
        .Fail(kReplicaGroups, place, "`replica_groups` has id {} but not id {}", ids.greatest,
              ids.first_absent)
        .Help("groups of {} in all hold the ids 0 to {}", Counted(ids.total, "device"),
              ids.total - 1);
  }
  if (groups.other_size != groups.first_size && !op.is("all-reduce"_op, "all-reduce-start"_op)) {
    return op.Fail(kReplicaGroups, place, "{} needs groups of one size, but has sizes {} and {}",
                   op, groups.first_size, groups.other_size);
  }
  const Population population = PopulationOf(op);
  return population.count == 1 || population.count == ids.total ||
         op.Fail(kReplicaGroups, place, "`replica_groups` has {}, but the module has {}",
                 Counted(ids.total, "id"), population)
             .Note(population.place(op.module()), "the count follows from this");
}

bool CheckDevices(const Subject& op) { return RequireChannel(op) && RequireGroups(op); }

// A broadcast may leave devices out.
bool CheckBroadcastDevices(const Subject& op) {
  const Groups& groups = GroupsOf(op);
  if (groups.flaw.empty()) return RequireDistinctIds(op, kDoubtfulCommunication, groups.ids);
  return op.Fail(kDoubtfulCommunication, op.place("replica_groups"_key), "`replica_groups` {}",
                 groups.flaw);
}

bool RequireSide(const Subject& op, const Census& ids, std::string_view side, size_t most) {
  const Place place = op.place("source_target_pairs"_key);
  if (ids.least < 0)
    return op.Fail(kSourceTargetPairs, place, "{} {} is negative", side, ids.least);
  const Population population = PopulationOf(op);
  if (population.count != 1 && ids.greatest >= population.count) {
    return op
        .Fail(kSourceTargetPairs, place, "{} {} does not exist: the module has {}", side,
              ids.greatest, population)
        .Note(population.place(op.module()), "the count follows from this");
  }
  return ids.most_repeats <= most ||
         op.Fail(kSourceTargetPairs, place, "device {} is the {} of {}, but may be of only {}",
                 ids.commonest, side, Counted(ids.most_repeats, "pair"), most);
}

const OpCheck kDevices(kReplicaGroups,
                       {"all-gather", "all-gather-start", "all-reduce", "all-reduce-start",
                        "all-to-all", "ragged-all-to-all", "reduce-scatter"},
                       Infer<CheckDevices>);
const OpCheck kBroadcastDevices(kDoubtfulCommunication, {"collective-broadcast"},
                                Infer<CheckBroadcastDevices>);

}  // namespace

std::optional<int64_t> GroupSize(const Subject& op) {
  Attempt unreported;
  if (!CheckDevices(Subject(op, op.context(), op.context().state<Workspace>(), unreported))) {
    return std::nullopt;
  }
  const Groups& groups = GroupsOf(op);
  const Population population = PopulationOf(op);
  return SaturatingProduct(groups.ids.total == 0 ? population.count : groups.first_size,
                           population.devices_per_id);
}

void NoteGroupSize(const Subject& op, int64_t size) {
  const Population population = PopulationOf(op);
  const bool is_listed = GroupsOf(op).ids.total != 0;
  op.fault().Note(is_listed ? op.place("replica_groups"_key) : population.place(op.module()),
                  "each group has {}{}", Counted(size, "device"),
                  population.devices_per_id == 1
                      ? ""
                      : Format(", since it spans all {} partitions", population.devices_per_id));
}

bool RequirePairs(const Subject& op, size_t most) {
  const Pairs& pairs = PairsOf(op);
  return RequireSide(op, pairs.sources, "source", most) &&
         RequireSide(op, pairs.targets, "target", most);
}

}  // namespace shape
