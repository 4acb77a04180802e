// Counters and trip counts.
#include <algorithm>

#include "core/analysis/flow/ranges.h"

namespace hlocheck::flow {

std::optional<Ranges::Counter> Ranges::CounterOf(NodeId id) {
  const Node& carry = graph_[id];
  const InstanceId body =
      graph_.instances.Enter(graph_.instances[carry.instance].parent, carry.op, 1);
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(id));
  if (body == kNone || !type || type->is_bool()) return {};
  const NodeId in_body = graph_.SourceOf(
      {body, graph_.Parameter(body, graph_.ParameterNumber(carry.value)), carry.leaf});
  constexpr int kMostTerms = 4;
  Wide step = 0;
  NodeId next = Unconverted(graph_, graph_.Input(id, 1));
  for (int terms = 0; terms < kMostTerms && next != in_body; ++terms) {
    const uint16_t code = graph_[next].opcode;
    if (code != opcode::kAdd && code != opcode::kSubtract) return {};
    const size_t side =
        code == opcode::kAdd && !constants_.Of(graph_.Input(next, 1)).is_splat() ? 0 : 1;
    const Constant term = constants_.Of(graph_.Input(next, side));
    if (!term.is_splat()) return {};
    step += type->Wrap(term.number.integer) * (code == opcode::kAdd ? 1 : -1);
    next = Unconverted(graph_, graph_.Input(next, 1 - side));
  }
  if (next != in_body || step == 0) return {};
  return Counter{graph_.Input(id, 0), step};
}

// One for each part of a conjunction. Its `carry` is kNone if that part is no test of a carry.
std::vector<Ranges::Bound> Ranges::BoundsOf(InstanceId condition) {
  constexpr size_t kMostParts = 8;
  std::vector<Bound> bounds;
  std::vector<NodeId> parts{graph_.SourceOf({condition, graph_.Result(condition, 0)})};
  for (size_t i = 0; i < parts.size(); ++i) {
    const NodeId part = parts[i];
    if (graph_[part].opcode == opcode::kAnd && parts.size() < kMostParts) {
      parts.insert(parts.end(), {graph_.Input(part, 0), graph_.Input(part, 1)});
      continue;
    }
    Bound& bound = bounds.emplace_back(Bound{kNone});
    for (size_t side = 0; side < 2 && graph_[part].opcode == opcode::kCompare; ++side) {
      const NodeId tested = Unconverted(graph_, graph_.Input(part, side));
      if (graph_[tested].kind != HLOCHECK_NODE_CARRY || graph_[tested].instance != condition)
        continue;
      const Comparison comparison = Comparison::Of(graph_, part);
      bound = {tested, side == 0 ? comparison : comparison.Swapped(),
               FactOf(graph_.Input(part, 1 - side)).interval};
      break;
    }
  }
  return bounds;
}

int64_t Ranges::CountTrips(InstanceId body) {
  const Instance& instance = graph_.instances[body];
  const Config& stated = EntryOf(configs_.Of(instance.op), "known_trip_count");
  // JSON leaves out a count of 0.
  if (stated.kind == HLOCHECK_ATTRIBUTE_DICTIONARY)
    return std::max(EntryOf(stated, "n").integer, HLOCHECK_UNBOUNDED);
  const InstanceId condition = graph_.instances.Enter(instance.parent, instance.op, 0);
  const std::vector<Bound> bounds = condition != kNone ? BoundsOf(condition) : std::vector<Bound>();
  if (bounds.size() != 1 || bounds[0].carry == kNone || !bounds[0].limit.is_single())
    return HLOCHECK_UNBOUNDED;
  const auto& [carry, comparison, limit] = bounds[0];
  const std::optional<Counter> counter = CounterOf(carry);
  const Interval first = counter ? FactOf(counter->initial).interval : Interval();
  if (!counter || !first.is_single()) return HLOCHECK_UNBOUNDED;
  if (Compared(first, comparison, limit).low == 0) return 0;

  // Seen as counting upwards.
  const Wide step = counter->step > 0 ? counter->step : -counter->step;
  const Wide distance = (limit.low - first.low) * (counter->step > 0 ? 1 : -1);
  const bool passes_limit = (counter->step > 0 ? comparison : comparison.Swapped()).if_greater;
  if (distance < 0 || (passes_limit && (comparison.if_equal || distance % step != 0)))
    return HLOCHECK_UNBOUNDED;
  const Wide trips = comparison.if_equal ? distance / step + 1 : (distance + step - 1) / step;
  const Wide last = first.low + trips * counter->step;
  const bool wraps =
      IntegerType::Of(graph_.module, graph_.ElementOf(carry)).value().Wrap(last) != last;
  return wraps || trips >= INT64_MAX ? HLOCHECK_UNBOUNDED : static_cast<int64_t>(trips);
}

// An unknown count is not kept, since it may have been asked for in the middle of a cycle.
int64_t Ranges::TripsOfBody(InstanceId body) {
  if (const auto known = trips_.find(body); known != trips_.end()) return known->second;
  const int64_t trips = CountTrips(body);
  if (trips != HLOCHECK_UNBOUNDED) trips_[body] = trips;
  return trips;
}

int64_t Ranges::Trips(InstanceId id) {
  const Instance& instance = graph_.instances[id];
  if (instance.kind == HLOCHECK_INSTANCE_LOOP_BODY) return TripsOfBody(id);
  if (instance.kind != HLOCHECK_INSTANCE_CONDITION) return 1;
  const InstanceId body = graph_.instances.Enter(instance.parent, instance.op, 1);
  const int64_t trips = body != kNone ? TripsOfBody(body) : HLOCHECK_UNBOUNDED;
  return trips == HLOCHECK_UNBOUNDED || trips == INT64_MAX ? HLOCHECK_UNBOUNDED : trips + 1;
}

Interval Ranges::Carried(NodeId id) {
  const bool is_result = graph_[id].kind == HLOCHECK_NODE_LOOP_RESULT;
  const NodeId carry = is_result ? graph_.Input(id, 0) : id;
  const Node& node = graph_[carry];
  const std::optional<Counter> counter =
      node.kind == HLOCHECK_NODE_CARRY ? CounterOf(carry) : std::nullopt;
  if (!counter) return {};
  const Instance& instance = graph_.instances[node.instance];
  const Interval first = Of(counter->initial, instance.parent);
  const Interval step = Interval::Exactly(counter->step);
  if (const int64_t runs = Trips(node.instance); runs != HLOCHECK_UNBOUNDED) {
    if (is_result) return Sum(first, Product(step, Interval::Exactly(runs)));
    if (runs <= 1) return first;
    return Sum(first, Product(step, {0, runs - 1, true, true, LoopVariable(instance.loop_depth)}));
  }

  // The count is not known, but the condition may keep the counter within a limit.
  const InstanceId condition = graph_.instances.Enter(instance.parent, instance.op, 0);
  if (is_result || condition == kNone || condition == node.instance) return {};
  const IntegerType type = IntegerType::Of(graph_.module, graph_.ElementOf(carry)).value();
  for (const auto& [tested, comparison, limit] : BoundsOf(condition)) {
    if (tested == kNone || graph_.Input(tested, 1) != graph_.Input(carry, 1) ||
        graph_.Input(tested, 0) != counter->initial)
      continue;
    const Interval onwards = counter->step > 0 ? Interval{first.low, type.highest()}
                                               : Interval{type.lowest(), first.high};
    const Interval within = Narrowed(onwards, comparison, limit);
    const Interval next = Sum(within, step);
    if (within.low <= within.high && next.low >= type.lowest() && next.high <= type.highest())
      return within.Loose();
  }
  return {};
}

// The loops on some of whose trips `reader` may not run, as it is under a branch or a loop within.
Variables Ranges::UnsureLoops(InstanceId reader) {
  for (InstanceId id = reader; id != kNone; id = graph_.instances[id].parent) {
    const Instance& instance = graph_.instances[id];
    const int outer_loops =
        instance.parent != kNone ? graph_.instances[instance.parent].loop_depth : 0;
    if (outer_loops == 0) break;
    if (instance.kind != HLOCHECK_INSTANCE_BRANCH && Trips(id) > 0) continue;
    Variables loops = 0;
    for (int depth = 1; depth <= outer_loops; ++depth) loops |= LoopVariable(depth);
    return loops;
  }
  return 0;
}

}  // namespace hlocheck::flow
