// The interval of each node of integers, and the trip count of each loop. Each needs the other.
#pragma once

#include "core/analysis/backend_config.h"
#include "core/analysis/flow/elements.h"
#include "core/analysis/flow/interval.h"

namespace hlocheck::flow {

class Ranges {
 public:
  Ranges(Graph& graph, Constants& constants, KnownElements& elements, BackendConfigs& configs)
      : graph_(graph), constants_(constants), elements_(elements), configs_(configs) {}

  // ranges.cpp
  // As an op in the instance `reader` sees it.
  Interval Of(NodeId node, InstanceId reader);
  // What the node's op gives before that wraps to its type.
  Interval Unwrapped(NodeId node);

  // loops.cpp
  // As hlocheck_flow_extension::trips.
  int64_t Trips(InstanceId instance);

 private:
  struct Fact {
    Interval interval;
    bool is_closed = false;  // It follows from constants and iotas alone.
  };
  // A carry that grows by `step` on each trip.
  struct Counter {
    NodeId initial;
    Wide step;
  };
  // What a loop's condition asks of a counter.
  struct Bound {
    NodeId carry;
    Comparison comparison;
    Interval limit;
  };

  // ranges.cpp
  Fact FactOf(NodeId node);
  Fact Compute(NodeId node);
  Interval InputOf(NodeId node, size_t index) {
    return Of(graph_.Input(node, index), graph_[node].instance);
  }
  Interval Remaining(NodeId node);
  Interval Selected(NodeId node);
  Interval Masked(NodeId node);
  bool IsFloorCorrection(NodeId node);
  NodeId DecidingTest(NodeId predicate);
  bool HasNoGaps(NodeId node);

  // ranges_of_arrays.cpp
  Interval Evaluated(NodeId node, const IntegerType& type);
  Interval Moved(NodeId node);
  Interval Sliced(NodeId slice);
  Interval Scanned(NodeId slice);
  Interval Sorted(NodeId node);
  Interval Reduced(NodeId node);
  Interval Summed(NodeId node);
  Interval Chosen(NodeId node);

  // loops.cpp
  std::optional<Counter> CounterOf(NodeId carry);
  std::vector<Bound> BoundsOf(InstanceId condition);
  int64_t CountTrips(InstanceId body);
  int64_t TripsOfBody(InstanceId body);
  Interval Carried(NodeId node);
  Variables UnsureLoops(InstanceId reader);

  Graph& graph_;
  Constants& constants_;
  KnownElements& elements_;
  BackendConfigs& configs_;
  Memo<Fact> memo_;
  tsl::robin_map<InstanceId, int64_t, IdHash> trips_;  // Of the loop bodies whose count is known.
};

}  // namespace hlocheck::flow
