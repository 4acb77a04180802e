// Pairs the ops of two versions of a function. It works back from their results, and where the two
// part, looks a few ops ahead for where they meet again.
#pragma once

#include <deque>
#include <vector>

#include "host/tools/diff/module_graph.h"

namespace hlocheck::diff {

class Matching {
 public:
  Matching(const ModuleGraph& before, const ModuleGraph& after)
      : before_(before),
        after_(after),
        later_(before.size(), kNone),
        earlier_(after.size(), kNone) {}

  // Forgets the last pair of functions.
  void Match(ComputationId before, ComputationId after);

  const std::vector<VertexId>& members_before() const { return members_before_; }
  const std::vector<VertexId>& members_after() const { return members_after_; }
  // Each gives kNone for a vertex that has no counterpart.
  VertexId Later(VertexId before) const { return later_[before]; }
  VertexId Earlier(VertexId after) const { return earlier_[after]; }

 private:
  using Pair = std::pair<VertexId, VertexId>;

  bool AreFree(VertexId a, VertexId b) const;
  void Join(VertexId a, VertexId b);
  void JoinParameters(ComputationId a, ComputationId b);
  void JoinUniqueEquals();
  void AlignInputs(VertexId a, VertexId b);
  int Likeness(VertexId a, VertexId b) const;
  void Settle(VertexId a, VertexId b);
  void Propagate();
  void JoinLeftovers();

  const ModuleGraph& before_;
  const ModuleGraph& after_;
  std::vector<VertexId> later_;
  std::vector<VertexId> earlier_;
  std::vector<VertexId> members_before_;
  std::vector<VertexId> members_after_;
  std::deque<Pair> joined_;    // Whose inputs are yet to be aligned.
  std::deque<Pair> doubtful_;  // They stand in the same place, but are not alike.
};

}  // namespace hlocheck::diff
