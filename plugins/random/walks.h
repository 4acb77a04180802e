// Bounded walks over nodes, and where nodes stand in the tree of calls.
#pragma once

#include <hlocheck/sdk.h>

#include <unordered_set>
#include <vector>

namespace hlocheck::random {

using namespace sdk;

// The SDK's lists are not ranges of the standard library.
template <class Items, class Predicate>
bool AnyOf(const Items& items, Predicate holds) {
  for (const auto& item : items) {  // NOLINT(readability-use-anyofallof)
    if (holds(item)) return true;
  }
  return false;
}

// In the order in which they were added.
class NodeSet {
 public:
  bool Add(Node node) {
    if (!ids_.insert(node.id()).second) return false;
    nodes_.push_back(node);
    return true;
  }
  bool Has(Node node) const { return ids_.contains(node.id()); }
  size_t size() const { return nodes_.size(); }
  Node operator[](size_t index) const { return nodes_[index]; }
  auto begin() const { return nodes_.begin(); }
  auto end() const { return nodes_.end(); }

 private:
  std::unordered_set<Id> ids_;
  std::vector<Node> nodes_;
};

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
inline bool IsFloat(Node node) {
  return node.type() && node.type().is_array() && node.type().element().is_float();
}
// 0 unless it is an array of a static size.
inline int64_t CountOf(Node node) {
  return node.type() && node.type().is_static_array()
             ? std::max<int64_t>(node.type().element_count(), 0)
             : 0;
}

// The ops that lead from a root to the node. Positions compare in the order of the program.
std::vector<Id> PositionOf(Node node);

// The instances around `node` that are not around `other`, the outermost first.
std::vector<Instance> InstancesApart(Node node, Node other);

// The outermost of those calls, which is where the two were given one key; or else `node`.
Node CallApart(Node node, Node other);

}  // namespace hlocheck::random
