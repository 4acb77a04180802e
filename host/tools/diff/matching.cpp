#include "host/tools/diff/matching.h"

#include <algorithm>

namespace hlocheck::diff {
namespace {

// It and a few of the vertices that it depends on, nearest first.
std::vector<VertexId> Upstream(const ModuleGraph& graph, VertexId start) {
  constexpr size_t kMost = 16;
  std::vector<VertexId> found{start};
  for (size_t i = 0; i < found.size() && found.size() < kMost; ++i) {
    for (const ModuleGraph::Edge& edge : graph.Inputs(found[i])) {
      if (found.size() < kMost && graph.ComputationOf(edge.to) == kNone) found.push_back(edge.to);
    }
  }
  return found;
}

}  // namespace

bool Matching::AreFree(VertexId a, VertexId b) const {
  return later_[a] == kNone && earlier_[b] == kNone && before_[a].kind == after_[b].kind &&
         !before_.IsFunction(a) && !after_.IsFunction(b);
}

void Matching::Join(VertexId a, VertexId b) {
  later_[a] = b;
  earlier_[b] = a;
  joined_.emplace_back(a, b);
  if (before_.ComputationOf(a) != kNone)
    JoinParameters(before_.ComputationOf(a), after_.ComputationOf(b));
}

// If one was added or removed, only their readers can tell which is which.
void Matching::JoinParameters(ComputationId a, ComputationId b) {
  const std::span<const ValueId> ours =
      before_.module.Ids(before_.module.computations[a].parameters);
  const std::span<const ValueId> theirs =
      after_.module.Ids(after_.module.computations[b].parameters);
  for (size_t i = 0; i < ours.size() && ours.size() == theirs.size(); ++i) {
    if (AreFree(before_.OfValue(ours[i]), after_.OfValue(theirs[i])))
      Join(before_.OfValue(ours[i]), after_.OfValue(theirs[i]));
  }
}

void Matching::JoinUniqueEquals() {
  struct Sides {
    VertexId a = kNone;
    VertexId b = kNone;
    bool is_repeated = false;
  };
  std::unordered_map<Hash, Sides> by_whole;
  for (const VertexId a : members_before_) {
    Sides& sides = by_whole[before_[a].whole];
    sides.is_repeated |= std::exchange(sides.a, a) != kNone;
  }
  for (const VertexId b : members_after_) {
    Sides& sides = by_whole[after_[b].whole];
    sides.is_repeated |= std::exchange(sides.b, b) != kNone;
  }
  for (const VertexId a : members_before_) {
    const Sides& sides = by_whole[before_[a].whole];
    // What is in a region goes with that region.
    const bool is_outermost = before_.IsFunction(before_.OfComputation(before_.HomeOf(a)));
    if (is_outermost && !sides.is_repeated && sides.b != kNone && AreFree(a, sides.b))
      Join(a, sides.b);
  }
}

int Matching::Likeness(VertexId a, VertexId b) const {
  constexpr int kSure = 100;
  if (later_[a] == b) return kSure;
  if (!AreFree(a, b)) return 0;
  int likeness = before_[a].label == after_[b].label ? 2 : 1;
  for (size_t depth = 0; depth < ModuleGraph::kDepths; ++depth)
    likeness += before_[a].nearby[depth] == after_[b].nearby[depth] ? 1 : 0;
  const std::span<const ModuleGraph::Edge> ours = before_.Inputs(a);
  const std::span<const ModuleGraph::Edge> theirs = after_.Inputs(b);
  for (size_t i = 0; i < std::min({ours.size(), theirs.size(), size_t{3}}); ++i)
    likeness += later_[ours[i].to] == theirs[i].to ? 2 : 0;
  return likeness;
}

void Matching::AlignInputs(VertexId a, VertexId b) {
  constexpr size_t kLookAhead = 8;
  const std::span<const ModuleGraph::Edge> ours = before_.Inputs(a);
  const std::span<const ModuleGraph::Edge> theirs = after_.Inputs(b);
  const auto are_alike = [&](size_t i, size_t j) {
    return i < ours.size() && j < theirs.size() &&
           (later_[ours[i].to] == theirs[j].to ||
            (AreFree(ours[i].to, theirs[j].to) &&
             before_[ours[i].to].nearby.back() == after_[theirs[j].to].nearby.back()));
  };
  const bool are_swapped = ours.size() == 2 && theirs.size() == 2 && !are_alike(0, 0) &&
                           !are_alike(1, 1) && (are_alike(0, 1) || are_alike(1, 0));
  for (size_t i = 0, j = 0; i < ours.size() && j < theirs.size(); ++i, ++j) {
    // The longer list has items that the other lacks.
    for (size_t skip = 1; skip <= kLookAhead && !are_alike(i, j); ++skip) {
      if (ours.size() - i >= theirs.size() - j + skip && are_alike(i + skip, j)) i += skip;
      if (theirs.size() - j >= ours.size() - i + skip && are_alike(i, j + skip)) j += skip;
    }
    const size_t other = are_swapped ? 1 - j : j;
    if (later_[ours[i].to] == theirs[other].to) continue;
    if (are_alike(i, other)) {
      Join(ours[i].to, theirs[other].to);
    } else {
      doubtful_.emplace_back(ours[i].to, theirs[other].to);
    }
  }
}

// Ops may have been put in on either side, or else these two are versions of one op.
void Matching::Settle(VertexId a, VertexId b) {
  if (later_[a] != kNone && earlier_[b] != kNone) return;
  if (before_.ComputationOf(a) != kNone || after_.ComputationOf(b) != kNone) {
    if (AreFree(a, b)) Join(a, b);
    return;
  }
  Pair best{a, b};
  int most = Likeness(a, b);
  const bool may_be_versions = most != 0;
  for (const VertexId ours : Upstream(before_, a)) {
    for (const VertexId theirs : Upstream(after_, b)) {
      if (may_be_versions && ours != a && theirs != b) continue;
      // An input that both share says nothing of the ops between.
      if (later_[ours] == theirs && ours != a && theirs != b) continue;
      if (const int likeness = Likeness(ours, theirs); likeness > most) {
        best = {ours, theirs};
        most = likeness;
      }
    }
  }
  if (AreFree(best.first, best.second)) Join(best.first, best.second);
}

void Matching::Propagate() {
  while (!joined_.empty() || !doubtful_.empty()) {
    const bool is_sure = !joined_.empty();
    std::deque<Pair>& queue = is_sure ? joined_ : doubtful_;
    const auto [a, b] = queue.front();
    queue.pop_front();
    is_sure ? AlignInputs(a, b) : Settle(a, b);
  }
}

// Those that no result leads to, by their inputs. The second round lets their properties differ.
void Matching::JoinLeftovers() {
  for (const auto what : {&ModuleGraph::Vertex::label, &ModuleGraph::Vertex::kind}) {
    const auto key = [&](const ModuleGraph& graph, VertexId id, auto counterpart) {
      Hash hash = graph.Inputs(id).empty() ? graph[id].label : graph[id].*what;
      for (const ModuleGraph::Edge& edge : graph.Inputs(id)) {
        if (graph.ComputationOf(edge.to) == kNone) hash = Mix(hash, counterpart(edge.to));
      }
      return hash;
    };
    std::unordered_map<Hash, std::deque<VertexId>> unmatched;
    for (const VertexId b : members_after_) {
      if (earlier_[b] == kNone && after_.ComputationOf(b) == kNone)
        unmatched[key(after_, b, [](VertexId input) { return input; })].push_back(b);
    }
    for (const VertexId a : members_before_) {
      if (later_[a] != kNone || later_[before_.OfComputation(before_.HomeOf(a))] == kNone) continue;
      const auto alike =
          unmatched.find(key(before_, a, [&](VertexId input) { return later_[input]; }));
      if (alike == unmatched.end()) continue;
      std::deque<VertexId>& candidates = alike->second;
      while (!candidates.empty() && !AreFree(a, candidates.front())) candidates.pop_front();
      if (candidates.empty()) continue;
      Join(a, candidates.front());
      Propagate();
    }
  }
}

void Matching::Match(ComputationId before, ComputationId after) {
  for (const VertexId a : std::exchange(members_before_, before_.Members(before)))
    later_[a] = kNone;
  for (const VertexId b : std::exchange(members_after_, after_.Members(after))) earlier_[b] = kNone;
  Join(before_.OfComputation(before), after_.OfComputation(after));
  // Otherwise a parameter's number is no longer what it was.
  if (before_.module.computations[before].parameters.count ==
      after_.module.computations[after].parameters.count)
    JoinUniqueEquals();
  Propagate();
  JoinLeftovers();
}

}  // namespace hlocheck::diff
