#include "core/analysis/sharding/from_shardy.h"

#include <algorithm>

#include "core/support/format.h"

namespace hlocheck {
namespace {

std::string ShardyAxesText(AttributeView axes, bool is_open = false) {
  std::string text;
  for (size_t i = 0; i < axes.size(); ++i) {
    const AttributeView axis = axes.item(i);
    text.append(i == 0 ? "\"" : ", \"").append(axis["name"].string()).append("\"");
    if (axis["size"]) text += Format(":({}){}", axis["pre_size"].integer(), axis["size"].integer());
  }
  if (is_open) text += text.empty() ? "?" : ", ?";
  return "{" + text + "}";
}

std::string ShardyMeshText(AttributeView mesh) {
  if (mesh.is(AttributeKind::kSymbol)) return "@" + mesh.string();
  std::string text;
  const AttributeView axes = mesh["axes"];
  for (size_t i = 0; i < axes.size(); ++i) {
    text += Format("{}\"{}\"={}", i == 0 ? "" : ", ", axes.item(i)["name"].string(),
                   axes.item(i)["size"].integer());
  }
  return "mesh<[" + text + "]>";
}

std::string ShardyText(AttributeView sharding) {
  std::string text = "<" + ShardyMeshText(sharding["mesh"]) + ", [";
  const AttributeView dims = sharding["dimension_shardings"];
  for (size_t i = 0; i < dims.size(); ++i) {
    text += i == 0 ? "" : ", ";
    text += ShardyAxesText(dims.item(i)["axes"], dims.item(i)["is_closed"].integer() == 0);
  }
  text += "]";
  for (const std::string name : {"replicated", "unreduced"}) {
    const AttributeView axes = sharding[name + "_axes"];
    if (axes.size() != 0) text += Format(", {}={}", name, ShardyAxesText(axes));
  }
  return text + ">";
}

}  // namespace

bool ShardyReader::IsManualBody(ComputationId computation) const {
  const OpId owner = module_.computations[computation].owner;
  return owner != kNone && module_.OpSpelling(owner) == "sdy.manual_computation";
}

ComputationId ShardyReader::ScopeOf(ComputationId computation) const {
  for (;; computation = module_.computations[computation].parent) {
    const Computation& record = module_.computations[computation];
    const bool is_module = (record.flags & HLOCHECK_COMPUTATION_TOP_LEVEL) != 0;
    if (is_module || record.parent == kNone || IsManualBody(computation)) return computation;
  }
}

const std::set<std::string>& ShardyReader::ManualAxesIn(ComputationId scope) {
  const auto [found, is_new] = manual_axes_.try_emplace(scope);
  for (; is_new && IsManualBody(scope); scope = ScopeOf(module_.computations[scope].parent)) {
    const Op& owner = module_.ops[module_.computations[scope].owner];
    const AttributeView axes = AttributeView::Find(module_, owner.attributes, "manual_axes");
    for (size_t i = 0; i < axes.size(); ++i) found->second.insert(axes.item(i).string());
  }
  return found->second;
}

void ShardyReader::ListMeshes() {
  auto& named = named_meshes_.emplace();
  for (const Computation& computation : module_.computations) {
    if ((computation.flags & HLOCHECK_COMPUTATION_TOP_LEVEL) == 0) continue;
    if (computation.blocks.count == 0) continue;
    for (const OpId id : module_.Ids(module_.blocks[computation.blocks.first].ops)) {
      if (module_.OpSpelling(id) != "sdy.mesh") continue;
      const Op& op = module_.ops[id];
      named.try_emplace(
          {op.computation, AttributeView::Find(module_, op.attributes, "sym_name").string()},
          AttributeView::Find(module_, op.attributes, "mesh").id());
    }
  }
}

const ShardyReader::Mesh* ShardyReader::FindMesh(AttributeView mesh_or_symbol,
                                                 ComputationId scope) {
  AttributeView written = mesh_or_symbol;
  if (written.is(AttributeKind::kSymbol)) {
    if (!named_meshes_) ListMeshes();
    while (IsManualBody(scope)) scope = ScopeOf(module_.computations[scope].parent);
    const auto named = named_meshes_->find({scope, written.string()});
    written = {module_, named != named_meshes_->end() ? named->second : kNone};
  }
  if (!written) return nullptr;
  const auto [found, is_new] = meshes_.try_emplace(written.id());
  Mesh& mesh = found->second;
  if (!is_new) return &mesh;
  const AttributeView axes = written["axes"];
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t size = std::max<int64_t>(axes.item(i)["size"].integer(), 0);
    mesh.axis_sizes.emplace(axes.item(i)["name"].string(), size);
    mesh.device_count = SaturatingProduct(mesh.device_count, size);
  }
  const std::span<const int64_t> devices = written["device_ids"].ints();
  if (axes.size() == 0 && devices.size() == 1) mesh.only_device = devices[0];
  return &mesh;
}

Sharding ShardyReader::Read(AttributeView written, ComputationId scope) {
  Sharding sharding{.kind = HLOCHECK_SHARDING_TILED, .text = ShardyText(written)};
  const auto unreadable = [&](const char* problem) {
    return Sharding{
        .kind = HLOCHECK_SHARDING_UNREADABLE, .text = sharding.text, .problem = problem};
  };
  const Mesh* mesh = FindMesh(written["mesh"], scope);
  if (mesh == nullptr) return unreadable("its mesh is not defined");
  if (mesh->only_device) {
    sharding.kind = HLOCHECK_SHARDING_MAXIMAL;
    sharding.devices = {*mesh->only_device};
    return sharding;
  }
  const std::set<std::string>& manual_axes = ManualAxesIn(scope);
  const auto axis_size = [&](const std::string& name) {
    const auto found = mesh->axis_sizes.find(name);
    return found != mesh->axis_sizes.end() ? found->second : 0;
  };
  int64_t used = 1;
  const auto use = [&](AttributeView axes) {
    int64_t count = 1;
    for (size_t i = 0; i < axes.size(); ++i) {
      const std::string name = axes.item(i)["name"].string();
      const AttributeView part = axes.item(i)["size"];
      const int64_t size = part && axis_size(name) != 0 ? part.integer() : axis_size(name);
      if (!manual_axes.contains(name)) count = SaturatingProduct(count, std::max<int64_t>(size, 0));
    }
    used = SaturatingProduct(used, count);
    return count;
  };
  const auto add_subgroup = [&](uint32_t kind, int64_t size) {
    if (size == 1) return;
    sharding.grid.push_back(size);
    sharding.subgroups.push_back(kind);
  };

  const AttributeView dims = written["dimension_shardings"];
  for (size_t i = 0; i < dims.size(); ++i) {
    sharding.grid.push_back(use(dims.item(i)["axes"]));
    sharding.is_open |= dims.item(i)["is_closed"].integer() == 0;
  }
  int64_t manual = 1;
  for (const std::string& name : manual_axes) {
    manual = SaturatingProduct(manual, std::max<int64_t>(axis_size(name), 1));
  }
  used = SaturatingProduct(used, manual);
  add_subgroup(HLOCHECK_SHARDING_MANUAL, manual);
  add_subgroup(HLOCHECK_SHARDING_UNREDUCED, use(written["unreduced_axes"]));
  if (used == 0 || mesh->device_count == 0 || mesh->device_count % used != 0) {
    return unreadable("its axes are not distinct parts of its mesh");
  }
  add_subgroup(HLOCHECK_SHARDING_REPLICATED, mesh->device_count / used);
  if (used == 1) {
    sharding.kind = sharding.is_open ? HLOCHECK_SHARDING_NONE : HLOCHECK_SHARDING_REPLICATED;
  }
  sharding.Simplify();
  return sharding;
}

}  // namespace hlocheck
