// How a node's variation between devices follows from that of other nodes.
#include <algorithm>
#include <bit>

#include "core/analysis/flow/variation.h"

namespace hlocheck::flow {
namespace {

// Any other custom call may be a kernel that talks to other devices.
bool IsLibraryCall(std::string_view target) {
  constexpr std::string_view kPrefixes[] = {
      "lapack_",    "blas_",    "cusolver_", "cublas_",        "cu_",        "hipsolver_",
      "__cublas$",  "__cudnn$", "__onednn$", "mhlo.",          "stablehlo.", "TopK",
      "ApproxTopK", "Qr",       "Eigh",      "LuDecomposition"};
  return std::ranges::any_of(kPrefixes,
                             [&](std::string_view prefix) { return target.starts_with(prefix); });
}

// Whether the op runs a computation that flow does not follow, and that may do more than combine
// the op's operands.
bool HidesInputs(const Module& module, const Op& op) {
  if (op.callees.count == 0) return false;
  if (op.opcode != opcode::kReduce && op.opcode != opcode::kReduceWindow &&
      op.opcode != opcode::kScatter && op.opcode != opcode::kSelectAndScatter &&
      op.opcode != opcode::kSort && op.opcode != opcode::kCustomCall) {
    return true;
  }
  if (module.dialect == Dialect::kHlo) return false;
  for (const ComputationId callee : module.Ids(op.callees)) {
    const Computation& region = module.computations[callee];
    if (region.owner == kNone || region.blocks.count == 0) continue;
    for (const OpId inner : module.Ids(module.blocks[region.blocks.first].ops)) {
      for (const ValueId operand : module.Ids(module.ops[inner].operands)) {
        if (module.values[operand].computation != callee) return true;
      }
    }
  }
  return false;
}

// Whether the parts of an array may well be copies of one another.
bool MayRepeat(Graph& graph, NodeId node) {
  constexpr int kMostSteps = 8;
  for (int step = 0; step < kMostSteps; ++step, node = graph.Input(node, 0)) {
    const uint16_t code = graph[node].opcode;
    if (code == opcode::kConstant || code == opcode::kIota) return true;
    const bool grows =
        graph.TypeOf(node).element_count > graph.TypeOf(graph.Input(node, 0)).element_count;
    if (grows && (code == opcode::kBroadcast || code == opcode::kConcatenate)) return true;
    if (!OnlyMovesElements(code) && code != opcode::kBitcast && code != opcode::kConvert) break;
  }
  return false;
}

bool IsFromParameter(Graph& graph, NodeId node) {
  constexpr int kMostSteps = 8;
  for (int step = 0; step < kMostSteps; ++step, node = graph.Input(node, 0)) {
    if (graph[node].kind == HLOCHECK_NODE_PARAMETER) return true;
    if (graph[node].kind == HLOCHECK_NODE_MANUAL_OUTPUT) break;
  }
  return false;
}

}  // namespace

Variation::Fact Variation::OfTable(const ValueTable& table) {
  LabelsId classes = DeviceLabels::kZeros;
  if (table.columns == 1) return {};
  for (size_t trip = 0; trip < table.rows(); ++trip) {
    Labels row(table.columns);
    for (size_t device = 0; device < row.size(); ++device) {
      const Number number = table.at(trip, device);
      row[device] = number.real != 0 || number.integer == 0 ? std::bit_cast<uint64_t>(number.real)
                                                            : number.integer;
    }
    classes = labels_.Refine(classes, labels_.Classes(std::move(row)));
  }
  return {classes, DeviceLabels::kZeros, classes};
}

// `pmap` stacks a copy of each argument for every device. A step count or a key in such a program
// is far more often replicated than not.
bool Variation::IsStackedScalar(NodeId node) {
  const Module& module = graph_.module;
  constexpr int64_t kKeyWords = 2;
  if (IsFloat(module, graph_.ElementOf(node)) || graph_.TypeOf(node).element_count > kKeyWords)
    return false;
  if (devices_.partition_count() == 1 || module.entry == kNone) return true;
  // A lone argument is the data.
  if (module.computations[module.entry].parameters.count == 1) return false;
  if (!is_stacked_) {
    const size_t stack = devices_.is_partitioned() ? 1 : devices_.count();
    is_stacked_ = std::ranges::all_of(
        module.Ids(module.computations[module.entry].parameters), [&](ValueId parameter) {
          if (parameter == kNone) return false;
          const auto dims = module.Ints(module.types[module.values[parameter].type].dims);
          return !dims.empty() && std::cmp_equal(dims[0], stack);
        });
  }
  return *is_stacked_;
}

Variation::Equation Variation::OfInput(NodeId node) {
  const std::optional<LabelsId> parts = devices_.PartsOf(node);
  if (!parts) return {node, Transfer::kJoin, kNotRuledOut};
  Equation equation{node, Transfer::kJoin, {*parts}};
  const bool is_manual = graph_[node].kind == HLOCHECK_NODE_MANUAL_INPUT;
  if (is_manual) {
    const NodeId global = graph_.Input(node, 0);
    // So `grad` hands each device's residuals from the forward pass to the backward one.
    if (*parts == DeviceLabels::kDistinct && graph_[global].kind == HLOCHECK_NODE_MANUAL_OUTPUT &&
        devices_.PartsOf(global) == parts &&
        graph_[graph_.Input(global, 0)].type == graph_[node].type) {
      equation.own = {};
      equation.transfer = Transfer::kHandover;
      equation.needs = {graph_.Input(global, 0)};
      return equation;
    }
    if (devices_.IsNested(node)) equation.needs = {global};
    // Residuals that took a longer way, such as a `cond`'s index, may be the same everywhere.
    const bool is_data =
        IsFloat(graph_.module, graph_.ElementOf(node)) && graph_.TypeOf(node).element_count != 1;
    if (MayRepeat(graph_, global) || (!is_data && !IsFromParameter(graph_, global)))
      return equation;
  }
  if (!IsStackedScalar(node)) equation.own.parts = labels_.Singletons(*parts);
  return equation;
}

Variation::Equation Variation::OfBranchResult(NodeId node) {
  const std::span<const NodeId> inputs = graph_.Inputs(node);
  const bool branches_agree = std::ranges::all_of(inputs.subspan(1), [&](NodeId value) {
    return value == inputs[1] || value_numbers_.Of(value) == value_numbers_.Of(inputs[1]);
  });
  if (branches_agree) return {node, Transfer::kJoin, {}, {inputs.begin() + 1, inputs.end()}};
  return {node, Transfer::kChoice, {}, {inputs.begin(), inputs.end()}};
}

Variation::Equation Variation::OfCollective(NodeId node, NodeId start) {
  const uint16_t code = graph_[start].opcode;
  const NodeId operand = graph_.Input(start, graph_[node].index);
  const std::optional<DeviceGroups> groups = devices_.GroupsOf(start);
  const bool permutes =
      code == opcode::kCollectivePermute || code == opcode::kCollectivePermuteStart;
  const bool scatters = code == opcode::kReduceScatter || code == opcode::kAllToAll;
  if (!groups || (permutes && graph_.Inputs(start).size() != 1) ||
      (scatters && MayRepeat(graph_, operand))) {
    return {node, Transfer::kJoin, kUnknown};
  }
  // All devices then agree whatever went in, which spares the walk over most of a model.
  if (!permutes && !scatters && groups->classes == DeviceLabels::kZeros) return {node};
  return {node, Transfer::kCollective, {}, {operand}, start};
}

Variation::Equation Variation::OfOperation(NodeId id) {
  const Node& node = graph_[id];
  const Op& op = graph_.module.ops[node.op];
  Equation unknown{id, Transfer::kJoin, kUnknown};
  switch (node.opcode) {
    case opcode::kAllGather:
    case opcode::kAllReduce:
    case opcode::kAllToAll:
    case opcode::kCollectivePermute:
    case opcode::kReduceScatter:
      return OfCollective(id, id);
    case opcode::kAllGatherDone:
    case opcode::kAllReduceDone:
    case opcode::kCollectivePermuteDone:
      return OfCollective(id, graph_.Input(id, 0));
    case opcode::kAsyncDone: {
      const Node& start = graph_[graph_.Input(id, 0)];
      if (start.opcode != opcode::kAsyncStart) return unknown;
      const InstanceId inner = graph_.instances.Enter(start.instance, start.op, 0);
      if (inner == kNone) return unknown;
      return {
          id, Transfer::kJoin, {}, {graph_.SourceOf({inner, graph_.Result(inner, 0), node.leaf})}};
    }
    case opcode::kCustomCall:
      if (!IsLibraryCall(graph_.AttributeOf(id, key::kCustomCallTarget).string())) return unknown;
      break;
    case opcode::kDynamicSlice:
    case opcode::kGather:
      // Whether two places in a table differ is up to its contents.
      if (graph_[WholeValue(graph_, graph_.Input(id, 0))].opcode != opcode::kConstant) break;
      return {id, Transfer::kSameOnly, {}, {graph_.Inputs(id).begin(), graph_.Inputs(id).end()}};
    case opcode::kSelect:
      return {id, Transfer::kChoice, {}, {graph_.Inputs(id).begin(), graph_.Inputs(id).end()}};
    case opcode::kCompare:
      if (graph_.TypeOf(id).element_count != 1) break;
      if (const Interval interval = ranges_.Of(id, node.instance); interval.low == interval.high)
        return {id};
      break;
    case opcode::kOpaque:
    case opcode::kParameter:
    case opcode::kPartitionId:
    case opcode::kReplicaId:
      return unknown;
    default:
      break;
  }
  if ((Opcodes()[node.opcode].traits & (HLOCHECK_TRAIT_EFFECT | HLOCHECK_TRAIT_COLLECTIVE)) != 0)
    return unknown;
  // An op's results share one list of inputs, which is read once.
  if (const NodeId first = node.index != 0 ? graph_.NodeOfOp(node.instance, node.op) : id;
      first != id) {
    // An empty array is the same everywhere, whatever went into it.
    if (graph_.TypeOf(first).element_count == 0 && graph_.ElementOf(first) != kNone) return unknown;
    return {id, Transfer::kJoin, {}, {first}};
  }
  if (HidesInputs(graph_.module, op)) return unknown;
  const std::span<const NodeId> inputs = graph_.Inputs(id);
  return {id, Transfer::kJoin, {}, {inputs.begin(), inputs.end()}};
}

Variation::Equation Variation::EquationOf(NodeId id) {
  const Node& node = graph_[id];
  if (node.type != kNone && graph_.TypeOf(id).element_count == 0 && graph_.ElementOf(id) != kNone)
    return {id};
  if (constants_.Of(id).is_splat()) return {id};
  if (labels_.is_spent()) return {id, Transfer::kJoin, kUnknown};
  if (const ValueTable table = values_.Of(id)) {
    if (table.has_all_trips || table.columns == 1) return {id, Transfer::kJoin, OfTable(table)};
    // Later trips may tell apart more devices than the first ones do.
    const std::span<const NodeId> needs =
        graph_.Inputs(id).first(node.kind == HLOCHECK_NODE_CARRY ? 1 : graph_.Inputs(id).size());
    return {id, Transfer::kSameOnly, OfTable(table), {needs.begin(), needs.end()}};
  }
  if (values_.is_spent() && graph_.TypeOf(id).element_count == 1)
    return {id, Transfer::kJoin, kUnknown};
  switch (node.kind) {
    case HLOCHECK_NODE_OP:
      return OfOperation(id);
    case HLOCHECK_NODE_PARAMETER:
    case HLOCHECK_NODE_MANUAL_INPUT:
      return OfInput(id);
    case HLOCHECK_NODE_RESULT:
      return {id, Transfer::kJoin, {}, {graph_.Input(id, 0)}};
    case HLOCHECK_NODE_CARRY:
      return {id, Transfer::kCarry, {}, {graph_.Input(id, 0), graph_.Input(id, 1)}};
    case HLOCHECK_NODE_LOOP_RESULT: {
      const NodeId carry = graph_.Input(id, 0);
      const InstanceId condition = graph_.instances.Enter(node.instance, node.op, 0);
      const NodeId predicate = graph_.SourceOf({condition, graph_.Result(condition, 0)});
      return {id, Transfer::kLoopResult, {}, {carry, graph_.Input(carry, 1), predicate}};
    }
    case HLOCHECK_NODE_BRANCH_RESULT:
      return OfBranchResult(id);
    case HLOCHECK_NODE_MANUAL_OUTPUT:
      return {id, Transfer::kJoin,
              devices_.PartsOf(id) && !devices_.IsNested(id) ? Fact() : kNotRuledOut};
    default:
      return {id, Transfer::kJoin, kUnknown};
  }
}

}  // namespace hlocheck::flow
