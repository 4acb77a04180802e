#include "rendezvous.h"

#include <algorithm>
#include <map>

namespace hlocheck::collectives {
namespace {

// Any send of a route may meet any recv of it, since back ends differ on whether channels count.
class Playback {
 public:
  Playback(const std::vector<Step>& steps, size_t device_count)
      : steps_(steps), started_(device_count), finished_(device_count), peers_(steps.size()) {
    for (size_t step = 0; step < steps.size(); ++step) {
      const bool sends = steps[step].kind == Step::Kind::kSend;
      for (const auto [source, target] : steps[step].routes)
        peers_[step].emplace(sends ? source : target, sends ? target : source);
    }
  }

  // Takes each device as far as it can go. Gives whether any has moved.
  bool Advance() {
    bool has_moved = false;
    for (size_t device = 0; device < started_.size(); ++device) {
      for (size_t step = 0; step < steps_.size(); ++step) has_moved |= Advance(device, step);
    }
    return has_moved;
  }

  std::vector<Wait> FindCycle() {
    std::vector<Wait> path;
    std::vector<std::optional<size_t>> places(started_.size());
    std::optional<Wait> wait;
    for (size_t device = 0; device < started_.size() && !wait; ++device) wait = WaitOf(device);
    for (; wait; wait = WaitOf(wait->peer)) {
      if (const std::optional<size_t> place = places[wait->device])
        return {path.begin() + static_cast<ptrdiff_t>(*place), path.end()};
      places[wait->device] = path.size();
      path.push_back(*wait);
    }
    return {};
  }

 private:
  // How many halves of a route one of its ends has posted, and how many it has seen through.
  struct Tally {
    size_t posted = 0;
    size_t completed = 0;
  };

  Tally& TallyOf(size_t device, size_t peer, bool sends) { return tallies_[{device, peer, sends}]; }

  bool Advance(size_t device, size_t index) {
    const Step& step = steps_[index];
    if (finished_[device][index] || (step.after & ~finished_[device]).any()) return false;
    const auto peer = peers_[index].find(device);
    Tally* tally = peer != peers_[index].end()
                       ? &TallyOf(device, peer->second, step.kind == Step::Kind::kSend)
                       : nullptr;
    const bool starts = !started_[device][index];
    started_[device].set(index);
    if (starts && tally != nullptr && step.posts) ++tally->posted;
    if (step.waits && Awaited(device, index)) return starts;
    if (tally != nullptr && step.waits) ++tally->completed;
    finished_[device].set(index);
    return true;
  }

  // The device that keeps this one from finishing the step.
  std::optional<size_t> Awaited(size_t device, size_t index) {
    const Step& step = steps_[index];
    if (device < step.groups.size()) {
      // The search goes on from where it last stopped, so that each group is read once.
      const uint64_t group = step.groups[device];
      size_t& late = latecomers_.try_emplace({index, group}, group).first->second;
      while (late < step.groups.size() && (step.groups[late] != group || started_[late][index]))
        ++late;
      return late < step.groups.size() ? std::optional(late) : std::nullopt;
    }
    const auto peer = peers_[index].find(device);
    if (peer == peers_[index].end()) return {};
    const bool sends = step.kind == Step::Kind::kSend;
    const size_t completed = TallyOf(device, peer->second, sends).completed;
    if (TallyOf(peer->second, device, !sends).posted > completed) return {};
    return peer->second;
  }

  std::optional<Wait> WaitOf(size_t device) {
    for (size_t step = 0; step < steps_.size(); ++step) {
      if (!started_[device][step] || finished_[device][step]) continue;
      if (const std::optional<size_t> peer = Awaited(device, step))
        return Wait{device, step, *peer};
    }
    return {};
  }

  const std::vector<Step>& steps_;
  std::vector<std::bitset<Step::kMost>> started_;  // By device, as is the next.
  std::vector<std::bitset<Step::kMost>> finished_;
  std::vector<std::map<size_t, size_t>> peers_;  // By step and device.
  std::map<std::tuple<size_t, size_t, bool>, Tally> tallies_;
  std::map<std::pair<size_t, uint64_t>, size_t> latecomers_;  // By step and group.
};

}  // namespace

std::vector<Wait> FindCircularWait(const std::vector<Step>& steps, size_t& work_left) {
  constexpr size_t kMostDevices = 1024;
  size_t device_count = 0;
  for (const Step& step : steps) {
    device_count = std::max(device_count, step.groups.size());
    for (const auto [source, target] : step.routes)
      device_count = std::max(device_count, static_cast<size_t>(std::max(source, target)) + 1);
  }
  const size_t round = device_count * steps.size();
  if (device_count > kMostDevices || round > work_left) return {};
  Playback playback(steps, device_count);
  for (; round <= work_left; work_left -= round) {
    if (playback.Advance()) continue;
    work_left -= round;
    return playback.FindCycle();
  }
  return {};
}

}  // namespace hlocheck::collectives
