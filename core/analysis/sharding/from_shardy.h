// Shardy's shardings, which name the axes of a mesh.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/analysis/sharding/sharding.h"
#include "core/ir/attribute_view.h"

namespace hlocheck {

// Asks no more of a sharding than it takes to count its tiles; the rest is for plugins to judge.
class ShardyReader {
 public:
  explicit ShardyReader(const Module& module) : module_(module) {}

  // The nearest module or manual computation's body that is, or encloses, `computation`. A sharding
  // means the same anywhere in one scope.
  ComputationId ScopeOf(ComputationId computation) const;

  Sharding Read(AttributeView sharding, ComputationId scope);

 private:
  struct Mesh {
    std::unordered_map<std::string, int64_t> axis_sizes;
    int64_t device_count = 1;
    std::optional<int64_t> only_device;
  };

  // Null if there is none.
  const Mesh* FindMesh(AttributeView mesh_or_symbol, ComputationId scope);
  void ListMeshes();
  const std::set<std::string>& ManualAxesIn(ComputationId scope);
  bool IsManualBody(ComputationId computation) const;

  const Module& module_;
  // By module and name.
  std::optional<std::map<std::pair<ComputationId, std::string>, AttributeId>> named_meshes_;
  std::unordered_map<AttributeId, Mesh> meshes_;
  std::unordered_map<ComputationId, std::set<std::string>> manual_axes_;
};

}  // namespace hlocheck
