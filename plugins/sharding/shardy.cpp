#include "shardy.h"

#include <algorithm>

namespace hlocheck::sharding {
namespace {

bool IsTensorSharding(Attribute written) {
  return static_cast<bool>(written["dimension_shardings"_key]);
}

MaybeFault JudgePriority(Attribute dim, size_t number) {
  if (!dim["priority"_key]) return {};
  if (!dim["is_closed"_key].flag() || dim["axes"_key].size() != 0) return {};
  return Fault(kAxes, "dimension {} has a priority, but it is closed and has no axes", number)
      .Help("remove the priority, or open the dimension with `?`");
}

// `holder` says why there is nothing to split.
MaybeFault JudgeNamesNoAxes(const TensorSharding& sharding, const std::string& holder) {
  if (sharding.dims.empty() && sharding.replicated.empty() && sharding.unreduced.empty()) return {};
  return Fault(kRank, "the sharding {} can have no dimensions and no axes", holder)
      .Help("write `[]` after the mesh");
}

MaybeFault JudgeAgainstType(const TensorSharding& sharding, Type type) {
  if (sharding.mesh->is_maximal()) {
    return JudgeNamesNoAxes(sharding, Format("on mesh {}, which is one device,", *sharding.mesh));
  }
  if (!type) return JudgeNamesNoAxes(sharding, "of an op without results");
  if (type.is_tuple()) {
    if (type.members().size() != 1) {
      return Fault(kArity, "Shardy can shard a tuple only if it has one member, but this is `{}`",
                   type);
    }
    type = type.members().front();
  }
  if (MayHideShape(type)) return {};
  if (type.is_unranked()) return Fault(kRank, "`{}` has no rank, so it can have no sharding", type);
  if (!type.is_array() && !type.is_buffer())
    return JudgeNamesNoAxes(sharding, Format("of `{}`", type));
  if (sharding.dims.size() == type.rank()) return {};
  return Fault(kRank, "the sharding has {}, but `{}` has {}",
               Counted(sharding.dims.size(), "dimension"), type, type.rank())
      .Help("give a list of axes for each dimension; `{}` leaves it whole");
}

}  // namespace

bool TensorSharding::SplitsNothing() const { return std::ranges::all_of(dims, &Axes::empty); }

Axes TensorSharding::SplittingAxes() const {
  Axes all;
  for (const Axes& dim : dims) all.insert(all.end(), dim.begin(), dim.end());
  return all;
}

Shardy::Scope& Shardy::ScopeOf(Computation where) {
  const auto is_manual = [&] {
    return where.owner() && where.owner().is("sdy.manual_computation"_op);
  };
  while (!where.is_top_level() && where.parent() && !is_manual()) where = where.parent();
  const auto [found, is_new] = scopes_.try_emplace(where.id());
  Scope& scope = found->second;
  if (!is_new) return scope;
  scope.module = where;
  if (!is_manual()) return scope;
  scope.outer = &ScopeOf(where.parent());
  scope.module = scope.outer->module;
  scope.owner = where.owner();
  for (const Attribute axis : scope.owner.attribute("manual_axes"_key)) {
    scope.manual_axes.insert(axis.string());
  }
  return scope;
}

Op Shardy::OwnerOfAxis(std::string_view axis, Computation where) {
  for (const Scope* scope = &ScopeOf(where); scope != nullptr; scope = scope->outer) {
    if (scope->manual_axes.contains(axis)) return scope->owner;
  }
  return {};
}

const Mesh* Shardy::FindMesh(Attribute mesh_or_symbol, Computation module) {
  if (mesh_or_symbol.kind() != HLOCHECK_ATTRIBUTE_SYMBOL) {
    return &unnamed_meshes_.try_emplace(mesh_or_symbol.id(), mesh_or_symbol, "").first->second;
  }
  const auto [meshes, is_new] = meshes_by_module_.try_emplace(module.id());
  for (const Op op : is_new ? module.ops() : List<Op>()) {
    if (!op.is("sdy.mesh"_op) || op.is_malformed()) continue;
    const std::string_view symbol = op.string("sym_name"_key);
    meshes->second.try_emplace(symbol, op.attribute("mesh"_key), symbol);
  }
  const auto found = meshes->second.find(mesh_or_symbol.string());
  return found != meshes->second.end() ? &found->second : nullptr;
}

const TensorSharding& Shardy::Read(Attribute written, Computation where) {
  const auto [found, is_new] = ScopeOf(where).shardings.try_emplace(written.id());
  if (is_new) found->second = ReadAnew(written, where);
  return found->second;
}

TensorSharding Shardy::ReadAnew(Attribute written, Computation where) {
  TensorSharding sharding;
  if (!IsTensorSharding(written)) {
    sharding.fault = Fault(kAttributeKind, "`sdy.sharding` must be one `#sdy.sharding<...>` here");
    return sharding;
  }
  sharding.mesh = FindMesh(written["mesh"_key], ScopeOf(where).module);
  if (sharding.mesh == nullptr) return sharding;
  if (sharding.mesh->fault()) {
    if (sharding.mesh->symbol().empty()) sharding.fault = sharding.mesh->fault();
    return sharding;
  }
  AxisReader reader(*sharding.mesh);
  sharding.written_dims = written["dimension_shardings"_key];
  for (const Attribute dim : sharding.written_dims) {
    if (!sharding.fault) sharding.fault = JudgePriority(dim, sharding.dims.size());
    sharding.dims.push_back(reader.Read(dim["axes"_key]));
  }
  sharding.replicated = reader.ReadInMeshOrder(written["replicated_axes"_key], "replicated");
  sharding.unreduced = reader.ReadInMeshOrder(written["unreduced_axes"_key], "unreduced");
  if (const Attribute reduction = written["reduction_op"_key])
    sharding.reduction = reduction.string();
  if (!sharding.fault) sharding.fault = reader.JudgeNamesAndParts();
  for (const Axes& axes : {sharding.SplittingAxes(), sharding.replicated, sharding.unreduced}) {
    for (const Axis& axis : axes) {
      const Op owner = OwnerOfAxis(axis.name, where);
      if (!owner || sharding.fault) continue;
      sharding.fault = Fault(kManualComputation,
                             "axis `\"{}\"` is manual here, so no sharding can name it", axis.name)
                           .Note(owner.place(), "it is made manual here");
    }
  }
  return sharding;
}

bool Shardy::Check(Attribute written, Type type, Computation where, const Site& site) {
  const TensorSharding& sharding = Read(written, where);
  MaybeFault fault = sharding.fault;
  if (sharding.is_sound()) {
    fault = JudgeAgainstType(sharding, type);
  } else if (!fault && sharding.mesh == nullptr) {
    // One missing definition is one mistake, and it may be in text that could not be read.
    const Computation module = ScopeOf(where).module;
    const std::string_view symbol = written["mesh"_key].string();
    if (!module.is_incomplete() && reported_symbols_.emplace(module.id(), symbol).second) {
      fault =
          Fault(kMesh, "mesh `@{}` is not defined", symbol)
              .Help(Format("define it in the module, as in `sdy.mesh @{} = <[\"x\"=2]>`", symbol));
    }
  }
  if (!fault) return sharding.is_sound();
  std::move(*fault)
      .In(site.noun.empty() ? "" : Format("{} {}", site.noun, site.number))
      .Report(context_, site.place);
  return false;
}

bool Shardy::CheckEach(Op op, Attribute list, const List<Value>& values, std::string_view noun) {
  const Computation where = op.computation();
  const size_t count = list.size();
  if (list.kind() != HLOCHECK_ATTRIBUTE_LIST || (count != 0 && !IsTensorSharding(list[0]))) {
    context_.Report(kAttributeKind, op.place(),
                    "on an op, `sdy.sharding` must be an `#sdy.sharding_per_value<[...]>`");
    return false;
  }
  // An op without values can still be placed on one device, or on all.
  if (values.empty() && count == 1 && Read(list[0], where).SplitsNothing()) {
    return Check(list[0], Type(), where, {op.place()});
  }
  if (count != values.size()) {
    context_.Report(kArity, op.place(), "`{}` has {}, but {} for {}", op.spelling(),
                    Counted(values.size(), noun), Counted(count, "sharding"),
                    values.size() == 1 ? "it" : "them");
    return false;
  }
  const bool is_plain = count == 1 && op.callees().empty();
  bool is_sound = true;
  for (size_t i = 0; i < count; ++i) {
    is_sound &= Check(list[i], values[i].type(), where, {op.place(), is_plain ? "" : noun, i});
  }
  return is_sound;
}

const TensorSharding* Shardy::Find(Value value) {
  const Op op = value.op();
  if (!op) return FindForArgument(value);
  const size_t index = value.id() - op.result().id();
  for (const Attribute written :
       {op.attribute("out_sharding"_key), op.attribute("out_shardings"_key)[index],
        op.attribute("sdy.sharding"_key)[index]}) {
    if (written) return &Read(written, op.computation());
  }
  return nullptr;
}

const TensorSharding* Shardy::FindForArgument(Value argument) {
  const Computation computation = argument.computation();
  if (!computation || computation.parameters().empty()) return nullptr;
  const size_t index = argument.id() - computation.parameters().front().id();
  const Op owner = computation.owner();
  if (owner && owner.is("while"_op)) {
    if (index >= owner.results().size()) return nullptr;
    // An edge on the loop's result holds the sharding of that part of its state.
    const List<Op> users = owner.result(index).users();
    const bool has_edge =
        users.size() == 1 && users[0].is("sdy.data_flow_edge"_op) && !users[0].is_malformed();
    return Find(has_edge ? users[0].result() : owner.result(index));
  }
  if (owner && owner.is("stablehlo.async_start"_op) && index < owner.operands().size() &&
      !owner.reads_foreign() && !owner.is_malformed()) {
    return Find(owner.operand(index));
  }
  const Attribute written =
      owner ? owner.attribute("in_shardings"_key)[index]
            : computation.attribute("parameter_attributes"_key)[index]["sdy.sharding"_key];
  if (!written) return nullptr;
  const TensorSharding& outside = Read(written, owner ? owner.computation() : computation);
  if (!owner || !owner.is("sdy.manual_computation"_op)) return &outside;
  const auto [found, is_new] = manual_arguments_.try_emplace(argument.id(), outside);
  TensorSharding& inside = found->second;
  const auto is_manual = [&](const Axis& axis) {
    return OwnerOfAxis(axis.name, computation) == owner;
  };
  for (Axes& dim : inside.dims) std::erase_if(dim, is_manual);
  std::erase_if(inside.replicated, is_manual);
  std::erase_if(inside.unreduced, is_manual);
  return &inside;
}

const Mesh* CommonMesh(const std::vector<const TensorSharding*>& shardings) {
  const Mesh* common = nullptr;
  for (const TensorSharding* sharding : shardings) {
    const Mesh& mesh = *sharding->mesh;
    if (common == nullptr || common->is_empty()) {
      common = &mesh;
    } else if (!mesh.is_empty() &&
               (!mesh.HasAxesOf(*common) || mesh.is_maximal() != common->is_maximal())) {
      return nullptr;
    }
  }
  return common;
}

}  // namespace hlocheck::sharding
