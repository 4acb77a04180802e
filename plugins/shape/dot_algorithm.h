// The `algorithm` of a StableHLO dot_general.
#pragma once

#include "subject.h"

namespace shape {

// Passes if the op has none.
bool RequireDotAlgorithm(const Subject& op);

}  // namespace shape
