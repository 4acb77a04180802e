// Recognises a softmax or a sigmoid, and the values that are 0 when it saturates.
#pragma once

#include <optional>

#include "sources.h"

namespace hlocheck::numerics::singularities {

struct Probability {
  Node node;    // The softmax or the sigmoid.
  Node logits;  // Of a sigmoid, possibly negated.
  bool is_softmax = false;
  bool is_negated = false;
  bool is_complement = false;  // The value is 0 when `node` is 1.
};

// False if the ops of its own computation show that the next function will find none.
bool MayBeProbability(Value value, int depth = 0);
// The probability that `node` is, or picks elements of, with nothing to keep it from 0.
std::optional<Probability> FindProbability(Node node);
// The same for `1 + node`, where `node` is `-p`.
std::optional<Probability> FindNegatedProbability(Node node);

}  // namespace hlocheck::numerics::singularities
