// The types that each StableHLO op takes and gives, whatever its attributes say.
#pragma once

#include "checked_op.h"

namespace shape {

// Runs `rule` on an op whose operands are of the right types and whose results have the right
// form. What else the results need comes last, since the rule can say what they should have been.
bool RunOnAllowedTypes(const CheckedOp& op, OpRule rule);

}  // namespace shape
