// A proto's computations and ops, numbered as the module will have them, and found by XLA's ids.
#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <vector>

#include "core/formats/hlo/proto/message.h"
#include "core/support/id_hash.h"

namespace hlocheck::proto {

class Index {
 public:
  struct IndexedOp {
    Message message;
    int64_t id;
  };
  struct IndexedComputation {
    Message message;
    Range ops;  // In the order of the schedule, if there is one, as in text.
    bool is_scheduled = false;
  };

  // Adds every computation and every op's value to the module, with a name and nothing else. A
  // value has the id of its op. Reports names and ids that repeat, and broken schedules.
  Index(Builder& builder, const Message& module);

  const IndexedOp& op(OpId id) const { return ops_[id]; }
  const IndexedComputation& computation(ComputationId id) const { return computations_[id]; }

  // Each gives kNone if nothing has the id.
  ComputationId FindComputation(int64_t id) const;
  // As an op of `from` means it. The op found may belong to another computation.
  OpId FindOp(ComputationId from, int64_t id);

 private:
  void AddComputation(const Message& message, const Message* sequence);
  bool Schedule(ComputationId id, const Ints& sequence);
  void IndexOps(ComputationId id);
  void CheckNames();
  OpId FindLocalOp(ComputationId from, int64_t id) const;
  void ReportRepeat(Span where, OpId op, ComputationId computation, std::string message);

  Builder& builder_;
  Module& module_;
  std::vector<IndexedOp> ops_;
  std::vector<IndexedComputation> computations_;
  tsl::robin_map<uint64_t, ComputationId, IdHash> computations_by_id_;
  tsl::robin_map<uint64_t, OpId, IdHash> ops_by_local_id_;
  tsl::robin_map<uint64_t, OpId, IdHash> ops_by_whole_id_;  // Filled only for a wrong module.
};

}  // namespace hlocheck::proto
