// Remembers ops that passed, since a model repeats the same few thousands of times.
#pragma once

#include <vector>

#include "ledger.h"

namespace shape {

class Precedents {
 public:
  explicit Precedents(Module module) : has_passed_(module.ops().size()) {}

  // Whether the op's precedent has passed, so that it does too.
  bool Excuse(Op op, const Ledger& ledger) const {
    const Op precedent = op.precedent();
    return precedent && has_passed_[precedent.id()] != 0 &&
           (ledger.empty() || ReadsAsDeclared(op, ledger));
  }
  // Says that the op has passed.
  void Add(Op op, const Ledger& ledger);

 private:
  static bool ReadsAsDeclared(Op op, const Ledger& ledger);

  std::vector<uint8_t> has_passed_;  // By op.
};

}  // namespace shape
