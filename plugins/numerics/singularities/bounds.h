// What floats can be, in exact arithmetic and leaving NaN aside.
#pragma once

#include <limits>

#include "sources.h"

namespace hlocheck::numerics::singularities {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Span {
  double low = -kInfinity;
  double high = kInfinity;
};

class Bounds {
 public:
  // Stands for a positive number that may underflow, as the low end of an exponential.
  static constexpr double kTiny = 1e-100;

  Span Of(Node node) { return Of(node, 0); }

 private:
  Span Of(Node node, int depth);
  Span Compute(Node node, int depth);
  Span OfArithmetic(Node node, int depth);
  Span OfBranch(Node select, bool taken, int depth);

  NodeMap<Span> known_;
};

}  // namespace hlocheck::numerics::singularities
