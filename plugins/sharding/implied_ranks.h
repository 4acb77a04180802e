// On an op that has an error, tells a wrong sharding from a right one beside a wrong type.
#pragma once

#include <optional>
#include <vector>

#include "fault.h"

namespace hlocheck::sharding {

// The rank that a sharding wants of each array, or nothing where any will do.
struct WantedRanks {
  std::vector<std::optional<size_t>> ranks;
  // Its one item stands for all the arrays.
  bool is_shared = false;
};

WantedRanks RanksOfTiling(Sharding sharding);
WantedRanks RanksOfShardy(Attribute per_value);

// Whether the sharding misses the declared type, but fits the one that the op plainly should have.
bool FitsIntendedType(Op op, const WantedRanks& wanted);

}  // namespace hlocheck::sharding
