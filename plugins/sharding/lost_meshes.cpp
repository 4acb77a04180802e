// Shardy's shardings cross HLO as strings in frontend attributes, which no verifier reads.
#include <algorithm>
#include <map>
#include <set>

#include "fault.h"

namespace hlocheck::sharding {
namespace {

const Rule kLostMesh({
    .name = "lost-mesh",
    .severity = Severity::kWarning,
    .summary = "A Shardy sharding in a frontend attribute names a mesh that the module defines.",
    .explanation = "The meshes travel in the module's frontend attribute `xla.sdy.meshes`, or as "
                   "`sdy.mesh` ops, and a tool that rebuilds a module easily drops them. The "
                   "verifier accepts that, and the compiler aborts when it partitions the module.",
    .example = "HloModule m, num_partitions=2\n"
               "ENTRY main {\n"
               "  ROOT x = f32[8] parameter(0), "
               "frontend_attributes={xla.sdy.sharding=\"#sdy.sharding<@mesh, [{\\\"x\\\"}]>\"}\n"
               "}",
});

// Older releases escape these strings twice.
std::string_view Unquoted(std::string_view name) {
  constexpr std::string_view kWrapping = " \"\\";
  name.remove_prefix(std::min(name.find_first_not_of(kWrapping), name.size()));
  return name.substr(0, name.find_last_not_of(kWrapping) + 1);
}

// `a` and `b` of `{a = #sdy.mesh<...>, b = #sdy.mesh<...>}`.
void AddDefinedMeshes(std::string_view text, std::set<std::string_view>& names) {
  constexpr std::string_view kMark = "#sdy.mesh";
  for (size_t at = text.find(kMark); at != std::string_view::npos; at = text.find(kMark)) {
    const std::string_view before = text.substr(0, text.rfind('=', at));
    names.insert(Unquoted(before.substr(before.find_last_of("{,") + 1)));
    text.remove_prefix(at + kMark.size());
  }
}

// `a` and `b` of `#sdy.sharding_per_value<[<@a, [...]>, <@b, [...]>]>`.
std::set<std::string_view> NamedMeshes(std::string_view text) {
  std::set<std::string_view> names;
  for (size_t at = text.find("<@"); at != std::string_view::npos; at = text.find("<@")) {
    text.remove_prefix(at + 2);
    names.insert(Unquoted(text.substr(0, text.find_first_of(",>"))));
  }
  return names;
}

// Where the strings name each mesh.
class MeshUses {
 public:
  struct Use {
    Place first;
    std::string_view attribute;
    uint64_t count = 0;
  };

  explicit MeshUses(Context& context) {
    const Module module = context.module();
    device_count_ = module.attribute(PartitionCountKey(module)).integer();
    // Nothing reads the strings for one device, nor those that are left in a compiled module.
    is_read_ = device_count_ != 1 && !module.attribute("is_scheduled"_key).flag();
  }

  bool is_read() const { return is_read_; }
  const std::map<std::string_view, Use>& by_mesh() const { return by_mesh_; }

  void Add(Attribute frontend_attributes, Place place) {
    for (size_t i = 0; i < frontend_attributes.size(); ++i) {
      const std::string_view key = frontend_attributes.key(i);
      const bool has_shardings =
          key == "xla.sdy.sharding" || (key.starts_with("xla.sdy.") && key.ends_with("_shardings"));
      if (!has_shardings) continue;
      const std::string_view text = frontend_attributes[i].string();
      // Without a count, only an axis's name shows that there are several devices.
      if (device_count_ == 0 && text.find('"') == std::string_view::npos) continue;
      for (const std::string_view mesh : NamedMeshes(text)) {
        ++by_mesh_.try_emplace(mesh, Use{place, key}).first->second.count;
      }
    }
  }

 private:
  int64_t device_count_;  // 0 if the module does not say.
  bool is_read_;
  std::map<std::string_view, Use> by_mesh_;
};

void NoteMeshesOfOp(Op op, Context& context) {
  const Key key = FrontendAttributesKey(op.module());
  const Attribute attributes = op.attribute(key);
  if (!attributes || !context.state<MeshUses>().is_read()) return context.Vouch();
  context.state<MeshUses>().Add(attributes, op.module().is_hlo() ? op.place(key) : op.place());
}

void NoteMeshesOfSignature(Computation function, MeshUses& uses) {
  const Key key = FrontendAttributesKey(function.module());
  const Attribute parameters = function.attribute("parameter_attributes"_key);
  for (size_t i = 0; i < std::min(parameters.size(), function.parameters().size()); ++i) {
    uses.Add(parameters[i][key], function.parameters()[i].place());
  }
  for (const Attribute result : function.attribute("result_attributes"_key)) {
    uses.Add(result[key], function.place());
  }
}

std::set<std::string_view> DefinedMeshes(Module module) {
  std::set<std::string_view> names;
  const Key key = FrontendAttributesKey(module);
  AddDefinedMeshes(module.attribute(key)["xla.sdy.meshes"_key].string(), names);
  for (const Computation computation : module.computations()) {
    if (!computation.is_top_level()) continue;
    AddDefinedMeshes(computation.attribute(key)["xla.sdy.meshes"_key].string(), names);
    for (const Op op : computation.ops()) {
      if (op.is("sdy.mesh"_op)) names.insert(op.string("sym_name"_key));
    }
  }
  return names;
}

void ReportLostMeshes(Module module, Context& context) {
  MeshUses& uses = context.state<MeshUses>();
  if (!uses.is_read()) return;
  uses.Add(module.attribute(FrontendAttributesKey(module)),
           module.place(FrontendAttributesKey(module)));
  if (module.is_stablehlo()) {
    for (const Computation computation : module.computations()) {
      if (!computation.is_region()) NoteMeshesOfSignature(computation, uses);
    }
  }
  if (uses.by_mesh().empty()) return;
  const std::set<std::string_view> defined = DefinedMeshes(module);
  for (const auto& [mesh, use] : uses.by_mesh()) {
    if (defined.contains(mesh)) continue;
    Finding finding = context.Report(
        kLostMesh, use.first, "`{}` names mesh `@{}`, which is not defined", use.attribute, mesh);
    finding.Help("define it in the module's frontend attribute `xla.sdy.meshes`");
    if (use.count > 1) finding.Occurrences(use.count);
  }
}

const OpCheck kMeshUseCheck(kLostMesh, NoteMeshesOfOp);
const ModuleCheck kLostMeshCheck(kLostMesh, ReportLostMeshes);

}  // namespace
}  // namespace hlocheck::sharding
