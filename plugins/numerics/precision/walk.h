// Bounded walks over nodes, and the questions that several rules ask on them.
#pragma once

#include <hlocheck/sdk.h>

#include <optional>
#include <unordered_set>
#include <variant>
#include <vector>

namespace hlocheck::numerics::precision {

using namespace sdk;

// The edges that all the walks over one module may follow, so that their time stays linear.
struct WalkBudget {
  explicit WalkBudget(Context& context)
      : left((size_t{1} << 20U) + 8 * context.module().ops().size()) {}

  size_t left;
};

// A breadth-first walk that meets each node once, and carries a `State` along each path.
template <class State = std::monostate>
class Walk {
 public:
  Walk(Context& context, Node start, State state = {}, size_t most_edges = 512)
      : budget_(context.state<WalkBudget>()), edges_left_(most_edges) {
    Add(start, state);
  }

  void Add(Node node, State state = {}) {
    if (seen_.insert(node.id()).second) queue_.push_back({node, state});
  }
  bool Met(Node node) const { return seen_.contains(node.id()); }
  // Whether it ran out of edges, so that what it did not meet is unknown.
  bool was_cut() const { return was_cut_; }

  // Calls `visit(reader, state)` for each reader of each node that is added, until it returns true.
  // Gives that reader's node, or false.
  template <class Visit>
  Node Forward(Visit visit) {
    while (next_ < queue_.size()) {
      const Entry entry = queue_[next_++];
      for (const Reader reader : entry.node.readers()) {
        if (!Spend()) return {};
        if (reader.input != kNone && reader.node.type() && visit(reader, entry.state))
          return reader.node;
      }
    }
    return {};
  }

  // Calls `visit(node)` for each node that is added, until it returns true. Gives that node.
  template <class Visit>
  Node Each(Visit visit) {
    while (next_ < queue_.size() && Spend()) {
      const Node node = queue_[next_++].node;
      if (visit(node)) return node;
    }
    return {};
  }
  void AddInputsOf(Node node) {
    for (const Node input : node.inputs()) {
      if (!Spend()) return;
      Add(input);
    }
  }

 private:
  struct Entry {
    Node node;
    State state;
  };

  bool Spend() {
    was_cut_ = edges_left_ == 0 || budget_.left == 0;
    if (was_cut_) return false;
    --edges_left_;
    --budget_.left;
    return true;
  }

  WalkBudget& budget_;
  size_t edges_left_;
  std::vector<Entry> queue_;
  size_t next_ = 0;
  std::unordered_set<Id> seen_;
  bool was_cut_ = false;
};

// Calls `visit` with the op's node at each of its call sites.
template <class Visit>
void ForEachNode(Op op, Visit visit) {
  for (const Instance instance : InstancesOf(op.computation())) {
    const Node node = instance.node(op);
    if (node && node.is_op() && node.op() == op) visit(node);
  }
}

inline bool IsElementwise(Node node) { return node.is_op() && node.op().opcode().is_elementwise(); }
inline bool IsSquare(Node node) {
  return node.is("chlo.square"_op) || (node.is("multiply"_op) && node.input(0) == node.input(1));
}
// The input of a binary op that the reader does not come by.
inline Node OtherInput(const Reader& reader) { return reader.node.input(1 - reader.input); }

// Whether one of the first few readers passes `test`. It looks past converts, which a back end
// without the type puts around each op.
template <class Test>
bool IsReadBy(Node node, Test test, int converts_left = 2) {
  constexpr size_t kMostReaders = 16;
  const auto readers = node.readers();
  for (size_t i = 0; i < readers.size() && i < kMostReaders; ++i) {
    const Reader reader = readers[i];
    const bool looks_past = converts_left > 0 && reader.node.is("convert"_op);
    if (looks_past ? IsReadBy(reader.node, test, converts_left - 1) : test(reader)) return true;
  }
  return false;
}

// How far it counts, or 1 if that is not known.
int64_t LengthOfIota(Op iota);
// Whether the reader's result holds elements of what it reads, unchanged.
bool PassesOn(const Reader& reader);
// Whether a reduce, reduce-window or scatter of one array combines elements with `opcode`.
bool CombinesWith(Node node, Opcode opcode);
// Whether it follows from constants, iotas and loop counters alone.
bool IsFreeOfData(Node node, Context& context);
// Whether only selects read it, each on a comparison: the program itself sets bad elements aside.
bool IsSelectedByTest(Node node);

}  // namespace hlocheck::numerics::precision
