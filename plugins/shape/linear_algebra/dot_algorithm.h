// The `algorithm` of a StableHLO dot_general.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// Passes if the op has none.
bool RequireDotAlgorithm(const CheckedOp& op);

}  // namespace shape
