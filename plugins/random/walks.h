// Bounded walks over nodes, and where nodes stand in the tree of calls.
#pragma once

#include <hlocheck/sdk.h>

#include <algorithm>
#include <vector>

namespace hlocheck::random {

using namespace sdk;

// A tuple's leaves count one each.
std::vector<Node> ResultsOf(Instance instance, Op op);

// The starts, and the nearest nodes that are computed from them by way of nodes that `passes`.
template <class Starts, class Predicate>
NodeSet Downstream(const Starts& starts, size_t most_edges, Predicate passes) {
  constexpr size_t kMostResults = 8;
  NodeSet found;
  for (const Node start : starts) found.Add(start);
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Reader reader : found[next].readers()) {
      if (most_edges-- == 0) return found;
      if (!passes(reader.node) || !found.Add(reader.node)) continue;
      // Only the first result is listed as a reader.
      if (!reader.node.is("sort"_op, "reduce"_op) || reader.node.inputs().size() > kMostResults)
        continue;
      for (const Node result : ResultsOf(reader.node.instance(), reader.node.op()))
        found.Add(result);
    }
  }
  return found;
}

// The same, towards the inputs.
template <class Starts, class Predicate>
NodeSet Upstream(const Starts& starts, size_t most_edges, Predicate passes) {
  NodeSet found;
  for (const Node start : starts) found.Add(start);
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Node input : found[next].inputs()) {
      if (most_edges-- == 0) return found;
      if (passes(input)) found.Add(input);
    }
  }
  return found;
}

// Whether its elements are its first input's, in other places.
inline bool Rearranges(Node node) {
  return node.is("reshape"_op, "broadcast"_op, "transpose"_op, "bitcast"_op);
}
inline bool IsResult(Node node) { return node.kind() == HLOCHECK_NODE_RESULT; }
// The ops that lead from a root to the node. Positions compare in the order of the program.
std::vector<Id> PositionOf(Node node);

// The instances around `node` that are not around `other`, the outermost first.
std::vector<Instance> InstancesApart(Node node, Node other);

// The outermost of those calls, which is where the two were given one key; or else `node`.
Node CallApart(Node node, Node other);

}  // namespace hlocheck::random
