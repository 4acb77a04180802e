#pragma once

#include <hlocheck/sdk.h>

#include <vector>

namespace hlocheck::fusion {

// The first fusion that calls each computation.
class Owners {
 public:
  explicit Owners(sdk::Context& context) : owners_(context.module().computations().size()) {
    if (!context.module().is_hlo()) return;
    for (const sdk::Computation computation : context.module().computations()) {
      owners_[computation.id()] = FirstFusion(computation);
    }
  }

  // False if it is no fusion's body.
  sdk::Op of(sdk::Computation computation) const { return owners_[computation.id()]; }

 private:
  static sdk::Op FirstFusion(sdk::Computation computation) {
    using sdk::operator""_op;
    for (const sdk::Op caller : computation.callers()) {
      if (caller.is("fusion"_op) && caller.computation() != computation) return caller;
    }
    return {};
  }

  std::vector<sdk::Op> owners_;
};

}  // namespace hlocheck::fusion
