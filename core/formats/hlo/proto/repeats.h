// Copies the ops that have a precedent: an earlier op of the same form, whose operands and callee
// have the same shapes.
#pragma once

#include <optional>

#include "core/formats/hlo/proto/index.h"
#include "core/formats/hlo/text/ops/draft.h"
#include "core/formats/hlo/text/ops/index_twins.h"
#include "core/formats/hlo/text/ops/signatures.h"

namespace hlocheck::proto {

class Repeats {
 public:
  Repeats(Builder& builder, const Index& index);

  // Adds the scope's next ops for as long as each has a precedent. It reports nothing.
  void Read(hlo::Scope& scope);
  // The op at which Read stopped has been decoded without a finding or a flag.
  void Offer(OpId op);
  // Call it when the computation is complete.
  void NoteSignature(ComputationId id) { signatures_.Note(id); }

 private:
  bool ReadOp(OpId id, const Index::IndexedComputation& computation, hlo::Scope& scope);
  void Copy(OpId id, OpId precedent, uint32_t first_operand, hlo::Scope& scope);
  Range CopyWithNumber(Range entries, const Outline& outline);

  Builder& builder_;
  Module& module_;
  const Index& index_;
  PrecedentTable<OpId> precedents_;
  hlo::Signatures signatures_;
  hlo::IndexTwins index_twins_;
  Pattern::Storage storage_;
  // Of the op at which Read stopped, if that was only for lack of a precedent.
  std::optional<Pattern> unmatched_;
};

}  // namespace hlocheck::proto
