#include "groups.h"

#include <unordered_set>

namespace hlocheck::collectives {

bool IsRendezvous(Op op) {
  return op.is("all-reduce"_op, "all-gather"_op, "reduce-scatter"_op, "all-to-all"_op,
               "collective-permute"_op, "all-reduce-start"_op, "all-gather-start"_op,
               "collective-permute-start"_op, "collective-broadcast"_op, "collective-reduce"_op,
               "ragged-all-to-all"_op);
}

std::optional<DevicePair> FindDisagreement(DeviceLabels groups, DeviceLabels labels,
                                           const std::vector<bool>& is_absent) {
  if (groups.size() != labels.size()) return {};
  std::vector<std::optional<size_t>> firsts(groups.size());
  for (size_t device = 0; device < groups.size(); ++device) {
    if (!is_absent.empty() && is_absent[device]) continue;
    std::optional<size_t>& first = firsts[groups[device]];
    if (!first) first = device;
    if (labels[*first] != labels[device]) return DevicePair{*first, device};
  }
  return {};
}

std::string GroupText(DeviceLabels groups, size_t member) {
  std::vector<int64_t> members;
  for (size_t device = 0; device < groups.size(); ++device) {
    if (groups[device] == groups[member]) members.push_back(static_cast<int64_t>(device));
  }
  return Format("{}", members);
}

std::vector<Node> TraceDifference(Node node, DevicePair devices) {
  constexpr size_t kMostNodes = 4096;
  std::unordered_set<Id> seen{node.id()};
  std::vector<Node> chain{node};
  for (size_t i = 0; i < chain.size(); ++i) {
    const Node last = chain[i];
    if (last.kind() == HLOCHECK_NODE_MANUAL_INPUT) break;
    for (const Node input : last.inputs()) {
      if (seen.size() == kMostNodes) return chain;
      if (!seen.insert(input.id()).second) continue;
      const DeviceLabels apart = input.variation().apart;
      if (apart[devices.first] == apart[devices.second]) continue;
      chain.push_back(input);
      break;
    }
  }
  return chain;
}

void NoteOrigin(Finding& finding, Node origin, DevicePair devices) {
  if (origin.is("partition-id"_op, "replica-id"_op)) {
    finding.Note(origin.place(), "it follows from the device's own index, which is read here");
  } else if (origin.is_parameter() || origin.kind() == HLOCHECK_NODE_MANUAL_INPUT) {
    const Node whole = origin.is_parameter() ? origin : origin.input(0);
    const std::string_view label = whole.is_parameter() ? whole.value().label() : "";
    finding.Note(origin.place(),
                 "it follows from `{}`, of which devices {} and {} hold different parts",
                 label.empty() ? whole.name() : label, devices.first, devices.second);
  } else if (origin.is_op() && IsRendezvous(origin.op())) {
    finding.Note(origin.place(),
                 "it follows from this {}, which gives devices {} and {} different results",
                 origin.op().spelling(), devices.first, devices.second);
  }
}

}  // namespace hlocheck::collectives
