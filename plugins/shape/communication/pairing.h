// An op that starts something is read only by the op that carries it on or completes it.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// For an update or a done. It also passes only a tuple of at least `members` elements.
bool RequireStarted(const CheckedOp& op, size_t members);

}  // namespace shape
