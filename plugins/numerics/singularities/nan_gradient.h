#pragma once

#include <unordered_set>

#include "sources.h"

namespace hlocheck::numerics::singularities {

// The tests and the tested values that `nan-gradient` has reported. Other rules leave them alone.
struct FailedGuards {
  std::unordered_set<Id> nodes;
};

}  // namespace hlocheck::numerics::singularities
