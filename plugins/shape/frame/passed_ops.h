// Remembers ops that passed, since a model repeats the same few thousands of times.
#pragma once

#include <vector>

#include "shape.h"

namespace shape {

class PassedOps {
 public:
  explicit PassedOps(Module module) : has_passed_(module.ops().size()) {}

  // Whether the op's precedent has passed, so that it does too.
  bool HasPrecedentOf(Op op) const {
    const Op precedent = op.precedent();
    return precedent && precedent.id() < has_passed_.size() && has_passed_[precedent.id()] != 0;
  }
  // Says that the op has passed with the shapes that its values declare.
  void Add(Op op);
  // From now on, ops that declare the same shapes may have others.
  void Abandon(const Context& context);

 private:
  std::vector<uint8_t> has_passed_;  // By op. Empty once they are abandoned.
};

}  // namespace shape
