#include "obligations.h"

namespace dead_ops {
namespace {

// `test` is not asked about an op that has a precedent, whose answer stands.
template <class Test>
std::vector<Op> OpsWhere(Module module, Test test) {
  const hlocheck_array ops = module.abi_module()->ops;
  std::vector<uint8_t> passes(ops.count);
  std::vector<Op> found;
  for (Id id = 0; id < ops.count; ++id) {
    const Id precedent = HLOCHECK_AT(hlocheck_op, ops, id)->precedent;
    if (precedent != kNone ? passes[precedent] == 0 : !test(Op(module.abi_module(), id))) continue;
    passes[id] = 1;
    found.emplace_back(module.abi_module(), id);
  }
  return found;
}

bool HasBuffer(List<Value> values) {
  for (const Value value : values) {
    if (value.type().is_buffer()) return true;
  }
  return false;
}

// Other ops with no results, such as terminators and meshes, are there for what they declare.
bool IsDeclaration(Op op) {
  return op.results().empty() &&
         !op.is("call"_op, "composite"_op, "conditional"_op, "custom-call"_op, "while"_op);
}

}  // namespace

bool Obligations::IsBound(Op op) {
  if (IsDeclaration(op) || !op.passed() || HasEffect(op) || HoldsKeptOp(op)) return true;
  const bool finishes = op.is("async-done"_op, "copy-done"_op, "stablehlo.async_done"_op);
  return IsOrdered(op) || (finishes && FinishesKeptWork(op));
}

// This recurses only as deep as the text nests.
bool Obligations::HoldsKeptOp(Op op) {
  for (const Value operand : op.operands()) {
    const Op inner = operand.op();
    if (inner && inner.is_implicit() && (inner.is("parameter"_op) || MustStay(inner))) return true;
  }
  return false;
}

bool Obligations::HasEffect(Op op) {
  if (HasDirectEffect(op)) return true;
  for (const Computation callee : op.callees()) {
    if (HasEffect(callee)) return true;
  }
  return false;
}

bool Obligations::HasDirectEffect(Op op) const {
  if (HasOwnEffect(op)) return true;
  if (op.is("custom-call"_op)) {
    return keep_targets_.Matches(op.string("custom_call_target"_key)) || HasBuffer(op.operands()) ||
           HasBuffer(op.results());
  }
  // Whether a StableHLO module's partitions all run it is not settled until it is compiled.
  return module_.is_stablehlo() && op.opcode().is_collective() && op.attribute("channel_id"_key);
}

bool Obligations::HasEffect(Computation computation) {
  if (!effectful_.empty()) return effectful_[computation.id()];
  effectful_.resize(module_.computations().size());
  std::vector<Computation> found;
  const auto mark = [&](Computation effectful) {
    if (!effectful_[effectful.id()]) found.push_back(effectful);
    effectful_[effectful.id()] = true;
  };
  for (const Op op :
       OpsWhere(module_, [&](Op op) { return HasDirectEffect(op) || MarkedTwin(op); })) {
    mark(op.computation());
  }
  for (const Computation each : module_.computations()) {
    // A function that is only declared may do anything.
    if (each.blocks().empty() && !each.is_region()) mark(each);
  }
  while (!found.empty()) {
    const Computation callee = found.back();
    found.pop_back();
    for (const Op caller : callee.callers()) mark(caller.computation());
  }
  return effectful_[computation.id()];
}

bool Obligations::IsOrdered(Op op) {
  if (!module_.is_hlo()) return false;
  if (!ordered_.empty()) return ordered_[op.id()];
  ordered_.resize(module_.ops().size());
  const Key key = "control_predecessors"_key;
  for (const Op successor : OpsWhere(module_, [&](Op op) { return op.attribute(key); })) {
    for (const int64_t predecessor : successor.ints(key)) {
      ordered_[successor.id()] = true;
      if (static_cast<uint64_t>(predecessor) < ordered_.size()) ordered_[predecessor] = true;
    }
  }
  return ordered_[op.id()];
}

// What is started must be finished, so a `-done` can only go together with its `-start`.
bool Obligations::FinishesKeptWork(Op done) {
  Op step = done;
  do {
    if (step.operands().size() != 1 || step.operand(0).users().size() != 1) return true;
    const Op earlier = step.operand(0).op();
    if (!earlier || earlier.id() >= step.id() || earlier == earlier.computation().root())
      return true;
    if (!earlier.passed() || HasEffect(earlier) || IsOrdered(earlier)) return true;
    step = earlier;
  } while (step.is("async-update"_op));
  return !step.is("async-start"_op, "copy-start"_op, "stablehlo.async_start"_op);
}

Op Obligations::MarkedTwin(Op op) {
  if (!op.is("custom-call"_op)) return {};
  if (!marked_calls_) {
    marked_calls_.emplace();
    for (const Op call : module_.ops("custom-call"_op)) {
      if (!call.flag("custom_call_has_side_effect"_key)) continue;
      marked_calls_->emplace(call.string("custom_call_target"_key), call);
    }
  }
  const auto found = marked_calls_->find(op.string("custom_call_target"_key));
  return found != marked_calls_->end() ? found->second : Op();
}

bool Obligations::JoinsAnEffect(Op op) {
  if (!module_.is_hlo() || !op.is("after-all"_op)) return false;
  for (const Value token : op.operands()) {
    Op source = token.op();
    if (source && source.is("get-tuple-element"_op)) source = source.operand(0).op();
    if (source && HasEffect(source)) return true;
  }
  return false;
}

bool IsShardingAnnotation(Op op) {
  return op.is("custom-call"_op) && op.string("custom_call_target"_key) == "Sharding";
}

}  // namespace dead_ops
