#include "core/formats/hlo/proto/repeats.h"

namespace hlocheck::proto {

Repeats::Repeats(Builder& builder, const Index& index)
    : builder_(builder),
      module_(builder.module()),
      index_(index),
      precedents_(module_.input.bytes().size()),
      signatures_(module_) {}

[[gnu::always_inline]] inline Range Repeats::CopyWithNumber(Range entries, const Outline& outline) {
  const KeyId numbered = outline.number_field == of_op::kParameterNumber ? key::kParameterNumber
                         : outline.number_field == of_op::kTupleIndex    ? key::kIndex
                                                                         : key::kChannelId;
  const Range copies{static_cast<uint32_t>(module_.entries.size()), entries.count};
  for (uint32_t i = 0; i < entries.count; ++i) {
    Entry entry = module_.entries[entries.first + i];
    if (entry.key == numbered) entry.value = builder_.AddInt(outline.number);
    module_.entries.push_back(entry);
  }
  return copies;
}

// Entries have no spans in a proto, so ops can share them.
[[gnu::always_inline]] inline void Repeats::Copy(OpId id, OpId precedent_id, uint32_t first_operand,
                                                 hlo::Scope& scope) {
  const Outline& outline = index_.op(id);
  const Op precedent = module_.ops[precedent_id];
  module_.values[id].type = module_.values[precedent_id].type;
  module_.values[id].layout = module_.values[precedent_id].layout;
  if (precedent.callees.count != 0) module_.ids.push_back(outline.callee);
  const bool has_own_number =
      outline.number_field != 0 && outline.number != index_.op(precedent_id).number;
  const OpId alike = has_own_number && outline.number_field == of_op::kTupleIndex
                         ? index_twins_.PrecedentOf(id, precedent_id, outline.number)
                         : precedent_id;
  module_.ops.push_back(
      {precedent.opcode,
       0,
       scope.id,
       {first_operand, precedent.operands.count},
       {id, 1},
       {first_operand + precedent.operands.count, precedent.callees.count},
       has_own_number ? CopyWithNumber(precedent.attributes, outline) : precedent.attributes,
       alike});
  scope.ops.push_back(id);
  if (precedent.opcode == opcode::kParameter) {
    scope.parameters.emplace_back(
        outline.number_field == of_op::kParameterNumber ? outline.number : 0, id);
  }
}

// Its operands go straight into the module's pool.
[[gnu::always_inline]] inline bool Repeats::ReadOp(OpId id,
                                                   const Index::IndexedComputation& computation,
                                                   hlo::Scope& scope) {
  const Outline& outline = index_.op(id);
  if (outline.form == kNone) return false;
  const auto first_operand = static_cast<uint32_t>(module_.ids.size());
  const ComputationId signature = outline.callee == kNone ? kNone : signatures_[outline.callee];
  Pattern pattern(storage_);
  pattern.AddHole(outline.number_field, uint64_t{signature} << 32U | outline.form);
  for (WireReader operands(module_.Text(outline.operands)); !operands.AtEnd();) {
    const OpId operand = index_.FindOwnOp(computation, static_cast<int64_t>(operands.Varint()));
    if (operand >= id || pattern.is_full()) return false;
    hlo::AddShapeOf(module_.values[operand], pattern);
    module_.ids.push_back(operand);
  }
  const OpId* precedent = precedents_.Find(pattern);
  if (precedent == nullptr) {
    unmatched_ = pattern;
    return false;
  }
  Copy(id, *precedent, first_operand, scope);
  return true;
}

[[gnu::flatten]] void Repeats::Read(hlo::Scope& scope) {
  unmatched_.reset();
  if (!builder_.copies_repeats()) return;
  const Index::IndexedComputation& computation = index_.computation(scope.id);
  const OpId end = computation.ops.first + computation.ops.count;
  for (auto id = static_cast<OpId>(module_.ops.size()); id < end; ++id) {
    const size_t id_count = module_.ids.size();
    if (!ReadOp(id, computation, scope)) return module_.ids.resize(id_count);
  }
}

void Repeats::Offer(OpId op) {
  if (unmatched_) precedents_.Add(*unmatched_, op);
}

}  // namespace hlocheck::proto
