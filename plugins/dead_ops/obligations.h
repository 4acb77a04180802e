// Why an op must stay although nothing reads it.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rules.h"

namespace dead_ops {

// Each table is made on first use, so that a module with nothing dead pays for none.
class Obligations {
 public:
  explicit Obligations(const Context& context)
      : module_(context.module()), keep_targets_(context.option(kKeepTargets)) {}

  // It has an effect, itself or in a computation that it calls, or it is ordered against another
  // op, or it has an error, or it may have lost an effect.
  bool MustStay(Op op) { return IsBound(op) || MarkedTwin(op); }
  // An unmarked call that would go if it had no marked twin.
  bool MayHaveLostEffect(Op op) { return MarkedTwin(op) && !IsBound(op); }
  bool IsOrdered(Op op);
  // A parameter, or an op that must stay, is written in place as its operand and would go with it.
  bool HoldsKeptOp(Op op);
  // An HLO `after-all` that waits for an effect.
  bool JoinsAnEffect(Op op);
  // A call of the same target as the custom call `op` that is marked as having an effect, if any.
  Op MarkedTwin(Op op);

 private:
  bool IsBound(Op op);
  bool HasDirectEffect(Op op) const;
  bool HasEffect(Op op);
  bool HasEffect(Computation computation);
  bool FinishesKeptWork(Op done);

  Module module_;
  Setting keep_targets_;
  std::vector<bool> effectful_;  // By computation.
  std::vector<bool> ordered_;    // By op.
  std::optional<std::unordered_map<std::string_view, Op>> marked_calls_;
};

// It says how its operand is sharded, which it does even if nothing reads it.
bool IsShardingAnnotation(Op op);

}  // namespace dead_ops
