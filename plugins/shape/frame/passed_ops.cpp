#include "passed_ops.h"

#include "op_traits.h"

namespace shape {
namespace {

bool IsSelfContained(Op op) {
  // A StableHLO call has a second check, for which the rules that wait must have run.
  return HasTrait(op, kSelfContained) && !(op.module().is_stablehlo() && op.is("call"_op));
}

}  // namespace

void PassedOps::Add(Op op) {
  if (has_passed_.empty() || !IsSelfContained(op)) return;
  // A rule does not judge a callee's root that has an error already.
  for (const Computation callee : op.callees()) {
    if (!callee.root() || !callee.root().passed()) return;
  }
  has_passed_[op.id()] = 1;
}

void PassedOps::Abandon(const Context& context) {
  if (!has_passed_.empty()) context.Unvouch();
  has_passed_.clear();
}

}  // namespace shape
