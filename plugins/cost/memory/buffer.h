// The arrays that a program keeps in memory, and for how long.
#pragma once

#include <optional>
#include <vector>

#include "../common.h"

namespace hlocheck::cost {

// Ops are numbered as they run, with each call, loop body and branch laid out once in its place.
using Step = uint32_t;

// Memory spaces, by XLA's numbers.
inline constexpr int64_t kDeviceMemory = 0;
inline constexpr int64_t kHostMemory = 5;

struct Buffer {
  enum class Role : uint8_t { kTemporary, kArgument, kDonated, kResult, kConstant };

  bool is_live_at(Step step) const { return first <= step && step <= last; }

  int64_t bytes = 0;  // On one device.
  int64_t space = kDeviceMemory;
  Step first = 0;
  Step last = 0;
  Role role = Role::kTemporary;
  Id donor = kNone;  // Of a result: the argument whose memory it takes over.
  Value value;       // The first that it holds. It may be a tuple, of which `type` is a leaf.
  Type type;
  Instance instance;
};

struct Lifetimes {
  std::vector<Buffer> buffers;  // One that has turned out to be another has no bytes.
  std::vector<Site> steps;      // The first is the start, and has no op.
};

// Absent if an array has no known size.
std::optional<Lifetimes> LifetimesOf(Computation program);

}  // namespace hlocheck::cost
