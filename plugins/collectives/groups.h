// Finds two devices of one group that disagree on a value, and says why they do.
#pragma once

#include <hlocheck/sdk.h>

#include <optional>
#include <string>
#include <vector>

namespace hlocheck::collectives {

using namespace sdk;

struct DevicePair {
  size_t first;
  size_t second;
};

// Whether all devices of a group must reach the op before any can get its result.
bool IsRendezvous(Op op);

// Two devices of one group that have unequal labels, neither of which is `is_absent`. That list
// may be empty.
std::optional<DevicePair> FindDisagreement(DeviceLabels groups, DeviceLabels labels,
                                           const std::vector<bool>& is_absent = {});

// The devices in the group of `member`, such as `{0,2,4,6}`.
std::string GroupText(DeviceLabels groups, size_t member);

// A chain of inputs on which the two devices disagree, from `node` back as far as it can be
// followed.
std::vector<Node> TraceDifference(Node node, DevicePair devices);

// Adds a note, if `origin` is a node where devices start to differ.
void NoteOrigin(Finding& finding, Node origin, DevicePair devices);

}  // namespace hlocheck::collectives
