// Sets of devices, as replica groups and shardings write them. An iota is never expanded.
#pragma once

#include <span>
#include <vector>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// The numbers from 0, laid out in `dims`, transposed by `permutation` and read in order.
struct DeviceIota {
  std::vector<int64_t> dims;
  std::vector<int64_t> permutation;

  void AddTo(Builder& builder, std::vector<Entry>& entries) const;
};

bool FitsDeviceLimit(std::span<const int64_t> sizes);

// Gives up on the op if `sizes`, read from `begin` on, make more devices than the limit.
void CheckDeviceLimit(Parser& in, std::span<const int64_t> sizes, uint32_t begin);

// `[2,4]`
std::vector<int64_t> ReadDeviceGrid(Parser& in);

// `[2,4]T(1,0)`
DeviceIota ReadDeviceIota(Parser& in);

}  // namespace hlocheck::hlo
