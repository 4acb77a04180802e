// What MLIR asks of the counts, regions and terminators of every op.
#pragma once

#include <span>

#include "core/formats/mlir/op_table.h"
#include "core/ir/builder.h"

namespace hlocheck::stablehlo {

void CheckCounts(Builder& builder, const OpInfo& info, Span where, size_t operands, size_t results,
                 size_t regions);

// `owner` is null for an opaque op. Says whether the region is as plugins expect it.
bool CheckRegion(Builder& builder, const OpInfo* owner, Span where, ComputationId region);

// Whether the op's regions cannot read the values around it.
bool IsIsolated(const OpInfo& info);

// `op` reads, as its operand `index`, a value from outside the region `isolated`.
void ReportCapture(Builder& builder, OpId op, uint32_t index, ComputationId isolated);

}  // namespace hlocheck::stablehlo
