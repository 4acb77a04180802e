#include "core/analysis/flow/devices.h"

#include <algorithm>
#include <numeric>

namespace hlocheck::flow {
namespace {

constexpr size_t kMostDevices = size_t{1} << 14U;

// The numbers from 0, laid out in `dims`, transposed and read in order. Empty unless they are
// `count`, and `order` is a permutation.
std::vector<int64_t> TransposedIota(std::span<const int64_t> dims, std::span<const int64_t> order,
                                    size_t count) {
  if (order.size() != dims.size() || std::ranges::any_of(dims, [](int64_t n) { return n <= 0; }) ||
      std::cmp_not_equal(SaturatingProduct(dims), count)) {
    return {};
  }
  std::vector<int64_t> strides(dims.size(), 1);
  for (size_t dim = dims.size(); dim-- > 1;) strides[dim - 1] = strides[dim] * dims[dim];
  std::vector<int64_t> ids{0};
  std::vector<bool> is_taken(dims.size());
  for (size_t i = order.size(); i-- > 0;) {
    const auto dim = static_cast<size_t>(order[i]);
    const size_t inner = ids.size();
    if (dim >= dims.size() || is_taken[dim]) return {};
    is_taken[dim] = true;
    for (size_t k = inner; k < inner * dims[dim]; ++k) ids.push_back(ids[k - inner] + strides[dim]);
  }
  return ids;
}

bool IsPermute(const Op& op) {
  return op.opcode == opcode::kCollectivePermute || op.opcode == opcode::kCollectivePermuteStart;
}

AttributeView MembersOf(const Module& module, const Op& op) {
  return AttributeView::Find(module, op.attributes,
                             IsPermute(op) ? key::kSourceTargetPairs : key::kReplicaGroups);
}

// One more than the greatest id in replica groups or source-target pairs.
int64_t IdsSpanned(AttributeView members) {
  if (members["iota_dims"]) return SaturatingProduct(members["iota_dims"].ints());
  const AttributeView lists = members["groups"] ? members["groups"] : members;
  int64_t greatest = 0;
  for (size_t i = 0; i < lists.size(); ++i) {
    for (const int64_t id : lists.item(i).ints()) greatest = std::max(greatest, id);
  }
  return std::min<int64_t>(greatest, kMostDevices) + 1;
}

}  // namespace

Devices::Devices(Graph& graph)
    : graph_(graph),
      module_(graph.module),
      shards_(module_),
      meshes_(module_),
      counts_(CountDevices()),
      labels(counts_.replicas * counts_.partitions) {}

Devices::IdKind Devices::IdKindOf(const Op& op) const {
  const AttributeView channel = AttributeView::Find(module_, op.attributes, key::kChannelId);
  if (module_.dialect == Dialect::kHlo ? !channel : channel.integer() <= 0) return IdKind::kReplica;
  if (AttributeView::Find(module_, op.attributes, key::kUseGlobalDeviceIds).integer() != 0)
    return IdKind::kDevice;
  switch (op.opcode) {
    case opcode::kAllGather:
    case opcode::kAllGatherStart:
    case opcode::kAllReduce:
    case opcode::kAllReduceStart:
    case opcode::kReduceScatter:
      return IdKind::kWholeReplica;
    default:
      return IdKind::kPartition;
  }
}

// HLO from before compilation states no counts, so they follow from what its ops name.
Devices::Counts Devices::CountDevices() {
  const bool is_hlo = module_.dialect == Dialect::kHlo;
  const auto stated = [&](std::string_view name) {
    return std::max<int64_t>(
        AttributeView::Find(module_, module_.module_attributes, name).integer(), 1);
  };
  int64_t replicas = stated(is_hlo ? "replica_count" : "mhlo.num_replicas");
  int64_t partitions = stated(is_hlo ? "num_partitions" : "mhlo.num_partitions");
  const bool is_stated = replicas > 1 || partitions > 1;
  int64_t devices = 1;
  bool has_manual = false;
  std::set<std::pair<AttributeId, IdKind>> seen;
  for (OpId id = 0; id < module_.ops.size(); ++id) {
    const Op& op = module_.ops[id];
    has_manual |= op.opcode == opcode::kSdyManualComputation;
    if (op.opcode == opcode::kCustomCall && op.results.count != 0 && graph_.instances.IsSound(id)) {
      const Role role = graph_.RoleOf(kNone, id);
      has_manual |= role == Role::kToLocal || role == Role::kToGlobal;
      if (is_stated) continue;
      const Sharding& sharding = shards_.shardings().OfValue(op.results.first);
      partitions = std::max(partitions, SaturatingProduct(sharding.grid));
    } else if (!is_stated && (Opcodes()[op.opcode].traits & HLOCHECK_TRAIT_COLLECTIVE) != 0) {
      const IdKind kind = IdKindOf(op);
      if (!seen.emplace(MembersOf(module_, op).id(), kind).second) continue;
      int64_t& count = kind == IdKind::kDevice      ? devices
                       : kind == IdKind::kPartition ? partitions
                                                    : replicas;
      count = std::max(count, IdsSpanned(MembersOf(module_, op)));
    }
  }
  if (!is_stated) partitions = std::max({partitions, devices / replicas, meshes_.device_count()});
  if (std::cmp_greater(SaturatingProduct(replicas, partitions), kMostDevices)) return {0, 0};
  return {static_cast<size_t>(replicas), static_cast<size_t>(partitions), has_manual};
}

size_t Devices::IdCount(IdKind kind) const {
  if (kind == IdKind::kDevice) return count();
  return kind == IdKind::kPartition ? counts_.partitions : counts_.replicas;
}

std::pair<size_t, size_t> Devices::IdOf(size_t device, IdKind kind) const {
  const size_t replica = device / counts_.partitions;
  const size_t partition = device % counts_.partitions;
  if (kind == IdKind::kDevice) return {device, 0};
  if (kind == IdKind::kPartition) return {partition, replica};
  return {replica, kind == IdKind::kReplica ? partition : 0};
}

std::optional<DeviceGroups> Devices::ReadGroups(AttributeView groups, IdKind kind) {
  const size_t id_count = IdCount(kind);
  Labels group_of(id_count);
  Labels rank_of(id_count);
  std::iota(rank_of.begin(), rank_of.end(), 0);
  if (groups["iota_dims"]) {
    const std::vector<int64_t> ids =
        TransposedIota(groups["iota_dims"].ints(), groups["iota_permutation"].ints(), id_count);
    const int64_t size = groups["group_size"].integer();
    if (ids.empty() || size <= 0) return {};
    for (size_t i = 0; i < id_count; ++i) {
      group_of[ids[i]] = i / size;
      rank_of[ids[i]] = i % size;
    }
  } else if (groups["mesh"]) {
    AxisNames names;
    for (size_t i = 0; i < groups["axes"].size(); ++i) {
      if (groups["axes"].item(i)["size"]) return {};
      names.insert(groups["axes"].item(i)["name"].string());
    }
    const Mesh* mesh = meshes_.Find(groups["mesh"]);
    if (mesh == nullptr) return {};
    group_of = mesh->Coordinates(names, true, id_count);
    rank_of = mesh->Coordinates(names, false, id_count);
    if (group_of.empty() || rank_of.empty()) return {};
  } else if (const AttributeView lists = groups["groups"]; !lists.item(0).ints().empty()) {
    // An id that no group has stays alone.
    std::iota(group_of.begin(), group_of.end(), lists.size());
    for (size_t i = 0; i < lists.size(); ++i) {
      size_t rank = 0;
      for (const int64_t id : lists.item(i).ints()) {
        if (id < 0) continue;
        if (std::cmp_greater_equal(id, id_count)) return {};
        group_of[id] = i;
        rank_of[id] = rank++;
      }
    }
  }
  Labels classes(count());
  Labels ranks(count());
  for (size_t device = 0; device < count(); ++device) {
    const auto [id, among] = IdOf(device, kind);
    classes[device] = group_of[id] * count() + among;
    ranks[device] = kind == IdKind::kWholeReplica
                        ? rank_of[id] * counts_.partitions + device % counts_.partitions
                        : rank_of[id];
  }
  return DeviceGroups{labels.Classes(std::move(classes)), labels.Intern(std::move(ranks))};
}

// A permute's groups are the chains and rings that its pairs form.
std::optional<DeviceGroups> Devices::ReadPairs(AttributeView pairs, IdKind kind) {
  Labels source_of(IdCount(kind), DeviceGroups::kNoSource);
  Labels representatives(IdCount(kind));
  std::iota(representatives.begin(), representatives.end(), 0);
  const auto representative_of = [&](size_t id) {
    while (representatives[id] != id)
      id = representatives[id] = representatives[representatives[id]];
    return id;
  };
  for (size_t i = 0; i < pairs.size(); ++i) {
    const std::span<const int64_t> pair = pairs.item(i).ints();
    if (pair.size() != 2 || std::max<uint64_t>(pair[0], pair[1]) >= representatives.size())
      return {};
    source_of[pair[1]] = pair[0];
    const size_t representative = representative_of(pair[0]);
    representatives[representative_of(pair[1])] = representative;
  }
  const size_t stride = kind == IdKind::kReplica ? counts_.partitions : 1;
  Labels classes(count());
  Labels sources(count(), DeviceGroups::kNoSource);
  for (size_t device = 0; device < count(); ++device) {
    const auto [id, among] = IdOf(device, kind);
    classes[device] = representative_of(id) * count() + among;
    if (source_of[id] != DeviceGroups::kNoSource)
      sources[device] = device - id * stride + source_of[id] * stride;
  }
  return DeviceGroups{labels.Classes(std::move(classes)), labels.Intern(std::move(sources))};
}

std::optional<DeviceGroups> Devices::GroupsOf(NodeId collective) {
  if (count() == 0 ||
      (Opcodes()[graph_[collective].opcode].traits & HLOCHECK_TRAIT_COLLECTIVE) == 0)
    return {};
  switch (graph_[collective].opcode) {
    case opcode::kAllGatherDone:
    case opcode::kAllReduceDone:
    case opcode::kCollectivePermuteDone:
      return {};
    default:
      break;
  }
  const Op& op = module_.ops[graph_[collective].op];
  const AttributeView members = MembersOf(module_, op);
  // An empty list of pairs may be one attribute with an empty list of groups.
  if (IsPermute(op) && members.size() == 0) return {};
  const IdKind kind = IdKindOf(op);
  const auto [found, is_new] = groups_.try_emplace({members.id(), kind});
  if (is_new && !labels.is_spent())
    found->second = IsPermute(op) ? ReadPairs(members, kind) : ReadGroups(members, kind);
  return found->second;
}

std::optional<LabelsId> Devices::ClassesOfPartitions(const Labels& parts) {
  if (parts.empty()) return {};
  Labels classes(count());
  for (size_t device = 0; device < count(); ++device)
    classes[device] = parts[device % parts.size()];
  return labels.Classes(std::move(classes));
}

std::optional<LabelsId> Devices::PartsOfSharding(const Sharding& sharding) {
  const size_t partitions = counts_.partitions;
  if (sharding.kind == HLOCHECK_SHARDING_REPLICATED) return DeviceLabels::kZeros;
  if (sharding.kind == HLOCHECK_SHARDING_MANUAL) return DeviceLabels::kDistinct;
  const auto [found, is_new] = sharded_parts_.try_emplace(&sharding);
  if (!is_new || labels.is_spent() || sharding.kind != HLOCHECK_SHARDING_TILED ||
      std::ranges::any_of(sharding.grid, [](int64_t size) { return size <= 0; }) ||
      std::cmp_not_equal(SaturatingProduct(sharding.grid), partitions)) {
    return found->second;
  }
  // The grid is a mesh with an axis for each dimension and subgroup.
  Mesh grid{{}, sharding.devices};
  if (sharding.devices.empty())
    grid.device_ids = TransposedIota(sharding.iota_dims, sharding.iota_permutation, partitions);
  if (grid.device_ids.size() != partitions) return {};
  for (size_t dim = 0; dim < sharding.grid.size(); ++dim) {
    const size_t subgroup = dim + sharding.subgroups.size() - sharding.grid.size();
    const bool is_replicated = subgroup < sharding.subgroups.size() &&
                               sharding.subgroups[subgroup] == HLOCHECK_SHARDING_REPLICATED;
    grid.axes.emplace_back(is_replicated ? "copy" : "part", sharding.grid[dim]);
  }
  return found->second = ClassesOfPartitions(grid.Coordinates({"part"}, false, partitions));
}

std::optional<LabelsId> Devices::PartsOfParameter(const Node& node) {
  if (module_.values[node.value].computation != module_.entry) return {};
  if (counts_.partitions == 1) {
    const AttributeView in_stablehlo =
        AttributeView::Find(module_, module_.computations[module_.entry].attributes,
                            "parameter_attributes")
            .item(graph_.ParameterNumber(node.value))["mhlo.is_same_data_across_replicas"];
    const Range attributes = node.op != kNone ? module_.ops[node.op].attributes : Range{};
    const auto in_hlo = AttributeView::Find(module_, attributes, key::kParameterReplication).ints();
    const bool is_replicated =
        in_stablehlo.integer() != 0 || (node.leaf < in_hlo.size() && in_hlo[node.leaf] != 0);
    return is_replicated ? DeviceLabels::kZeros : DeviceLabels::kDistinct;
  }
  if (counts_.replicas != 1) return {};
  // Outside its manual computations, a module describes whole values.
  if (!is_partitioned())
    return counts_.has_manual ? std::optional(DeviceLabels::kZeros) : std::nullopt;
  const Sharding& sharding = shards_.shardings().OfValue(node.value);
  return PartsOfSharding(node.leaf < sharding.elements.size() ? sharding.elements[node.leaf]
                                                              : sharding);
}

const Sharding* Devices::GlobalSharding(const Node& node) {
  const Range attributes = module_.ops[node.op].attributes;
  if (!AttributeView::Find(module_, attributes, key::kCustomCallTarget)
           .string()
           .starts_with("SPMD"))
    return nullptr;
  const ValueId global =
      node.kind == HLOCHECK_NODE_MANUAL_INPUT ? graph_.Operand(node.op, 0) : node.value;
  return global != kNone ? &shards_.shardings().OfValue(global) : nullptr;
}

std::optional<LabelsId> Devices::PartsOf(NodeId id) {
  const Node& node = graph_[id];
  if (count() == 0) return {};
  if (node.kind == HLOCHECK_NODE_PARAMETER) return PartsOfParameter(node);
  const bool is_input = node.kind == HLOCHECK_NODE_MANUAL_INPUT;
  if (counts_.replicas != 1 || (!is_input && node.kind != HLOCHECK_NODE_MANUAL_OUTPUT)) return {};
  if (const Sharding* sharding = GlobalSharding(node)) return PartsOfSharding(*sharding);

  const ManualSpecs& manual = meshes_.SpecsOf(node.op, is_input);
  const bool is_argument = module_.values[node.value].op == kNone;
  const size_t index = is_argument ? graph_.ParameterNumber(node.value) : node.index;
  if (index >= manual.specs.size() || manual.specs[index].mesh == nullptr) return {};
  const auto& [mesh, split_axes] = manual.specs[index];
  // An input differs only along the manual axes that split it. An output may differ along any axis
  // but the manual ones that do not.
  AxisNames axes;
  for (const std::string& axis : manual.manual_axes) {
    if (split_axes.contains(axis) == is_input) axes.insert(axis);
  }
  const auto [found, is_new] = manual_parts_.try_emplace({mesh, axes, is_input});
  if (is_new && !labels.is_spent())
    found->second = ClassesOfPartitions(mesh->Coordinates(axes, !is_input, count()));
  return found->second;
}

bool Devices::IsNested(NodeId id) {
  const Node& node = graph_[id];
  if (const Sharding* sharding = GlobalSharding(node)) {
    return sharding->kind == HLOCHECK_SHARDING_MANUAL ||
           std::ranges::count(sharding->subgroups, HLOCHECK_SHARDING_MANUAL) != 0;
  }
  const Instances& instances = graph_.instances;
  const bool is_argument = module_.values[node.value].op == kNone;
  for (InstanceId outer = is_argument ? instances[node.instance].parent : node.instance;
       outer != kNone; outer = instances[outer].parent) {
    const ComputationId computation = instances[outer].computation;
    // A root that is not the entry may be called from anywhere.
    if (instances[outer].kind == HLOCHECK_INSTANCE_MANUAL ||
        (instances[outer].parent == kNone && computation != module_.entry) ||
        module_.Text(module_.computation_sources[computation].name)
            .starts_with("xla.sdy.manual_computation_body")) {
      return true;
    }
  }
  return false;
}

}  // namespace hlocheck::flow
