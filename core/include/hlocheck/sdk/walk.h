// Sets of nodes, and bounded walks over them.
#pragma once

#include <variant>
#include <vector>

#include "context.h"
#include "flow.h"

namespace hlocheck::sdk {

// Keeps the order in which nodes were added, so that it can serve as a queue.
class NodeSet {
 public:
  // False if it was there already.
  bool Add(Node node) {
    if (2 * nodes_.size() >= places_.size()) Grow();
    Id& place = places_[SlotOf(node)];
    if (place != kNone) return false;
    place = static_cast<Id>(nodes_.size());
    nodes_.push_back(node);
    return true;
  }
  // How many were added before it, or kNone.
  Id IndexOf(Node node) const { return places_.empty() ? kNone : places_[SlotOf(node)]; }
  bool Has(Node node) const { return IndexOf(node) != kNone; }

  size_t size() const { return nodes_.size(); }
  Node operator[](size_t index) const { return nodes_[index]; }
  auto begin() const { return nodes_.begin(); }
  auto end() const { return nodes_.end(); }

 private:
  size_t SlotOf(Node node) const {
    const size_t mask = places_.size() - 1;
    size_t slot = (node.id() * uint64_t{0x9E3779B97F4A7C15}) >> 32U & mask;
    while (places_[slot] != kNone && nodes_[places_[slot]] != node) slot = (slot + 1) & mask;
    return slot;
  }
  [[gnu::noinline]] void Grow() {
    places_.assign(places_.empty() ? 64 : 4 * places_.size(), kNone);
    nodes_.reserve(places_.size() / 2);
    for (Id place = 0; place < nodes_.size(); ++place) places_[SlotOf(nodes_[place])] = place;
  }

  std::vector<Node> nodes_;
  std::vector<Id> places_;  // A hash table of indices into `nodes_`.
};

template <class Item>
class NodeMap {
 public:
  // Null if it has none. Valid until a node is added.
  const Item* Find(Node node) const {
    const Id index = nodes_.IndexOf(node);
    return index != kNone ? &items_[index] : nullptr;
  }
  // False, with no change, if it was there already.
  bool Add(Node node, const Item& item) {
    if (!nodes_.Add(node)) return false;
    if (items_.empty()) items_.reserve(16);
    items_.push_back(item);
    return true;
  }
  const Item& Set(Node node, const Item& item) {
    return Add(node, item) ? items_.back() : items_[nodes_.IndexOf(node)] = item;
  }

  const NodeSet& nodes() const { return nodes_; }
  const std::vector<Item>& items() const { return items_; }

 private:
  NodeSet nodes_;
  std::vector<Item> items_;
};

namespace detail {

// The edges that all a plugin's walks over one module may follow, so that their time stays linear.
struct WalkBudget {
  explicit WalkBudget(Context& context)
      : left((size_t{1} << 20U) + 8 * context.module().ops().size()) {}

  size_t left;
};

}  // namespace detail

// A breadth-first walk that meets each node once, and carries a `State` along each path.
template <class State = std::monostate>
class Walk {
 public:
  Walk(Context& context, Node start, State state = {}, size_t most_edges = 512)
      : budget_(context.state<detail::WalkBudget>()), edges_left_(most_edges) {
    Add(start, state);
  }

  void Add(Node node, State state = {}) { met_.Add(node, state); }
  void AddInputsOf(Node node) {
    for (const Node input : node.inputs()) {
      if (!Spend()) return;
      Add(input);
    }
  }
  bool Met(Node node) const { return met_.nodes().Has(node); }
  // Whether it ran out of edges, so that what it did not meet is unknown.
  bool was_cut() const { return was_cut_; }

  // Calls `visit(reader, state)` for each reader of each node that is added, until it returns true.
  // Gives that reader's node, or false.
  template <class Visit>
  Node Forward(Visit visit) {
    while (next_ < met_.nodes().size()) {
      const State state = met_.items()[next_];
      for (const Reader reader : met_.nodes()[next_++].readers()) {
        if (!Spend()) return {};
        if (reader.input != kNone && reader.node.type() && visit(reader, state)) return reader.node;
      }
    }
    return {};
  }

  // Calls `visit(node)` for each node that is added, until it returns true. Gives that node.
  template <class Visit>
  Node Each(Visit visit) {
    while (next_ < met_.nodes().size() && Spend()) {
      const Node node = met_.nodes()[next_++];
      if (visit(node)) return node;
    }
    return {};
  }

 private:
  bool Spend() {
    was_cut_ = edges_left_ == 0 || budget_.left == 0;
    if (was_cut_) return false;
    --edges_left_;
    --budget_.left;
    return true;
  }

  detail::WalkBudget& budget_;
  size_t edges_left_;
  NodeMap<State> met_;
  size_t next_ = 0;
  bool was_cut_ = false;
};

}  // namespace hlocheck::sdk
