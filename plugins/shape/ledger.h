// Remembers the values whose true shape is not the declared one.
#pragma once

#include <deque>
#include <vector>

#include "shape.h"

namespace shape {

struct Revision {
  Shape shape;  // Unknown if nothing can be said of the value.
  // XLA itself goes by `shape`, since the declared one is ignored. Otherwise the declared
  // one has been reported as wrong, and a user may be written for either.
  bool is_binding = false;
};

class Ledger {
 public:
  // Null for nearly every value.
  const Revision* Find(Value value) const {
    return value.id() < by_value_.size() ? by_value_[value.id()] : nullptr;
  }
  // The revision's shape must have come from Keep.
  void Record(Value value, const Revision& revision);

  // A copy that lasts as long as the ledger.
  Shape Keep(const Shape& shape);

 private:
  std::vector<const Revision*> by_value_;
  std::deque<Revision> revisions_;
  std::deque<std::vector<int64_t>> dims_;
  std::deque<std::vector<Shape>> tuples_;
};

}  // namespace shape
