// The most memory that a program needs on one device.
#pragma once

#include <optional>
#include <vector>

#include "buffer.h"

namespace hlocheck::cost {

// By step.
std::vector<int64_t> LiveBytes(const Lifetimes& lifetimes, int64_t space);

struct Peak {
  // The largest first.
  std::vector<const Buffer*> LiveBuffers() const;

  Lifetimes lifetimes;
  std::vector<int64_t> live;  // In the device's memory, by step.
  Step step;                  // The first at which most is live.
  // In a compiled module, with the gaps that XLA's way of allocating leaves.
  int64_t bytes;
};

// Absent if an array has no known size.
std::optional<Peak> PeakOf(Computation program);

}  // namespace hlocheck::cost
