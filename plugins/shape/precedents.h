// Remembers ops that passed, since a model repeats the same few thousands of times.
#pragma once

#include <vector>

#include "shape.h"

namespace shape {

class Precedents {
 public:
  explicit Precedents(Module module) : has_passed_(module.ops().size()) {}

  // Whether the op's precedent has passed, so that it does too.
  bool Excuse(Op op) const {
    const Op precedent = op.precedent();
    return precedent && precedent.id() < has_passed_.size() && has_passed_[precedent.id()] != 0;
  }
  // Says that the op has passed with the shapes that its values declare.
  void Add(Op op);
  // From now on, ops that declare the same shapes may have others.
  void Abandon(const Context& context);

 private:
  bool IsSelfContained(Op op);

  std::vector<int8_t> is_self_contained_;  // By opcode; -1 until it is asked.
  std::vector<uint8_t> has_passed_;        // By op. Empty once they are abandoned.
};

}  // namespace shape
