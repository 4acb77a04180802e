// A proto's computations and ops, numbered as the module will have them, and found by XLA's ids.
#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <vector>

#include "core/formats/hlo/proto/outlines.h"
#include "core/support/id_hash.h"

namespace hlocheck::proto {

class Index {
 public:
  struct IndexedComputation {
    std::string_view bytes;
    std::string_view name;
    std::string_view thread;
    int64_t id = 0;
    int64_t root_id = 0;
    Range ops{};    // In the order of the schedule, if there is one, as in text.
    Range slots{};  // In `slots_`. Their count is a power of two.
    bool is_scheduled = false;
  };

  // Adds to the module every computation and every op's value, with a name and nothing else, and
  // every op's source. A value has the id of its op. Reports names and ids that repeat, and broken
  // schedules.
  Index(Builder& builder, const Message& module);

  const Outline& op(OpId id) const { return ops_[id]; }
  const IndexedComputation& computation(ComputationId id) const { return computations_[id]; }

  // Each gives kNone if nothing has the id.
  ComputationId FindComputation(int64_t id) const;
  // As an op of `from` means it. The op found may belong to another computation.
  OpId FindOp(ComputationId from, int64_t id);
  // The same, but only if the id plainly means an op of `from`.
  [[gnu::always_inline]] OpId FindOwnOp(const IndexedComputation& from, int64_t id) const {
    const OpId local = slots_[SlotOf(from, id)];
    return local != kNone && (ops_[local].id == id || id == static_cast<uint32_t>(id)) ? local
                                                                                       : kNone;
  }

 private:
  // The slot of the op with this id, or the free one where it belongs. XLA goes by an id's lower
  // half within a computation; newer releases put the computation's id in the upper half. Ids that
  // follow each other get slots that do, and only those that collide are scattered.
  [[gnu::always_inline]] size_t SlotOf(const IndexedComputation& from, int64_t id) const {
    const auto low = static_cast<uint32_t>(id);
    for (size_t probe = low;; probe += IdHash()(low) | 1U) {
      const size_t slot = from.slots.first + (probe & (from.slots.count - 1));
      if (slots_[slot] == kNone || static_cast<uint32_t>(ops_[slots_[slot]].id) == low) return slot;
    }
  }

  void ListComputation(std::string_view bytes);
  void Reserve();
  void AddComputation(ComputationId id, const Message* sequence);
  void AddOps(ComputationId id);
  ComputationId FindLoneCallee(std::string_view ids) const;
  bool Schedule(ComputationId id, const Ints& sequence);
  void IndexOps(ComputationId id);
  void CheckNames();
  void ReportRepeat(Span where, OpId op, ComputationId computation, std::string message);

  Builder& builder_;
  Module& module_;
  Outliner outliner_;
  std::vector<Outline> ops_;
  std::vector<IndexedComputation> computations_;
  std::vector<OpId> slots_;
  tsl::robin_map<uint64_t, ComputationId, IdHash> computations_by_id_;
  tsl::robin_map<uint64_t, OpId, IdHash> ops_by_whole_id_;  // Filled only for a wrong module.
};

}  // namespace hlocheck::proto
