#include "core/rewrite/changes.h"

#include <algorithm>
#include <utility>

#include "core/ir/vocabulary.h"
#include "core/rewrite/names.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

bool ChangesAnOp(EditKind kind) {
  return kind != EditKind::kEraseOp && kind != EditKind::kEraseComputation &&
         kind != EditKind::kReplaceUses && kind != EditKind::kInsertOp;
}

// Follows `next` to its end, and shortens the way there for later walks.
ValueId ChainEnd(std::vector<ValueId>& next, ValueId value) {
  ValueId end = value;
  while (end < next.size() && next[end] != kNone) end = next[end];
  while (value != end) value = std::exchange(next[value], end);
  return end;
}

// An inserted value's name is its own everywhere.
bool IsInScope(const Module& module, ValueId value, ComputationId reader) {
  if (value >= module.values.size()) return true;
  while (reader != kNone && reader != module.values[value].computation) {
    reader = module.computations[reader].parent;
  }
  return reader != kNone;
}

bool AddToChange(OpChange& change, const Edit& edit, ValueId value, size_t result_count) {
  switch (edit.kind) {
    case EditKind::kSetOperand:
      return change.operands.emplace(edit.index, value).second;
    case EditKind::kDropOperand:
      return change.operands.emplace(edit.index, kNone).second;
    case EditKind::kDropResult:
      change.dropped_results.resize(result_count);
      change.dropped_results[edit.index] = true;
      return true;
    case EditKind::kSetAttributes:
      return std::ranges::all_of(edit.parts->attributes, [&](const NewAttribute& attribute) {
        return change.attributes.emplace(attribute.key, &attribute).second;
      });
    default:
      for (uint32_t i = 0; i < edit.parts->types.size(); ++i) {
        if (!change.types.emplace(edit.index + i, &edit.parts->types[i]).second) return false;
      }
      return true;
  }
}

}  // namespace

NewAttributes MadeOp::attributes() const {
  NewAttributes by_key;
  for (const NewAttribute& attribute : parts->attributes) by_key[attribute.key] = &attribute;
  return by_key;
}

size_t DroppableResults(const Module& module, OpId op) {
  const Range results = module.ops[op].results;
  if (module.dialect != Dialect::kHlo) return results.count;
  return module.types[module.values[results.first].type].members.count;
}

Changes::Changes(const Module& module, std::span<const Finding* const> findings)
    : module_(module),
      op_erasers_(module.ops.size()),
      computation_erasers_(module.computations.size()),
      replacements_(module.values.size(), kNone),
      shortcuts_(replacements_) {
  for (const Finding* finding : findings) {
    if (!Clashes(*finding)) Take(*finding);
  }
  FindWhatIsGone();
  FindSurvivors();
  NameInsertions();
}

// Erasing clashes with nothing: it makes other edits of the same op moot.
bool Changes::Clashes(const Finding& finding) {
  return std::ranges::any_of(finding.edits, [&](const Edit& edit) {
    if (edit.kind != EditKind::kReplaceUses) {
      return ChangesAnOp(edit.kind) && op_changes_.contains(edit.target);
    }
    return replacements_[edit.target] != kNone ||
           (edit.value != edit.target && ChainEnd(shortcuts_, edit.value) == edit.target);
  });
}

void Changes::Take(const Finding& finding) {
  taken_.push_back(&finding);
  // A finding numbers its inserted values from 0; here they follow those of earlier findings.
  const auto renumbered = [&, earlier = static_cast<ValueId>(insertions_.size())](ValueId value) {
    return value == kNone || value < module_.values.size() ? value : value + earlier;
  };
  for (const Edit& edit : finding.edits) {
    MadeOp made{edit.parts.get()};
    if (edit.parts) {
      for (const ValueId value : edit.parts->operands) made.operands.push_back(renumbered(value));
    }
    RequireInScope(finding, edit);
    if (edit.kind == EditKind::kEraseOp) {
      op_erasers_[edit.target] = &finding;
    } else if (edit.kind == EditKind::kEraseComputation) {
      computation_erasers_[edit.target] = &finding;
    } else if (edit.kind == EditKind::kReplaceUses) {
      ReplaceUses(finding, edit.target, renumbered(edit.value));
    } else if (edit.kind == EditKind::kInsertOp) {
      insertions_.push_back({&finding, edit.target, std::move(made)});
      for (uint32_t result = 1; result < edit.parts->types.size(); ++result) {
        insertions_.push_back({&finding, edit.target, {edit.parts.get()}, result});
      }
    } else {
      Change(finding, edit, renumbered(edit.value), std::move(made));
    }
  }
  for (const Edit& edit : finding.edits) {
    if (!ChangesAnOp(edit.kind) || op_erasers_[edit.target] != &finding) continue;
    throw EditFault{&finding, Format("both erases and changes `{}`", module_.OpName(edit.target))};
  }
}

// Operands are written as names, and in another function or region a name can mean another value.
void Changes::RequireInScope(const Finding& finding, const Edit& edit) {
  const auto require = [&](ValueId value, OpId reader) {
    if (IsInScope(module_, value, module_.ops[reader].computation)) return;
    throw EditFault{
        &finding, Format("has `{}` read `{}`, which is of another computation or region",
                         NameOrOpcode(module_, reader), module_.Text(module_.value_names[value]))};
  };
  if (edit.kind == EditKind::kSetOperand) require(edit.value, edit.target);
  if (edit.parts) {
    for (const ValueId value : edit.parts->operands) require(value, edit.target);
  }
  if (edit.kind != EditKind::kReplaceUses) return;
  const Value& old = module_.values[edit.target];
  if (IsInScope(module_, edit.value, old.computation)) return;
  // An HLO root has no reader.
  if (module_.dialect == Dialect::kHlo) require(edit.value, old.op);
  if (!users_) users_ = Uses::OfValues(module_);
  for (const OpId reader : (*users_)[edit.target]) require(edit.value, reader);
}

void Changes::ReplaceUses(const Finding& finding, ValueId old, ValueId value) {
  const std::string_view name = module_.Text(module_.value_names[old]);
  if (replacements_[old] != kNone) throw EditFault{&finding, Format("replaces `{}` twice", name)};
  if (ChainEnd(shortcuts_, value) == old) {
    throw EditFault{&finding, Format("replaces `{}` by itself", name)};
  }
  replacements_[old] = shortcuts_[old] = value;
}

void Changes::Change(const Finding& finding, const Edit& edit, ValueId value, MadeOp made) {
  OpChange& change = op_changes_[edit.target];
  const bool replaces = edit.kind == EditKind::kReplaceOp;
  const bool clashes = replaces ? change.author != nullptr : change.replacement.parts != nullptr;
  const bool retypes_twice =
      module_.dialect == Dialect::kHlo &&
      ((edit.kind == EditKind::kSetType && !change.dropped_results.empty()) ||
       (edit.kind == EditKind::kDropResult && !change.types.empty()));
  if (clashes || retypes_twice ||
      !AddToChange(change, edit, value, DroppableResults(module_, edit.target))) {
    throw EditFault{&finding,
                    Format("changes `{}` in two ways that conflict", module_.OpName(edit.target))};
  }
  change.author = &finding;
  if (replaces) change.replacement = std::move(made);
}

void Changes::FindWhatIsGone() {
  const auto goes_with_owner = [&](ComputationId id) {
    const OpId owner = module_.computations[id].owner;
    if (owner == kNone) return false;
    const OpChange* change = ChangeOf(owner);
    return IsErased(owner) || (change != nullptr && change->replacement.parts != nullptr);
  };
  gone_computations_.resize(module_.computations.size());
  for (ComputationId id = 0; id < module_.computations.size(); ++id) {
    // Text nests no deeper than a small limit.
    for (ComputationId at = id; at != kNone; at = module_.computations[at].parent) {
      if (IsComputationErased(at) || goes_with_owner(at)) gone_computations_[id] = true;
    }
  }
}

// From here on, a chain of shortcuts ends at the first value that is not erased.
void Changes::FindSurvivors() {
  for (ValueId value = 0; value < shortcuts_.size(); ++value) {
    shortcuts_[value] = EraserOf(value) != nullptr ? replacements_[value] : kNone;
  }
  for (ValueId value = 0; value < shortcuts_.size(); ++value) ChainEnd(shortcuts_, value);
  const auto follow = [&](MadeOp& op) {
    for (ValueId& operand : op.operands) operand = Surviving(operand);
  };
  for (auto& [op, change] : op_changes_) follow(change.replacement);
  for (Insertion& insertion : insertions_) follow(insertion.op);
}

void Changes::NameInsertions() {
  NamePool names(module_);
  for (Insertion& insertion : insertions_) {
    const NewParts& op = *insertion.op.parts;
    if (module_.dialect == Dialect::kHlo && op.types.size() > 1 && insertion.result == 0) {
      insertion.tuple_name = names.MakeFor(op.opcode);
    }
    insertion.name = names.MakeFor(op.opcode);
  }
}

std::vector<EditFault> Changes::Dangling() const {
  std::vector<EditFault> found;
  const auto require = [&](ValueId value, std::string_view reader, std::string_view verb) {
    const Finding* eraser = EraserOf(value);
    if (eraser == nullptr) return;
    found.push_back({eraser, Format("erases `{}`, which `{}` still {}",
                                    module_.Text(module_.value_names[value]), reader, verb)});
  };
  for (OpId id = 0; id < module_.ops.size(); ++id) {
    if (IsGone(id)) continue;
    const Op& op = module_.ops[id];
    const std::string_view name = NameOrOpcode(module_, id);
    if (const OpChange* change = ChangeOf(id); change && change->replacement.parts) {
      for (const ValueId value : change->replacement.operands) require(value, name, "reads");
      continue;
    }
    for (uint32_t i = 0; i < op.operands.count; ++i) require(Operand(id, i), name, "reads");
    for (const ComputationId callee : module_.Ids(op.callees)) {
      if (!IsComputationErased(callee)) continue;
      found.push_back({computation_erasers_[callee], Format("erases `{}`, which `{}` still calls",
                                                            module_.EnclosingName(callee), name)});
    }
  }
  for (ComputationId id = 0; id < module_.computations.size(); ++id) {
    if (module_.dialect != Dialect::kHlo || IsComputationGone(id)) continue;
    for (const ValueId value : module_.Ids(module_.computations[id].results)) {
      require(Replaced(value), module_.EnclosingName(id), "returns");
    }
  }
  for (const Insertion& insertion : insertions_) {
    if (IsComputationGone(module_.ops[insertion.before].computation)) continue;
    for (const ValueId value : insertion.op.operands) require(value, insertion.name, "reads");
  }
  return found;
}

const Finding* Changes::EraserOf(ValueId value) const {
  if (value >= module_.values.size() || module_.values[value].op == kNone) return nullptr;
  const OpId op = module_.values[value].op;
  if (IsErased(op) || module_.dialect == Dialect::kHlo) return op_erasers_[op];
  const OpChange* change = ChangeOf(op);
  const bool is_dropped = change != nullptr && !change->dropped_results.empty() &&
                          change->dropped_results[ResultIndex(value)];
  return is_dropped ? change->author : nullptr;
}

const OpChange* Changes::ChangeOf(OpId op) const {
  const auto found = op_changes_.find(op);
  return found != op_changes_.end() ? &found->second : nullptr;
}

const OpChange* Changes::Retyping(ValueId value) const {
  const OpChange* change =
      value < module_.values.size() ? ChangeOf(module_.values[value].op) : nullptr;
  return change != nullptr && change->retypes() ? change : nullptr;
}

const Insertion* Changes::InsertionOf(ValueId value) const {
  return value < module_.values.size() ? nullptr : &insertions_[value - module_.values.size()];
}

uint32_t Changes::ResultIndex(ValueId value) const {
  return value - module_.ops[module_.values[value].op].results.first;
}

NewType Changes::TypeOf(ValueId value) const {
  if (const Insertion* insertion = InsertionOf(value)) {
    return insertion->op.parts->types[insertion->result];
  }
  if (const OpChange* change = Retyping(value);
      change && change->types.contains(ResultIndex(value))) {
    return *change->types.at(ResultIndex(value));
  }
  return {module_.values[value].type, module_.values[value].layout};
}

ValueId Changes::Surviving(ValueId value) const {
  return value < shortcuts_.size() && shortcuts_[value] != kNone ? shortcuts_[value] : value;
}

ValueId Changes::Replaced(ValueId value) const {
  return replacements_[value] != kNone ? Surviving(replacements_[value]) : value;
}

ValueId Changes::Operand(OpId op, uint32_t index) const {
  if (const OpChange* change = ChangeOf(op); change && change->operands.contains(index)) {
    return Surviving(change->operands.at(index));
  }
  const ValueId old = module_.Ids(module_.ops[op].operands)[index];
  const ValueId value = Replaced(old);
  return value < module_.values.size() && module_.values[value].op == op ? old : value;
}

}  // namespace hlocheck
