// The one form of a sharding. abi/sharding.h explains the fields.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ir/ids.h"
#include "core/support/arithmetic.h"

namespace hlocheck {

struct Sharding {
  // Gives a grid that splits nothing, and has one kind of subgroup, that kind.
  void Simplify();
  // Fills `view`. Call it once the sharding will move no more.
  void Publish();
  // The grid without its subgroups.
  std::span<const int64_t> tiles() const;

  hlocheck_sharding view{};  // First, so that an array of these is one of views with a stride.
  uint32_t kind = HLOCHECK_SHARDING_NONE;
  std::vector<int64_t> grid;
  std::vector<uint32_t> subgroups;
  std::vector<int64_t> devices;
  std::vector<int64_t> iota_dims;
  std::vector<int64_t> iota_permutation;
  std::vector<Sharding> elements;
  std::string text;
  std::string problem;
  bool is_open = false;
};

}  // namespace hlocheck
