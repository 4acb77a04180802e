// Finds what nothing needs, by counting readers: when an op goes, so does whatever only it read.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "obligations.h"
#include "rules.h"

namespace dead_ops {

// One finding: an op, and all that goes because of it.
struct Removal {
  const Rule* rule;
  Op op;
  std::vector<Op> ops = {};  // Without those of `computations`.
  std::vector<Computation> computations = {};
  std::vector<Op> trimmed_fusions = {};
};

// What a fusion that stays loses. Each list is empty, or has a flag for each of the fusion's.
struct Trim {
  std::vector<bool> outputs;
  std::vector<bool> parameters;
};

// A module without one is a fragment, whose functions are called from text that is not there.
bool HasEntryPoint(Module module);

class Sweep {
 public:
  Sweep(const Context& context, Obligations& obligations);

  const std::vector<Removal>& removals() const { return removals_; }
  // The calls that nothing needs, but that stay because they may have lost an effect.
  const std::vector<Op>& lost_effects() const { return lost_effects_; }
  bool IsReachable(Computation computation) const { return sites_[computation.id()].is_reachable; }
  // It is neither erased nor replaced.
  bool Stays(Op op) const { return fates_[op.id()] == Fate::kStays; }
  const Trim& TrimOf(Op fusion) const { return trims_.at(fusion.id()); }

 private:
  enum class Fate : uint8_t { kStays, kEmptied, kErased };

  // How a computation is used.
  struct Site {
    bool is_reachable = false;
    bool is_async = false;
    // The shape of its parameters and result is not ours to change.
    bool is_rigid = false;
    uint32_t calls = 0;
    Op fusion;            // Whose body it is.
    Op outermost_fusion;  // That one, or the one whose body holds it.
  };

  void Reach(Computation computation, Op caller);
  void CountReads();
  void CountReadsFrom(size_t first);
  void ReachMarkedTwins();
  void CountReads(Block block);
  void FindEmptyResults();
  void Visit(Op op, const Site& site);
  bool KeepIfLostEffect(Op op);
  bool IsUnused(Op op);
  bool IsEmpty(Op op);
  std::vector<bool> UnreadOutputs(Op fusion) const;
  bool CanTrim(Op fusion, const std::vector<bool>& unread);
  void TrimOutputs(Op fusion, std::vector<bool> unread);
  Trim& BeginTrim(Op fusion, size_t removal);

  size_t Begin(const Rule& rule, Op op);
  void Erase(Op op, size_t removal);
  void Erase(Computation computation, size_t removal);
  void EraseParameter(Op parameter, size_t removal);
  void Release(Value value, size_t removal);
  void ReleaseInputs(Op op, size_t removal);
  void Cascade();

  const Context& context_;
  Obligations& obligations_;
  std::vector<uint32_t> reads_;  // By op: of all its results together.
  std::vector<Fate> fates_;
  std::vector<uint8_t> may_shrink_;  // By op: it has an empty result, or is a multi-output fusion.
  std::vector<Site> sites_;
  std::vector<Computation> reached_;  // Each after its first caller.
  std::vector<Removal> removals_;
  std::vector<Op> lost_effects_;
  std::set<Id> lost_effect_ids_;
  std::map<Id, Trim> trims_;
  std::map<Id, size_t> removal_of_fusion_;  // By outermost fusion.
  // What has lost its last reader or caller, and to which removal.
  std::vector<std::pair<Op, size_t>> freed_ops_;
  std::vector<std::pair<Computation, size_t>> freed_computations_;
  bool seeks_unused_;
  bool seeks_empty_;
  bool seeks_outputs_;
};

}  // namespace dead_ops
