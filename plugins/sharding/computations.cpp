// `sdy.manual_computation` and `sdy.named_computation`: ops whose body takes their operands and
// gives their results.
#include <algorithm>
#include <set>
#include <vector>

#include "fault.h"
#include "shardy.h"

namespace hlocheck::sharding {

const Rule kManualComputation({
    .name = "manual-computation",
    .summary =
        "A manual computation's body works on its values' shapes divided by the manual axes.",
    .explanation = "The manual axes belong to the one mesh of its shardings, come first in each "
                   "dimension, and divide it evenly. Nothing in the body can name them again.",
    .example =
        "sdy.mesh @mesh = <[\"x\"=2]>\n"
        "%0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{\"x\"}]>]\n"
        "    out_shardings=[<@mesh, [{\"x\"}]>] manual_axes={\"x\"} (%mine: tensor<8xf32>) {\n"
        "  sdy.return %mine : tensor<8xf32>\n"
        "} : (tensor<8xf32>) -> tensor<8xf32>",
});

namespace {

const Rule kNamedComputation({
    .name = "named-computation",
    .summary = "A named computation's body takes its operands' types and returns its results'.",
    .explanation = "It is a call with the callee written in place.",
    .example = "%0 = sdy.named_computation<\"f\">(%a) (%b: tensor<4xf32>) {\n"
               "  sdy.return %b : tensor<4xf32>\n"
               "} : (tensor<8xf32>) -> tensor<4xf32>",
});

// An op's operands or results, with the values of its body that stand for them.
struct Boundary {
  static Boundary Inputs(Op op) {
    return {op,        op.operands(), op.callee().parameters(), op.attribute("in_shardings"_key),
            "operand", "takes"};
  }
  static Boundary Outputs(Op op) {
    return {op,       op.results(), op.callee().results(), op.attribute("out_shardings"_key),
            "result", "returns"};
  }

  MaybeFault JudgeCounts(const Rule& rule) const {
    if (outer.size() == inner.size()) return {};
    return Fault(rule, "`{}` has {}, but its body {} {}", op.spelling(),
                 Counted(outer.size(), noun), verb, inner.size());
  }
  Fault WithNote(Fault fault, size_t index) const {
    return std::move(fault).Note(inner[index].place(), Format("the body {} this", verb));
  }

  Op op;
  List<Value> outer;
  List<Value> inner;
  Attribute shardings;
  std::string_view noun;
  std::string_view verb;
};

using AxisNames = std::set<std::string_view>;

MaybeFault JudgeLocalType(const Boundary& boundary, size_t index, const TensorSharding& sharding,
                          const AxisNames& manual_axes) {
  const Type global = boundary.outer[index].type();
  const Type local = boundary.inner[index].type();
  std::vector<int64_t> expected(global.dims().begin(), global.dims().end());
  const auto is_manual = [&](const Axis& axis) { return manual_axes.contains(axis.name); };
  for (size_t dim = 0; dim < sharding.dims.size(); ++dim) {
    const Axes& axes = sharding.dims[dim];
    const auto first_free = std::ranges::find_if_not(axes, is_manual);
    if (const auto late = std::find_if(first_free, axes.end(), is_manual); late != axes.end()) {
      return Fault(kManualComputation,
                   "manual axis `{}` comes after free axis `{}` in dimension {}", *late,
                   *first_free, dim)
          .Help("list a dimension's manual axes first");
    }
    if (dim >= expected.size() || global.is_dynamic(dim)) continue;
    const Axes manual(axes.begin(), first_free);
    if (expected[dim] % DeviceCount(manual) != 0) {
      return Fault(kManualComputation,
                   "the manual axes `{}` split dimension {} of `{}` in {}, which is uneven",
                   AxesText(manual), dim, global, DeviceCount(manual))
          .Help("pad the dimension to a multiple of that");
    }
    expected[dim] /= DeviceCount(manual);
  }
  if (!global.is_array() || sharding.mesh->is_maximal()) return {};
  bool fits = local.is_array() && local.element() == global.element() &&
              local.rank() == global.rank() && local.dynamic_dims() == global.dynamic_dims();
  for (size_t dim = 0; fits && dim < expected.size(); ++dim) {
    fits = global.is_dynamic(dim) || local.dim(dim) == expected[dim];
  }
  if (fits || !SignatureTypes::IsReliable(boundary.inner[index])) return {};
  return boundary.WithNote(
      Fault(kManualComputation, "`{}` divided by the manual axes is `{}`, but the body {} `{}`",
            global, ArrayText(global.element(), expected, global.dynamic_dims()), boundary.verb,
            local),
      index);
}

// Absent if one is unknown, or manual already.
std::optional<AxisNames> CheckManualAxes(Op op, const std::vector<const TensorSharding*>& shardings,
                                         Context& context) {
  const Mesh* mesh = CommonMesh(shardings);
  const auto judge = [&](std::string_view name) -> MaybeFault {
    if (const Op owner = context.state<Shardy>().OwnerOfAxis(name, op.computation())) {
      return Fault(kManualComputation, "axis `\"{}\"` is already manual", name)
          .Note(owner.place(), "it is made manual here");
    }
    if (shardings.empty() || (mesh != nullptr && mesh->PositionOf(name))) return {};
    if (mesh == nullptr) {
      return Fault(kManualComputation,
                   "the in and out shardings are on meshes with different axes");
    }
    return Fault(kManualComputation, "mesh {} has no axis `\"{}\"` to make manual", *mesh, name)
        .Help(Format("its axes are `{}`", mesh->AxesText()));
  };
  AxisNames names;
  for (const Attribute axis : op.attribute("manual_axes"_key)) {
    if (!Holds(judge(axis.string()), context, op.place())) return {};
    if (names.insert(axis.string()).second) continue;
    context.Report(kManualTwice, op.place(), "`manual_axes` lists `\"{}\"` twice", axis.string());
  }
  return names;
}

void CheckManualComputation(Op op, Context& context) {
  Shardy& shardy = context.state<Shardy>();
  // An axis that is manual already is one mistake, however many of the shardings name it.
  for (const Attribute axis : op.attribute("manual_axes"_key)) {
    if (!shardy.OwnerOfAxis(axis.string(), op.computation())) continue;
    CheckManualAxes(op, {}, context);
    return;
  }
  std::vector<Boundary> sound;
  std::vector<const TensorSharding*> shardings;
  for (const Boundary& boundary : {Boundary::Inputs(op), Boundary::Outputs(op)}) {
    if (!shardy.CheckEach(op, boundary.shardings, boundary.outer, boundary.noun)) continue;
    if (!Holds(boundary.JudgeCounts(kManualComputation), context, op.place())) continue;
    sound.push_back(boundary);
    for (const Attribute written : boundary.shardings) {
      shardings.push_back(&shardy.Read(written, op.computation()));
    }
  }
  const std::optional<AxisNames> manual_axes = CheckManualAxes(op, shardings, context);
  if (!manual_axes) return;
  for (const Boundary& boundary : sound) {
    for (size_t i = 0; i < boundary.outer.size(); ++i) {
      const TensorSharding& sharding = shardy.Read(boundary.shardings[i], op.computation());
      if (MaybeFault fault = JudgeLocalType(boundary, i, sharding, *manual_axes)) {
        std::move(*fault).In(Format("{} {}", boundary.noun, i)).Report(context, op.place());
      }
    }
  }
}

MaybeFault JudgeSameTypes(const Boundary& boundary) {
  if (MaybeFault fault = boundary.JudgeCounts(kNamedComputation)) return fault;
  for (size_t i = 0; i < boundary.outer.size(); ++i) {
    const Value outer = boundary.outer[i];
    const Value inner = boundary.inner[i];
    if (outer.type() == inner.type()) continue;
    return boundary.WithNote(Fault(kNamedComputation, "{} {} is `{}`, but the body {} `{}`",
                                   boundary.noun, i, outer.type(), boundary.verb, inner.type()),
                             i);
  }
  return {};
}

void CheckNamedComputation(Op op, Context& context) {
  for (const Boundary& boundary : {Boundary::Inputs(op), Boundary::Outputs(op)}) {
    if (!Holds(JudgeSameTypes(boundary), context, op.place()) || !boundary.shardings) continue;
    context.state<Shardy>().CheckEach(op, boundary.shardings, boundary.outer, boundary.noun);
  }
}

const OpCheck kManualComputationCheck(kManualComputation, {"sdy.manual_computation"},
                                      CheckManualComputation);
const OpCheck kNamedComputationCheck(kNamedComputation, {"sdy.named_computation"},
                                     CheckNamedComputation);

}  // namespace
}  // namespace hlocheck::sharding
