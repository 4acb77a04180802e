// The element type of a sum of products, which dots and convolutions choose for themselves.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// StableHLO has at most a precision for each of the two factors.
bool RequirePrecisions(const CheckedOp& op);

// Concludes with an array of `dims`, and of whichever element type the op declares.
bool ProducesProducts(const CheckedOp& op, const Shape& lhs, const Shape& rhs, const Dims& dims);

}  // namespace shape
