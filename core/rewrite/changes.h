// What the edits of several findings make of a module, before any of it is spelled.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "core/ir/uses.h"

namespace hlocheck {

// A finding's edits cannot be made.
struct EditFault {
  const Finding* finding;
  std::string reason;  // Continues "its fix ...".
};

using NewAttributes = std::map<std::string_view, const NewAttribute*>;

// An op that an edit makes. Its operands are as Changes::Surviving gives them.
struct MadeOp {
  NewAttributes attributes() const;

  const NewParts* parts = nullptr;
  std::vector<ValueId> operands;
};

// A result of an inserted op. Its value's id is its index, past the module's own values.
struct Insertion {
  const Finding* author;
  OpId before;
  MadeOp op;  // Only the first result has the operands.
  uint32_t result;
  std::string name;
  std::string tuple_name;  // Of the op itself, in HLO, if this is the first of several results.
};

// How an op that stays is changed. Only one finding at a time may change an op.
struct OpChange {
  bool retypes() const { return !types.empty() || !dropped_results.empty(); }

  const Finding* author = nullptr;
  MadeOp replacement;                        // If it has parts, only `types` also applies.
  std::map<uint32_t, ValueId> operands;      // By position; kNone drops it.
  std::map<uint32_t, const NewType*> types;  // By result.
  std::vector<bool> dropped_results;         // Empty if none is.
  NewAttributes attributes;
};

// What the index of a kDropResult counts: results or, in HLO, the members of a tuple.
size_t DroppableResults(const Module& module, OpId op);

class Changes {
 public:
  // Takes each finding that does not clash with an earlier one. Throws an EditFault for one whose
  // edits contradict each other.
  Changes(const Module& module, std::span<const Finding* const> findings);

  const std::vector<const Finding*>& taken() const { return taken_; }
  // The findings that erase something that is still needed.
  std::vector<EditFault> Dangling() const;

  bool IsErased(OpId op) const { return op_erasers_[op] != nullptr; }
  bool IsComputationErased(ComputationId id) const { return computation_erasers_[id] != nullptr; }
  // Erased, or inside something that is.
  bool IsGone(OpId op) const {
    return IsErased(op) || IsComputationGone(module_.ops[op].computation);
  }
  bool IsComputationGone(ComputationId id) const { return gone_computations_[id]; }

  // Null if the op's own text is not edited, though it may read other values now.
  const OpChange* ChangeOf(OpId op) const;
  // The change that retypes or drops a result of the op that defines `value`, or null.
  const OpChange* Retyping(ValueId value) const;
  const std::vector<Insertion>& insertions() const { return insertions_; }
  // Null for a value of the module's own.
  const Insertion* InsertionOf(ValueId value) const;

  // Its position among its op's results.
  uint32_t ResultIndex(ValueId value) const;
  // The type that an edit gives `value`, or else its own. Dropped members are still in an HLO
  // tuple.
  NewType TypeOf(ValueId value) const;
  // What the readers of `value` read now.
  ValueId Replaced(ValueId value) const;
  // What `op` reads now in place of its operand `index`; kNone if that is dropped.
  ValueId Operand(OpId op, uint32_t index) const;

 private:
  bool Clashes(const Finding& finding);
  void Take(const Finding& finding);
  void RequireInScope(const Finding& finding, const Edit& edit);
  void ReplaceUses(const Finding& finding, ValueId old, ValueId value);
  void Change(const Finding& finding, const Edit& edit, ValueId value, MadeOp made);
  void FindWhatIsGone();
  void FindSurvivors();
  void NameInsertions();
  const Finding* EraserOf(ValueId value) const;
  // `value` or, if it is erased, what replaces it.
  ValueId Surviving(ValueId value) const;

  const Module& module_;
  std::optional<Uses> users_;  // Few edits need them.
  std::vector<const Finding*> taken_;
  std::vector<const Finding*> op_erasers_;
  std::vector<const Finding*> computation_erasers_;
  std::vector<bool> gone_computations_;
  std::map<OpId, OpChange> op_changes_;
  std::vector<Insertion> insertions_;
  // These are by value, and kNone where there is no other.
  std::vector<ValueId> replacements_;
  std::vector<ValueId> shortcuts_;  // Further along the chain of replacements.
};

}  // namespace hlocheck
