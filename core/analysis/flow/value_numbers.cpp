#include "core/analysis/flow/value_numbers.h"

#include <bit>

namespace hlocheck::flow {
namespace {

bool Commutes(uint16_t code) {
  return code == opcode::kAdd || code == opcode::kMultiply || code == opcode::kAnd ||
         code == opcode::kOr || code == opcode::kXor || code == opcode::kMaximum ||
         code == opcode::kMinimum;
}

}  // namespace

Hash ValueNumbers::OfOperation(NodeId whole) {
  const Node& node = graph_[whole];
  const Module& module = graph_.module;
  const std::optional<Hash> operation =
      node.op != kNone ? fingerprints_->OfOperation(node.op) : std::nullopt;
  if (!operation) return 0;
  Hash hash = *operation;
  for (const NodeId input : graph_.Inputs(whole)) {
    if (input == Graph::kUnknownNode) return 0;
    hash = Commutes(node.opcode) ? hash + Mix(Of(input), *operation) : Mix(hash, Of(input));
  }
  for (const ComputationId callee : module.Ids(module.ops[node.op].callees)) {
    const Fingerprints::Function& function = fingerprints_->OfComputation(callee);
    if (!function.hash) return 0;
    hash = Mix(hash, *function.hash);
    for (const ValueId capture : function.captures) {
      for (const NodeId leaf : graph_.SourcesOf(node.instance, capture)) hash = Mix(hash, Of(leaf));
    }
  }
  return node.type != kNone ? Mix(hash, fingerprints_->OfType(node.type)) : hash;
}

Hash ValueNumbers::Compute(NodeId id) {
  const Node& node = graph_[id];
  if (!fingerprints_) fingerprints_.emplace(graph_.module);
  if (const Constant constant = constants_.Of(id);
      constant.is_splat() && graph_.TypeOf(id).dynamic_dims == 0) {
    return Mix(Mix(fingerprints_->OfType(node.type), constant.number.integer),
               std::bit_cast<uint64_t>(constant.number.real));
  }
  // JAX converts a weakly typed value to the type that it has already.
  if ((node.opcode == opcode::kConvert || node.opcode == opcode::kReshape) &&
      graph_[graph_.Input(id, 0)].type == node.type && graph_.TypeOf(id).dynamic_dims == 0) {
    return Of(graph_.Input(id, 0));
  }
  switch (node.kind) {
    case HLOCHECK_NODE_RESULT:
      return Of(graph_.Input(id, 0));
    case HLOCHECK_NODE_OP:
    case HLOCHECK_NODE_LOOP_RESULT:
    case HLOCHECK_NODE_BRANCH_RESULT: {
      const NodeId whole = graph_.NodeOfOp(node.instance, node.op);
      return whole == id ? OfOperation(id) : Mix(Of(whole), node.index + 1);
    }
    default:
      return 0;
  }
}

}  // namespace hlocheck::flow
