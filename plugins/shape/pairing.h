// An op that starts something is read only by the op that carries it on or completes it.
#pragma once

#include "subject.h"

namespace shape {

// For an update or a done. It also passes only a tuple of at least `members` elements.
bool RequireStarted(const Subject& op, size_t members);

}  // namespace shape
