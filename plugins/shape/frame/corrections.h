// Remembers the values whose true shape is not the declared one.
#pragma once

#include <deque>
#include <vector>

#include "shape.h"

namespace shape {

struct Correction {
  Shape shape;  // Unknown if nothing can be said of the value.
  // XLA itself goes by `shape`, since the declared one is ignored. Otherwise the declared
  // one has been reported as wrong, and a user may be written for either.
  bool is_binding = false;
};

class Corrections {
 public:
  // Null for nearly every value.
  const Correction* Find(Value value) const {
    return value.id() < by_value_.size() ? by_value_[value.id()] : nullptr;
  }
  // The correction's shape must have come from Keep.
  void Record(Value value, const Correction& correction);

  // A copy that lasts as long as these do.
  Shape Keep(const Shape& shape);

 private:
  std::vector<const Correction*> by_value_;
  std::deque<Correction> corrections_;
  std::deque<std::vector<int64_t>> dims_;
  std::deque<std::vector<Shape>> tuples_;
};

}  // namespace shape
