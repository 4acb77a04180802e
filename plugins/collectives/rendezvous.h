// Plays a computation's sends, receives and collectives on all devices, to see whether they finish.
#pragma once

#include <bitset>

#include "groups.h"

namespace hlocheck::collectives {

// An op at which a device makes an offer to others, or waits for theirs, or both.
struct Step {
  static constexpr size_t kMost = 256;
  enum class Kind : uint8_t { kSend, kRecv, kCollective };

  Op op;
  Kind kind;
  bool posts = true;
  bool waits = true;
  std::vector<Route> routes;  // Of a transfer.
  DeviceLabels groups;        // Of a collective.
  std::bitset<kMost> after;   // The steps that must finish before it starts.
};

// A device that is stuck at a step until `peer` gets further.
struct Wait {
  size_t device;
  size_t step;
  size_t peer;
};

// Devices of which each waits for the next, and the last for the first. Empty if there are none, or
// if `work_left` runs out.
std::vector<Wait> FindCircularWait(const std::vector<Step>& steps, size_t& work_left);

}  // namespace hlocheck::collectives
