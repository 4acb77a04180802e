// Shardy's ops that give a value another sharding. A collective says how, so its result's sharding
// follows from its operand's.
#include <algorithm>
#include <vector>

#include "fault.h"
#include "propagation.h"
#include "shardy.h"

namespace hlocheck::sharding {
namespace {

const Rule kCollective({
    .name = "collective",
    .summary =
        "A Shardy collective's `out_sharding` is what its axes make of its operand's sharding.",
    .explanation = "A gather takes axes from the end of a dimension's list, a slice adds them "
                   "there, and an all-to-all does both. A reduction leaves the dimensions alone, "
                   "and a permute keeps the number of tiles in each.",
    .example = "// %a is sharded <@mesh, [{\"x\", \"y\"}]>\n"
               "%0 = sdy.all_gather [{\"x\"}] %a out_sharding=<@mesh, [{\"y\"}]> : tensor<8xf32>",
});

// An axis can become unreduced only as a sum, and keeps its operator until it is reduced.
MaybeFault JudgeReductionKept(const TensorSharding& in, const TensorSharding& out) {
  if (out.unreduced.empty() || *in.mesh != *out.mesh) return {};
  const auto is_new = [&](const Axis& axis) {
    return FindOverlap({axis}, in.unreduced) == nullptr;
  };
  const auto added = std::ranges::find_if(out.unreduced, is_new);
  const bool keeps_some = FindOverlap(out.unreduced, in.unreduced) != nullptr;
  if (keeps_some && added != out.unreduced.end() && in.reduction != "sum") {
    return Fault(kCollective,
                 "`{}` can become unreduced only as a `sum`, but the operand's unreduced axes wait "
                 "for a `{}`",
                 *added, in.reduction);
  }
  const std::string_view wanted = keeps_some ? in.reduction : "sum";
  if (out.reduction == wanted) return {};
  return Fault(kCollective, "the result's unreduced axes wait for a `{}`, but must wait for a `{}`",
               out.reduction, wanted);
}

class Collective {
 public:
  Collective(Op op, const TensorSharding& in, const TensorSharding& out)
      : op_(op), in_(in), out_(out), mesh_(*out.mesh), reader_(mesh_), expected_(in.dims) {}

  MaybeFault Judge() {
    if (in_.dims.size() != out_.dims.size()) {
      return Fault(kCollective, "the operand's sharding has {}, but the result's has {}",
                   Counted(in_.dims.size(), "dimension"), out_.dims.size());
    }
    if (op_.is("sdy.collective_permute"_op)) return JudgePermute();
    if (*in_.mesh != mesh_) return MeshesDiffer();
    if (MaybeFault fault = Apply()) return fault;
    for (size_t dim = 0; dim < expected_.size(); ++dim) {
      if (expected_[dim] == out_.dims[dim]) continue;
      return Fault(kCollective,
                   "`{}` leaves dimension {} split over `{}`, but `out_sharding` has `{}`",
                   op_.spelling(), dim, AxesText(expected_[dim]), AxesText(out_.dims[dim]))
          .Note(op_.operand(0).place(),
                Format("the operand has `{}` there", AxesText(in_.dims[dim])));
    }
    return JudgeReductionKept(in_, out_);
  }

 private:
  Fault MeshesDiffer() const {
    return Fault(kCollective, "the operand is on mesh {}, but the result is on mesh {}", *in_.mesh,
                 mesh_);
  }

  MaybeFault Apply() {
    if (op_.is("sdy.all_gather"_op)) return ApplyPerDimension("gathering_axes"_key, true);
    if (op_.is("sdy.all_slice"_op)) return ApplyPerDimension("slicing_axes"_key, false);
    if (op_.is("sdy.all_to_all"_op)) return ApplyAllToAll();
    if (op_.is("sdy.all_reduce"_op)) return ApplyAllReduce();
    if (op_.is("sdy.replicated_to_unreduced"_op)) return ApplyReplicatedToUnreduced();
    if (op_.is("sdy.reduce_scatter"_op)) {
      MaybeFault fault = ApplyPerDimension("reduce_scatter_axes"_key, false);
      return fault ? fault : JudgeOperator(moved_);
    }
    MaybeFault fault = ApplyPerDimension("axes"_key, true);
    return fault ? fault : JudgeBecomeUnreduced(moved_);
  }

  MaybeFault ApplyPerDimension(const Key& key, bool gathers) {
    std::vector<Axes> lists;
    for (const Attribute list : op_.attribute(key)) lists.push_back(reader_.Read(list));
    if (MaybeFault fault = reader_.JudgeNames()) return fault;
    if (lists.size() != expected_.size()) {
      return Fault(kCollective, "`{}` has {} of axes, but the sharding has {}", op_.spelling(),
                   Counted(lists.size(), "list"), Counted(expected_.size(), "dimension"));
    }
    for (size_t dim = 0; dim < lists.size(); ++dim) {
      moved_.insert(moved_.end(), lists[dim].begin(), lists[dim].end());
      if (!gathers) {
        Slice(dim, lists[dim]);
      } else if (MaybeFault fault = Gather(dim, lists[dim])) {
        return fault;
      }
    }
    return {};
  }

  void Slice(size_t dim, const Axes& axes) {
    for (const Axis& axis : axes) Append(expected_[dim], axis, mesh_);
  }

  MaybeFault Gather(size_t dim, const Axes& axes) {
    Axes& left = expected_[dim];
    for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
      if (left.empty() || left.back().position != axis->position ||
          left.back().end() != axis->end() || axis->begin < left.back().begin) {
        return Fault(kCollective,
                     "dimension {} of the operand is split over `{}`, which does not end in `{}`",
                     dim, AxesText(in_.dims[dim]), AxesText(axes))
            .Help("only a dimension's last axes can be taken from it");
      }
      Axis& last = left.back();
      last.is_part = true;
      last.size = axis->begin % last.begin == 0 ? axis->begin / last.begin : 1;
      if (last.size == 1) left.pop_back();
    }
    return {};
  }

  MaybeFault ApplyAllToAll() {
    const Attribute moves = op_.attribute("params"_key);
    if (moves.size() == 0) return Fault(kCollective, "`{}` moves no axes", op_.spelling());
    std::vector<Axes> lists;
    for (const Attribute move : moves) lists.push_back(reader_.Read(move["axes"_key]));
    if (MaybeFault fault = reader_.JudgeNames()) return fault;
    std::vector<bool> is_used(expected_.size());
    int64_t previous = -1;
    for (size_t i = 0; i < lists.size(); ++i) {
      const int64_t source = moves[i]["source_dimension"_key].integer();
      const int64_t target = moves[i]["target_dimension"_key].integer();
      for (const int64_t dim : {source, target}) {
        if (dim < 0 || dim >= std::ssize(expected_)) {
          return Fault(kCollective, "`{}->{}` names dimension {}, but `{}` has {}", source, target,
                       dim, op_.type(), Counted(expected_.size(), "dimension"));
        }
        if (is_used[dim])
          return Fault(kCollective, "dimension {} is a source or a target twice", dim);
        is_used[dim] = true;
      }
      if (source < previous) {
        return Fault(kCollective, "source dimension {} comes after {}", source, previous)
            .Help("list the moves in the order of their sources");
      }
      previous = source;
      if (MaybeFault fault = Gather(source, lists[i])) return fault;
      Slice(target, lists[i]);
    }
    return {};
  }

  MaybeFault ApplyAllReduce() {
    const Axes axes = reader_.ReadInMeshOrder(op_.attribute("reduction_axes"_key), "reduction");
    if (MaybeFault fault = reader_.JudgeNames()) return fault;
    if (MaybeFault fault = JudgeUnused(axes, in_.SplittingAxes(), "splits the operand"))
      return fault;
    if (MaybeFault fault = JudgeUnused(axes, in_.replicated, "is replicated in the operand"))
      return fault;
    if (MaybeFault fault = JudgeUnused(axes, out_.unreduced, "stays unreduced in the result"))
      return fault;
    if (in_.mesh->symbol() != mesh_.symbol() && !in_.SplitsNothing()) return MeshesDiffer();
    return JudgeOperator(axes);
  }

  MaybeFault ApplyReplicatedToUnreduced() {
    const Axes axes = reader_.ReadInMeshOrder(op_.attribute("axes"_key), "unreduced");
    if (MaybeFault fault = reader_.JudgeNames()) return fault;
    if (axes.empty()) return Fault(kCollective, "`{}` names no axes", op_.spelling());
    if (MaybeFault fault = JudgeUnused(axes, in_.SplittingAxes(), "splits the operand"))
      return fault;
    if (MaybeFault fault = JudgeUnused(axes, in_.unreduced, "is already unreduced")) return fault;
    for (size_t dim = 0; dim < in_.dims.size(); ++dim) {
      const Attribute before = in_.written_dims[dim];
      const Attribute after = out_.written_dims[dim];
      if (before["is_closed"_key].flag() != after["is_closed"_key].flag() ||
          before["priority"_key].integer(-1) != after["priority"_key].integer(-1)) {
        return Fault(kCollective, "`{}` cannot open or close dimension {}, or change its priority",
                     op_.spelling(), dim);
      }
    }
    return JudgeBecomeUnreduced(axes);
  }

  MaybeFault JudgeUnused(const Axes& axes, const Axes& used, std::string_view how) const {
    const Axis* axis = FindOverlap(axes, used);
    if (axis == nullptr) return {};
    return Fault(kCollective, "`{}` cannot work along `{}`, which {}", op_.spelling(), *axis, how);
  }

  MaybeFault JudgeOperator(const Axes& reduced) const {
    const Attribute written = op_.attribute("reduction_op"_key);
    const std::string_view own = written ? written.string() : "sum";
    if (own == in_.reduction || FindOverlap(reduced, in_.unreduced) == nullptr) return {};
    return Fault(kCollective, "`{}` takes a `{}`, but the operand's unreduced axes wait for a `{}`",
                 op_.spelling(), own, in_.reduction);
  }

  MaybeFault JudgeBecomeUnreduced(Axes axes) const {
    if (out_.reduction != "sum") {
      return Fault(kCollective, "`{}` makes the terms of a `sum`, but `out_sharding` has `{}`",
                   op_.spelling(), out_.reduction);
    }
    axes.insert(axes.end(), in_.unreduced.begin(), in_.unreduced.end());
    std::sort(axes.begin(), axes.end());
    Axes joined;
    for (const Axis& axis : axes) Append(joined, axis, mesh_);
    if (joined == out_.unreduced) return {};
    return Fault(kCollective, "`{}` leaves `{}` unreduced, but `out_sharding` has `{}`",
                 op_.spelling(), AxesText(joined), AxesText(out_.unreduced));
  }

  MaybeFault JudgePermute() const {
    const Mesh& before = *in_.mesh;
    if (!before.HasAxesOf(mesh_)) {
      return Fault(kCollective, "the operand's mesh has the axes `{}`, but the result's has `{}`",
                   before.AxesText(), mesh_.AxesText());
    }
    if (before.symbol() != mesh_.symbol() && before.HasDevicesOf(mesh_)) {
      return Fault(kCollective, "meshes {} and {} differ only in name", before, mesh_)
          .Help("keep the operand's mesh, unless the result's reorders the devices");
    }
    for (size_t dim = 0; dim < in_.dims.size(); ++dim) {
      if (DeviceCount(in_.dims[dim]) == DeviceCount(out_.dims[dim])) continue;
      return Fault(kCollective, "dimension {} has {} in the operand, but {} in the result", dim,
                   Counted(DeviceCount(in_.dims[dim]), "tile"), DeviceCount(out_.dims[dim]));
    }
    return {};
  }

  Op op_;
  const TensorSharding& in_;
  const TensorSharding& out_;
  const Mesh& mesh_;
  AxisReader reader_;
  std::vector<Axes> expected_;  // For each dimension of the result.
  Axes moved_;
};

// The result's sharding, or null if it or the op's types are wrong.
const TensorSharding* CheckOutSharding(Op op, Context& context) {
  Shardy& shardy = context.state<Shardy>();
  const Attribute written = op.attribute("out_sharding"_key);
  const bool is_sound = Holds(JudgeKeepsType(op), context, op.type_place()) &&
                        shardy.Check(written, op.type(), op.computation(), {op.place()});
  return is_sound ? &shardy.Read(written, op.computation()) : nullptr;
}

void CheckCollective(Op op, Context& context) {
  if (!Holds(JudgeTakesTensor(op, false), context, op.operand_place(0))) return;
  const TensorSharding* out = CheckOutSharding(op, context);
  if (out == nullptr) return;
  const TensorSharding* in = context.state<Shardy>().Find(op.operand(0));
  if (in != nullptr) {
    // If its rank is not the type's, that is reported where it is written.
    const bool is_usable =
        in->is_sound() && (in->dims.size() == op.type().rank() || in->mesh->is_maximal());
    if (is_usable) Holds(Collective(op, *in, *out).Judge(), context, op.place());
  } else if (op.is("sdy.all_slice"_op, "sdy.all_reduce"_op, "sdy.reduce_scatter"_op)) {
    const TensorSharding whole{.mesh = out->mesh, .dims = std::vector<Axes>(out->dims.size())};
    Holds(Collective(op, whole, *out).Judge(), context, op.place());
  } else {
    context
        .Report(kCollective, op.operand_place(0),
                "`{}` starts from its operand's sharding, but `{}` has none", op.spelling(),
                NameOf(op.operand(0)))
        .Help("give it one, or use `sdy.reshard`");
  }
}

Value BeforeBarriers(Value value) {
  for (Op op = value.op(); op && op.is("sdy.propagation_barrier"_op) && !op.is_malformed();
       op = value.op()) {
    value = op.operand(0);
  }
  return value;
}

void CheckReshard(Op op, Context& context) {
  const TensorSharding* out = CheckOutSharding(op, context);
  if (out == nullptr || out->unreduced.empty()) return;
  const TensorSharding* in = context.state<Shardy>().Find(BeforeBarriers(op.operand(0)));
  if (in != nullptr && in->is_sound()) Holds(JudgeReductionKept(*in, *out), context, op.place());
}

const OpCheck kCollectiveCheck(kCollective,
                               {"sdy.all_gather", "sdy.all_reduce", "sdy.all_slice",
                                "sdy.all_to_all", "sdy.collective_permute", "sdy.reduce_scatter",
                                "sdy.replicated_to_unreduced", "sdy.sharded_to_unreduced"},
                               CheckCollective);
const OpCheck kReshardCheck(kCollective, {"sdy.reshard", "sdy.sharding_constraint"}, CheckReshard);

}  // namespace
}  // namespace hlocheck::sharding
