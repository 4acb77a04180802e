// Which ops write their result over an operand.
#pragma once

#include <vector>

#include "leaves.h"

namespace hlocheck::cost {

// A leaf of an op's results, and the leaf of an operand whose memory it has.
struct Overwrite {
  size_t result_leaf;
  Value operand;
  size_t operand_leaf = 0;
};

// Updates, and what the op's own aliasing states. A compiler copies the operand first if it must.
std::vector<Overwrite> UpdatesOf(Op op, Leaves& leaves);

// Finds the operands that are read element by element, and can so be overwritten on the way.
class ElementwiseReads {
 public:
  explicit ElementwiseReads(Module module)
      : is_examined_(module.computations().size()), is_rearranged_(module.values().size()) {}

  bool Reads(Op op, size_t operand);

 private:
  std::vector<bool> is_examined_;    // By fused computation.
  std::vector<bool> is_rearranged_;  // By value: on some path to its fusion's root.
};

}  // namespace hlocheck::cost
