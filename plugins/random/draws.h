// What becomes of a generator's bits: which distribution they are given, and where that meets data.
#pragma once

#include <string>

#include "generators.h"

namespace hlocheck::random {

enum Distribution : uint8_t {
  kRawBits = 1U << 0U,
  kInteger = 1U << 1U,
  kPermutation = 1U << 2U,
  kUniform = 1U << 3U,
  kBernoulli = 1U << 4U,
  kNormal = 1U << 5U,
  kGumbel = 1U << 6U,
  kInverseTransform = 1U << 7U,  // Exponential, Laplace, Cauchy and the like.
};

struct Draw {
  // Nothing if the generator only makes keys.
  static std::optional<Draw> Of(const Generator& generator);

  Node node() const { return generator->node(); }
  // Such as "normal draw of 8x16".
  std::string text() const;

  const Generator* generator = nullptr;
  Node shaped;                 // The first node with the shape that was asked for.
  unsigned distributions = 0;  // Several, if one uniform draw is put to several uses.
  // A Bernoulli draw's probability, or the width of a uniform or integer one, if it is constant.
  std::optional<double> parameter;
  NodeSet sample;          // What follows from the bits and from scalars alone.
  std::vector<Node> uses;  // The other readers of the sample, in the order of the program.
  int sign_flips = 0;      // An antithetic draw has one more than its twin.
};

}  // namespace hlocheck::random
