#pragma once

#include "groups.h"

namespace hlocheck::collectives {

// Whether `collectives.divergent` reports this branch or loop. Only module checks may ask.
bool IsDivergent(Op control, Context& context);

}  // namespace hlocheck::collectives
