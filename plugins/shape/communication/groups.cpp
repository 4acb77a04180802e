#include "groups.h"

#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace shape {
namespace {

Groups FlawedGroups(std::string flaw, bool is_verified = true) {
  return {.ids = {}, .flaw = std::move(flaw), .is_flaw_verified = is_verified};
}

// These hold each id once by construction.
Groups RegularGroups(int64_t total, int64_t size) {
  const IdSummary ids{
      .total = total, .greatest = total - 1, .first_absent = total, .most_repeats = 1};
  return {.ids = ids, .first_size = size, .other_size = size, .flaw = ""};
}

Groups SurveyListedGroups(Attribute list, bool is_hlo) {
  Groups groups;
  groups.first_size = groups.other_size = std::ssize(list[0].ints());
  std::vector<int64_t> ids;
  for (const Attribute item : list) {
    const Ints group = item.ints();
    if (group.empty() && is_hlo) groups.flaw = "has an empty group";
    if (groups.other_size == groups.first_size) groups.other_size = std::ssize(group);
    ids.insert(ids.end(), group.begin(), group.end());
  }
  groups.is_padded = !is_hlo && std::erase(ids, -1) != 0;
  groups.ids = IdSummary::Of(std::move(ids));
  return groups;
}

Groups SurveyIotaGroups(Attribute iota) {
  const int64_t count = iota["group_count"_key].integer();
  const int64_t size = iota["group_size"_key].integer();
  const Ints dims = iota["iota_dims"_key].ints();
  const Ints order = iota["iota_permutation"_key].ints();

  int64_t total = 1;
  for (const int64_t dim : dims) {
    total = SaturatingProduct(total, dim);
    if (dim <= 0 || total == INT64_MAX) {
      return FlawedGroups(Format("has an iota with a dimension of size {}", dim));
    }
  }
  if (size <= 0 || Wide{count} * size != total) {
    return FlawedGroups(Format("has {} of {}, but an iota of {}", Counted(count, "group"),
                               Counted(size, "device"), total));
  }
  const IdSummary axes = IdSummary::Of({order.begin(), order.end()});
  if (order.size() != dims.size() || axes.first_absent != axes.total) {
    return FlawedGroups(Format("transposes its iota by {}, which is no order of its {}", order,
                               Counted(dims.size(), "dimension")));
  }
  return RegularGroups(total, size);
}

class GroupSurveys {
 public:
  const Groups& Of(Op op) {
    const Attribute attribute = op.attribute("replica_groups"_key);
    const auto [entry, is_new] = by_attribute_.try_emplace(attribute.id());
    if (!is_new) return entry->second;
    if (attribute["iota_dims"_key]) return entry->second = SurveyIotaGroups(attribute);
    if (attribute["mesh"_key]) return entry->second = SurveyMeshGroups(attribute, op.module());
    return entry->second = SurveyListedGroups(attribute["groups"_key], op.module().is_hlo());
  }

 private:
  struct Mesh {
    explicit Mesh(Attribute mesh) {
      for (const Attribute axis : mesh["axes"_key]) {
        const int64_t size = axis["size"_key].integer();
        axis_sizes.emplace(axis["name"_key].string(), size);
        device_count = CountProduct(device_count, size);
      }
    }

    std::unordered_map<std::string_view, int64_t> axis_sizes;
    int64_t device_count = 1;
  };

  // Null if no op defines the symbol.
  const Mesh* FindMesh(std::string_view name, Module module) {
    if (!named_meshes_) {
      named_meshes_.emplace();
      for (const Computation function : module.computations()) {
        function_names_.insert(function.name());
      }
      for (const Op op : module.ops()) {
        const Attribute symbol = op.attribute("sym_name"_key);
        if (symbol) named_meshes_->try_emplace(symbol.string(), op.attribute("mesh"_key));
      }
    }
    const auto found = named_meshes_->find(name);
    return found != named_meshes_->end() ? &found->second : nullptr;
  }

  Groups SurveyMeshGroups(Attribute groups, Module module) {
    const Attribute written = groups["mesh"_key];
    const bool is_inline = written.kind() == HLOCHECK_ATTRIBUTE_DICTIONARY;
    const Mesh own(written);
    const Mesh* mesh = is_inline ? &own : FindMesh(written.string(), module);
    if (mesh == nullptr) {
      // The verifier takes any symbol.
      const bool is_function = function_names_.contains(written.string());
      return FlawedGroups(Format("names the mesh `@{}`, which is {}", written.string(),
                                 is_function ? "a function" : "not defined"),
                          !is_function);
    }
    int64_t size = 1;
    for (const Attribute axis : groups["axes"_key]) {
      const std::string_view name = axis["name"_key].string();
      const auto whole = mesh->axis_sizes.find(name);
      if (whole == mesh->axis_sizes.end()) {
        return FlawedGroups(Format("names the axis `{}`, which its mesh lacks", name), is_inline);
      }
      size = CountProduct(size, axis["size"_key].integer(whole->second));
    }
    Groups regular = RegularGroups(mesh->device_count, size);
    regular.is_on_mesh = true;
    return regular;
  }

  std::unordered_map<Id, Groups> by_attribute_;
  std::optional<std::unordered_map<std::string_view, Mesh>> named_meshes_;
  std::unordered_set<std::string_view> function_names_;
};

}  // namespace

const Groups& GroupsOf(Op op, Context& context) { return context.state<GroupSurveys>().Of(op); }

}  // namespace shape
