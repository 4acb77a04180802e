#include "precedents.h"

namespace shape {

// The rules of these look at no other op, and at no more of a callee than its signature.
bool Precedents::IsSelfContained(Op op) {
  const Id opcode = op.opcode().id();
  if (opcode >= is_self_contained_.size()) is_self_contained_.resize(opcode + 1, -1);
  int8_t& known = is_self_contained_[opcode];
  if (known >= 0) return known != 0;
  const bool is_listed =
      op.is("all-gather"_op, "all-reduce"_op, "broadcast"_op, "concatenate"_op, "constant"_op,
            "convolution"_op, "copy"_op, "dot"_op, "dynamic-slice"_op, "get-tuple-element"_op,
            "iota"_op, "pad"_op, "reduce"_op, "reduce-scatter"_op, "reshape"_op, "slice"_op,
            "transpose"_op, "tuple"_op);
  // A StableHLO call has a second check, for which the rules that wait must have run.
  const bool is_hlo_call = op.is("call"_op) && op.module().is_hlo();
  known = is_listed || is_hlo_call || op.opcode().is_elementwise() ? 1 : 0;
  return known != 0;
}

void Precedents::Add(Op op) {
  if (has_passed_.empty() || !IsSelfContained(op)) return;
  // A rule does not judge a callee's root that has an error already.
  for (const Computation callee : op.callees()) {
    if (!callee.root() || !callee.root().passed()) return;
  }
  has_passed_[op.id()] = 1;
}

void Precedents::Abandon(const Context& context) {
  if (!has_passed_.empty()) context.Unvouch();
  has_passed_.clear();
}

}  // namespace shape
