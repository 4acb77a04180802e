#include "core/analysis/flow/device_values.h"

#include <algorithm>
#include <array>

namespace hlocheck::flow {

NodeId WholeValue(Graph& graph, NodeId node) {
  if (graph[node].kind != HLOCHECK_NODE_MANUAL_INPUT) return node;
  const NodeId global = graph.Input(node, 0);
  return graph[global].type == graph[node].type ? global : node;
}

bool DeviceValues::is_spent() const {
  constexpr size_t kMostCells = size_t{1} << 21U;
  return cells_ > kMostCells;
}

ValueTable DeviceValues::Of(NodeId node) {
  if (graph_.ElementOf(node) == kNone || graph_.TypeOf(node).element_count != 1) return {};
  return memo_.Get(node, [this](NodeId next) { return Compute(next); });
}

ValueTable DeviceValues::Keep(ValueTable shape, const std::vector<Number>& numbers) {
  cells_ += numbers.size() - 1;
  shape.numbers = graph_.Keep(numbers);
  return shape;
}

template <class Function>
ValueTable DeviceValues::Map(std::span<const NodeId> inputs, Function function) {
  std::array<ValueTable, ScalarOp::kMostInputs> tables;
  ValueTable shape;
  size_t rows = 1;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const ValueTable& table = tables[i] = Of(inputs[i]);
    if (!table) return {};
    shape.columns = std::max(shape.columns, table.columns);
    if (table.loop == kNone) continue;
    if (shape.loop != kNone && shape.loop != table.loop) return {};
    shape.loop = table.loop;
    shape.has_all_trips = table.has_all_trips;
    rows = table.rows();
  }
  std::vector<Number> results;
  std::array<Number, ScalarOp::kMostInputs> numbers{};
  for (size_t cell = 0; cell < rows * shape.columns; ++cell) {
    for (size_t i = 0; i < inputs.size(); ++i)
      numbers[i] = tables[i].at(cell / shape.columns, cell % shape.columns);
    const std::optional<Number> result = function(numbers);
    if (!result) {
      cells_ += cell;
      return {};
    }
    results.push_back(*result);
  }
  return Keep(shape, results);
}

ValueTable DeviceValues::OfId(bool is_partition) {
  std::vector<Number> ids(devices_.count());
  const size_t partitions = devices_.partition_count();
  for (size_t device = 0; device < ids.size(); ++device)
    ids[device].integer =
        static_cast<int64_t>(is_partition ? device % partitions : device / partitions);
  return Keep({.columns = ids.size()}, ids);
}

ValueTable DeviceValues::OfCounter(NodeId carry) {
  constexpr size_t kMostTrips = 64;
  constexpr size_t kMostCellsInTable = 4096;
  const NodeId initial = graph_.Input(carry, 0);
  const NodeId next = graph_.Input(carry, 1);
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(carry));
  const bool is_added = graph_[next].opcode == opcode::kAdd;
  if (!type || type->is_bool() || (!is_added && graph_[next].opcode != opcode::kSubtract))
    return {};
  const NodeId last = graph_.Input(next, 0);
  const Constant step = constants_.Of(graph_.Input(next, 1));
  const ValueTable start = Of(initial);
  if (graph_[last].kind != HLOCHECK_NODE_CARRY || graph_[last].op != graph_[carry].op ||
      graph_.Input(last, 0) != initial || graph_.Input(last, 1) != next || !step.is_splat() ||
      !start || start.loop != kNone) {
    return {};
  }
  const int64_t trips = ranges_.Trips(graph_[carry].instance);
  size_t rows = std::clamp<size_t>(kMostCellsInTable / devices_.count(), 2, kMostTrips);
  const bool has_all_trips = trips != HLOCHECK_UNBOUNDED && std::cmp_less_equal(trips, rows);
  if (has_all_trips) rows = std::max<size_t>(trips, 1);
  const Wide stride = is_added ? Wide{step.number.integer} : -Wide{step.number.integer};
  std::vector<Number> numbers;
  for (size_t trip = 0; trip < rows; ++trip) {
    for (const Number first : start.numbers)
      numbers.push_back({static_cast<int64_t>(type->Wrap(first.integer + stride * trip))});
  }
  return Keep({{}, start.columns, graph_[carry].instance, has_all_trips}, numbers);
}

ValueTable DeviceValues::Compute(NodeId node) {
  if (const Constant constant = constants_.Of(node); constant.is_splat())
    return Keep({}, {constant.number});
  if (is_spent()) return {};
  if (graph_[node].kind == HLOCHECK_NODE_CARRY) return OfCounter(node);
  const uint16_t code = graph_[node].opcode;
  if (code == opcode::kPartitionId || code == opcode::kReplicaId)
    return OfId(code == opcode::kPartitionId);
  if (OnlyMovesElements(code) || code == opcode::kBitcast) {
    const NodeId operand = graph_.Input(node, 0);
    if (graph_.ElementOf(operand) != graph_.ElementOf(node)) return {};
    if (const ValueTable same = Of(operand)) return same;
    const bool is_lookup = (code == opcode::kDynamicSlice || code == opcode::kGather) &&
                           graph_.DimsOf(operand).size() == 1 && graph_.Inputs(node).size() == 2;
    const std::span<const int64_t> list =
        is_lookup ? elements_.Of(WholeValue(graph_, operand)) : std::span<const int64_t>();
    if (list.empty()) return {};
    const std::optional<IntegerType> type =
        IntegerType::Of(graph_.module, graph_.ElementOf(graph_.Input(node, 1)));
    if (!type) return {};
    return Map(graph_.Inputs(node).subspan(1), [&](std::span<const Number> index) {
      const Wide place = std::clamp<Wide>(type->Wrap(index[0].integer), 0, list.size() - 1);
      return Number{list[static_cast<size_t>(place)]};
    });
  }
  const std::optional<ScalarOp> op = ScalarOp::Of(graph_, node);
  return op ? Map(graph_.Inputs(node), *op) : ValueTable();
}

}  // namespace hlocheck::flow
