// The devices that run a module: how many, which of them a collective joins, and which hold the
// same part of a value. A device's number is its replica times the partition count, plus its
// partition.
#pragma once

#include "core/analysis/flow/graph.h"
#include "core/analysis/flow/meshes.h"
#include "core/analysis/sharding/shard_table.h"

namespace hlocheck::flow {

struct DeviceGroups {
  static constexpr uint64_t kNoSource = ~uint64_t{0};

  LabelsId classes;
  // Each device's place in its group. For a permute, the device that sends to it.
  LabelsId ranks;
};

class Devices {
 public:
  explicit Devices(Graph& graph);

  // 0 if there are too many to follow.
  size_t count() const { return labels.device_count(); }
  size_t partition_count() const { return counts_.partitions; }
  bool is_partitioned() const { return shards_.is_partitioned(); }

  // Each gives nothing if it is not known.
  std::optional<DeviceGroups> GroupsOf(NodeId collective);
  // The classes that hold the same part of an entry's parameter, or of a manual input or output.
  std::optional<LabelsId> PartsOf(NodeId node);
  // Whether the global side of a manual input or output is inside another manual computation.
  bool IsNested(NodeId node);

 private:
  struct Counts {
    size_t replicas = 1;
    size_t partitions = 1;
    bool has_manual = false;
  };
  // What the ids in a collective's groups or pairs count.
  enum class IdKind : uint8_t { kReplica, kPartition, kWholeReplica, kDevice };

  IdKind IdKindOf(const Op& op) const;
  Counts CountDevices();
  size_t IdCount(IdKind kind) const;
  // The device's id, and a number for the devices among which such ids count.
  std::pair<size_t, size_t> IdOf(size_t device, IdKind kind) const;
  std::optional<DeviceGroups> ReadGroups(AttributeView groups, IdKind kind);
  std::optional<DeviceGroups> ReadPairs(AttributeView pairs, IdKind kind);
  // Takes a label for each partition.
  std::optional<LabelsId> ClassesOfPartitions(const Labels& parts);
  std::optional<LabelsId> PartsOfSharding(const Sharding& sharding);
  std::optional<LabelsId> PartsOfParameter(const Node& node);
  // Null unless the node is one of GSPMD's custom calls.
  const Sharding* GlobalSharding(const Node& node);

  Graph& graph_;
  const Module& module_;
  ShardTable shards_;
  Meshes meshes_;
  Counts counts_;
  std::map<std::pair<AttributeId, IdKind>, std::optional<DeviceGroups>> groups_;
  std::map<const Sharding*, std::optional<LabelsId>> sharded_parts_;
  std::map<std::tuple<const Mesh*, AxisNames, bool>, std::optional<LabelsId>> manual_parts_;

 public:
  DeviceLabels labels;
};

}  // namespace hlocheck::flow
