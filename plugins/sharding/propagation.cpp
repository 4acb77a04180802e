#include "propagation.h"

#include <set>
#include <utility>
#include <vector>

namespace hlocheck::sharding {
namespace {

const Rule kOperandType({
    .name = "operand-type",
    .summary = "A Shardy op takes a ranked tensor, and gives one of the same type.",
    .explanation = "Its types are global, so they stay as they are when the sharding changes. A "
                   "data-flow edge also needs a static shape.",
    .example = "%0 = \"sdy.reshard\"(%a) {sharding = #sdy.sharding<@mesh, [{\"x\"}]>}\n"
               "    : (tensor<8xf32>) -> tensor<4xf32>",
});

const Rule kPropagation({
    .name = "propagation",
    .summary =
        "Barriers, data-flow edges and recorded propagation edges fit the values they are on.",
    .explanation = "A barrier blocks at least one direction. A data-flow edge is the only user of "
                   "its value. A recorded edge joins distinct operands and results of its op, "
                   "along an axis of their mesh.",
    .example = "%0 = sdy.propagation_barrier %a allowed_direction=BOTH : tensor<8xf32>",
});

MaybeFault JudgeEdgeSource(Op edge) {
  const Value value = edge.operand(0);
  if (value.users().size() != 1) {
    return Fault(kPropagation, "`{}` must be the only user of `{}`, which has {}", edge.spelling(),
                 NameOf(value), Counted(value.users().size(), "use"))
        .Help("let the others read the edge's result");
  }
  const Op source = value.op();
  if (edge.is("sdy.func_data_flow_edge"_op)) {
    if (source ? source.is("call"_op) : !value.computation().is_region()) return {};
    return Fault(kPropagation,
                 "`{}` takes a function's parameter or a call's result, but `{}` is neither",
                 edge.spelling(), NameOf(value));
  }
  if (!source || !source.spelling().starts_with("sdy.") || !source.callees().empty()) return {};
  return Fault(kPropagation, "`{}` cannot follow `{}`, which passes no data between regions",
               edge.spelling(), source.spelling());
}

void CheckDataFlowEdge(Op op, Context& context) {
  if (!Holds(JudgeKeepsType(op), context, op.type_place())) return;
  if (!Holds(JudgeTakesTensor(op, true), context, op.operand_place(0))) return;
  Holds(JudgeEdgeSource(op), context, op.operand_place(0));
  if (const Attribute written = op.attribute("out_sharding"_key)) {
    context.state<Shardy>().Check(written, op.type(), op.computation(), {op.place()});
  }
}

void CheckBarrier(Op op, Context& context) {
  if (Holds(JudgeTakesTensor(op, false), context, op.operand_place(0))) {
    Holds(JudgeKeepsType(op), context, op.type_place());
  }
  if (op.string("allowed_direction"_key) != "BOTH") return;
  context.Report(kPropagation, op.place(), "a barrier that allows `BOTH` directions blocks nothing")
      .Help("remove it, or allow `FORWARD`, `BACKWARD` or `NONE`");
}

void CheckGroup(Op op, Context& context) {
  Holds(JudgeTakesTensor(op, false), context, op.operand_place(0));
}

const OpCheck kDataFlowEdgeCheck(kPropagation, {"sdy.data_flow_edge", "sdy.func_data_flow_edge"},
                                 CheckDataFlowEdge);
const OpCheck kBarrierCheck(kPropagation, {"sdy.propagation_barrier"}, CheckBarrier);
const OpCheck kGroupCheck(kOperandType, {"sdy.sharding_group"}, CheckGroup);

// "operand" or "result", and its number.
using EdgeEnd = std::pair<std::string_view, int64_t>;

// The source, then the targets.
std::vector<EdgeEnd> EndsOf(Attribute edge) {
  const auto read = [](Attribute end) -> EdgeEnd {
    return {end["kind"_key].string(), end["index"_key].integer()};
  };
  std::vector<EdgeEnd> ends{read(edge["source"_key])};
  for (const Attribute target : edge["targets"_key]) ends.push_back(read(target));
  return ends;
}

MaybeFault JudgeSteps(Attribute steps, std::string_view name) {
  if (steps.kind() != HLOCHECK_ATTRIBUTE_LIST || (steps.size() != 0 && !steps[0]["step"_key])) {
    return Fault(kAttributeKind, "`{}` must hold `#sdy.propagation_edges<[...]>`", name);
  }
  std::set<int64_t> numbers;
  for (const Attribute step : steps) {
    const int64_t number = step["step"_key].integer();
    if (number < 0) return Fault(kPropagation, "`{}` has the negative step {}", name, number);
    if (!numbers.insert(number).second)
      return Fault(kPropagation, "`{}` has step {} twice", name, number);
    for (const Attribute edge : step["edges"_key]) {
      std::set<EdgeEnd> seen;
      for (const EdgeEnd& end : EndsOf(edge)) {
        if (seen.insert(end).second) continue;
        return Fault(kPropagation, "an edge of step {} names {} {} twice", number, end.first,
                     end.second);
      }
    }
  }
  return {};
}

MaybeFault JudgeEdgesAgainstOp(Op op, Attribute steps, Shardy& shardy) {
  std::vector<const TensorSharding*> shardings;
  std::vector<std::string_view> axes;
  for (const Attribute step : steps) {
    for (const Attribute edge : step["edges"_key]) {
      axes.push_back(edge["axis"_key]["name"_key].string());
      for (const auto& [kind, index] : EndsOf(edge)) {
        const List<Value> values = kind == "operand" ? op.operands() : op.results();
        if (static_cast<uint64_t>(index) < values.size()) {
          const TensorSharding* sharding = shardy.Find(values[index]);
          if (sharding != nullptr && !sharding->is_sound()) return {};
          if (sharding != nullptr) shardings.push_back(sharding);
        } else if (!op.is("sdy.func_data_flow_edge"_op)) {
          return Fault(kPropagation, "a propagation edge names {} {}, but `{}` has {}", kind, index,
                       op.spelling(), Counted(values.size(), kind));
        }
      }
    }
  }
  const Mesh* mesh = CommonMesh(shardings);
  if (mesh == nullptr) {
    return Fault(kPropagation, "the values that the propagation edges join {}",
                 shardings.empty() ? "have no sharding" : "are on meshes with different axes");
  }
  for (const std::string_view axis : axes) {
    if (mesh->PositionOf(axis)) continue;
    return Fault(kPropagation, "a propagation edge runs along `\"{}\"`, which mesh {} lacks", axis,
                 *mesh);
  }
  return {};
}

}  // namespace

MaybeFault JudgeKeepsType(Op op) {
  const Value operand = op.operand(0);
  // A dynamic dimension fits any size.
  const auto sizes_fit = [](int64_t a, int64_t b) {
    return a == b || a == kUnbounded || b == kUnbounded;
  };
  const Type before = operand.type();
  const Type after = op.type();
  const bool fits =
      before == after || (before.element() && before.element() == after.element() &&
                          (before.is_unranked() || after.is_unranked() ||
                           std::ranges::equal(before.dims(), after.dims(), sizes_fit)));
  if (fits || !SignatureTypes::IsReliable(operand)) return {};
  return Fault(kOperandType, "`{}` declares `{}`, but its operand is `{}`", op.spelling(), after,
               before)
      .Help("Shardy's types are global, so they do not change with the sharding");
}

MaybeFault JudgeTakesTensor(Op op, bool needs_static_shape) {
  const Type type = op.operand(0).type();
  const bool has_rank = type.is_array() || type.is_buffer() || MayHideShape(type);
  if (has_rank && (!needs_static_shape || type.dynamic_dims() == 0)) return {};
  return Fault(kOperandType, "`{}` takes a tensor of known {}, but its operand is `{}`",
               op.spelling(), needs_static_shape ? "shape" : "rank", type);
}

MaybeFault JudgePropagationEdges(Op op, std::string_view name, Shardy& shardy) {
  const Attribute written = op.attribute(Key::Named(name));
  if (name == "sdy.propagation_edges") {
    MaybeFault fault = JudgeSteps(written, name);
    return fault ? fault : JudgeEdgesAgainstOp(op, written, shardy);
  }
  if (name != "sdy.result_propagation_edges" && name != "sdy.block_arg_propagation_edges")
    return {};
  if (written.kind() != HLOCHECK_ATTRIBUTE_LIST) {
    return Fault(kAttributeKind, "`{}` must be a list of `#sdy.propagation_edges<[...]>`", name);
  }
  for (const Attribute steps : written) {
    if (MaybeFault fault = JudgeSteps(steps, name)) return fault;
  }
  return {};
}

}  // namespace hlocheck::sharding
