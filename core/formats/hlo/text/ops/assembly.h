// What HLO asks of ops and computations, whether they come from text or from a proto.
#pragma once

#include "core/formats/hlo/text/ops/draft.h"

namespace hlocheck::hlo {

// These two mark the op malformed if they report.
void CheckOperandCount(Builder& builder, Draft& draft);
// Of a permute that has `slice_sizes`.
void CheckInPlacePermute(Builder& builder, Draft& draft);

// Makes a `composite` of a `call` that is one.
void ExpandComposite(Builder& builder, Draft& draft);

// Gives the scope's computation its block, parameters and root.
void CloseComputation(Builder& builder, Scope& scope);

// At `use`, `op` names a value of another computation.
void ReportForeign(Builder& builder, OpId op, Span use, ValueId value);

}  // namespace hlocheck::hlo
