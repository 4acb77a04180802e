#pragma once

#include "sources.h"

namespace hlocheck::numerics::singularities {

// The tests and the tested values that `nan-gradient` has reported. Other rules leave them alone.
struct FailedGuards {
  NodeSet nodes;
};

}  // namespace hlocheck::numerics::singularities
