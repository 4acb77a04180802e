// The ops and attributes that steer Shardy's propagation, or record what it did.
#pragma once

#include "fault.h"
#include "shardy.h"

namespace hlocheck::sharding {

// For an op with one operand and one result.
MaybeFault JudgeKeepsType(Op op);
MaybeFault JudgeTakesTensor(Op op, bool needs_static_shape);

// `name` is that of one of the op's attributes, which ends in `propagation_edges`.
MaybeFault JudgePropagationEdges(Op op, std::string_view name, Shardy& shardy);

}  // namespace hlocheck::sharding
