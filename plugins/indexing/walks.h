// Bounded walks over the flow graph, which ask whether a wrong value matters.
#pragma once

#include <hlocheck/sdk.h>

namespace hlocheck::indexing {

// False in a loop of no trips, and in a branch that is never taken.
bool CanRun(sdk::Instance instance);

// The nearest node that satisfies `wanted`, among `node` and what it is made of element by element.
// It does not look at `barrier`, or behind it.
template <class Predicate>
sdk::Node FindSource(sdk::Node node, Predicate wanted, sdk::Node barrier = {}) {
  using namespace sdk;
  constexpr size_t kMostSources = 48;
  NodeSet found;
  found.Add(node);
  for (size_t i = 0; i < found.size(); ++i) {
    const Node next = found[i];
    if (next == barrier) continue;
    if (wanted(next)) return next;
    if (!next.is_op()) continue;
    const bool moves = next.moves_elements();
    const bool joins =
        next.is("concatenate"_op) || (next.is("reduce"_op) && next.type().element().is_bool());
    if (!moves && !joins && !next.is_elementwise()) continue;
    for (const Node input : next.inputs()) {
      if (found.size() == kMostSources) break;
      found.Add(input);
      if (moves) break;
    }
  }
  return {};
}

// Whether it is made of integers that have already wrapped, which is the first mistake.
bool FollowsWrap(sdk::Node node);

// Whether the program lets data or chance pick any number of its range: it is taken modulo a
// constant, as by `randint`, or from a random permutation.
bool SpansItsRange(sdk::Node integers);

// What a reader does with a wrong value.
enum class Use {
  kPassesOn,
  kDiscards,
  kExposes,
  kExcuses,  // It shows that the value is meant, whatever other readers do.
};

// Whether a wrong value in `node` shows. `judge(value, reader)` gives the Use of each edge.
template <class Judge>
bool IsExposed(sdk::Node node, Judge judge) {
  constexpr int kMostEdges = 160;
  int edges = 0;
  bool is_exposed = false;
  sdk::NodeSet found;
  found.Add(node);
  for (size_t i = 0; i < found.size(); ++i) {
    for (const sdk::Reader reader : found[i].readers()) {
      if (++edges > kMostEdges) return true;
      const Use use = judge(found[i], reader);
      if (use == Use::kExcuses) return false;
      if (use == Use::kDiscards) continue;
      // An op with several results or none cannot be followed by its one node.
      if (use == Use::kExposes || reader.node.kind() == HLOCHECK_NODE_RESULT ||
          !reader.node.type() ||
          (reader.node.is_op() &&
           (reader.node.op().results().size() != 1 || reader.node.op().type().is_tuple()))) {
        is_exposed = true;
      } else {
        found.Add(reader.node);
      }
    }
  }
  return is_exposed;
}

// Whether it follows from where an element is, or from which trip of a loop this is, other than by
// way of `wrong`.
bool IsPositional(sdk::Node node, sdk::Node wrong = {});

// What makes the reader drop the elements at some positions, in a select, a product or a branch.
// Nothing if it drops none, or if that only follows from `wrong`.
sdk::Node MaskOf(sdk::Reader reader, sdk::Node wrong);

}  // namespace hlocheck::indexing
