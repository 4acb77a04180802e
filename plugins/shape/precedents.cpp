#include "precedents.h"

namespace shape {
namespace {

// The rules of these look at no other op, and at no more of a callee than its signature.
bool IsSelfContained(Op op) {
  return op.opcode().is_elementwise() ||
         op.is("all-gather"_op, "all-reduce"_op, "broadcast"_op, "call"_op, "concatenate"_op,
               "constant"_op, "convolution"_op, "copy"_op, "dot"_op, "dynamic-slice"_op,
               "get-tuple-element"_op, "iota"_op, "pad"_op, "reduce"_op, "reduce-scatter"_op,
               "reshape"_op, "slice"_op, "transpose"_op, "tuple"_op);
}

}  // namespace

bool Precedents::ReadsAsDeclared(Op op, const Ledger& ledger) {
  for (const Value operand : op.operands()) {
    if (ledger.Find(operand) != nullptr) return false;
  }
  return op.callees().empty();
}

void Precedents::Add(Op op, const Ledger& ledger) {
  if (op.precedent() || !IsSelfContained(op) || !(ledger.empty() || ReadsAsDeclared(op, ledger))) {
    return;
  }
  // A rule does not judge a callee's root that has an error already.
  for (const Computation callee : op.callees()) {
    if (!callee.root() || !callee.root().passed()) return;
  }
  has_passed_[op.id()] = 1;
}

}  // namespace shape
