// The rule against mixing floating-point precisions.
#pragma once

#include "checked_op.h"

namespace shape {

// Passes if the target or the opcode allows a mix. Looks into tuples.
bool RequireOnePrecision(const CheckedOp& op);

}  // namespace shape
