// Remembers ops that passed, since a model repeats the same few thousands of times.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ledger.h"

namespace shape {

class Precedents {
 public:
  explicit Precedents(Module module)
      : passed_(std::min(module.ops().size() / 16 + 1, kMostSlots)) {}

  // Whether an op with the same opcode, types, layouts and attributes has passed.
  bool Has(Op op, const Ledger& ledger);
  // Says that the op last asked about has passed.
  void AddLast();

 private:
  static constexpr size_t kMostSlots = 1024;
  // All that a rule can see of an op.
  using Likeness = std::array<uint64_t, 16>;

  bool IsSelfContained(Opcode opcode);
  // Fills `last_`, and gives how much of it is used, or 0 if the op can have no precedent.
  size_t Describe(Op op, const Ledger& ledger);

  std::vector<int8_t> is_self_contained_;  // By opcode; -1 until it is asked.
  std::vector<Likeness> passed_;           // By hash. A newer one takes an older one's slot.
  Likeness last_{};
  size_t last_size_ = 0;
  size_t last_slot_ = 0;
};

}  // namespace shape
