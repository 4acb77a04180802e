// Tells which computations have the same signature, since ops that call those can be alike.
#pragma once

#include <vector>

#include "core/formats/scanning/precedents.h"
#include "core/ir/module.h"

namespace hlocheck::hlo {

inline constexpr uint32_t kValueHole = 1;

[[gnu::always_inline]] inline void AddShapeOf(const Value& value, Pattern& pattern) {
  pattern.AddHole(kValueHole, uint64_t{value.layout} << 32U | value.type);
}

class Signatures {
 public:
  explicit Signatures(const Module& module)
      : module_(module), first_by_pattern_(module.input.bytes().size()) {}

  // Call it when the computation is complete.
  void Note(ComputationId id) {
    firsts_.resize(module_.computations.size());
    firsts_[id] = id;
    const Computation& computation = module_.computations[id];
    if (computation.flags != 0 || computation.parameters.count >= Pattern::kMostChunks) return;
    Pattern::Storage storage;
    Pattern pattern(storage);
    for (const Range values : {computation.parameters, computation.results}) {
      for (const ValueId value : module_.Ids(values)) AddShapeOf(module_.values[value], pattern);
    }
    if (const ComputationId* first = first_by_pattern_.Find(pattern)) {
      firsts_[id] = *first;
    } else {
      first_by_pattern_.Add(pattern, id);
    }
  }

  // The first computation that has the signature of `id`, which has been noted.
  ComputationId operator[](ComputationId id) const { return firsts_[id]; }

 private:
  const Module& module_;
  PrecedentTable<ComputationId> first_by_pattern_;
  std::vector<ComputationId> firsts_;
};

}  // namespace hlocheck::hlo
