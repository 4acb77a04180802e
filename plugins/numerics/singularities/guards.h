// Reads from a predicate which inputs its author expected, and meant to keep out.
#pragma once

#include <vector>

#include "trial.h"

namespace hlocheck::numerics::singularities {

struct Suspect {
  enum class Kind {
    kNamed,     // The guard's threshold is at this value, or next to it.
    kZero,      // It is 0, which data often are, though the threshold is elsewhere.
    kEqual,     // Two values that the guard compares are the same.
    kOutside,   // It stands for all values past the threshold.
    kOverflow,  // It is very large.
  };

  Supposition supposition;
  Kind kind;
  Node test;
  double threshold = 0;
};

// A few values that the tested arrays can have. The predicate may be true or false for each.
std::vector<Suspect> SuspectsOf(Node predicate, Instance reader, Context& context);

}  // namespace hlocheck::numerics::singularities
