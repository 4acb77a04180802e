#include "peak.h"

#include <map>

namespace hlocheck::cost {
namespace {

// Sums of sizes from a file can be beyond 64 bits.
__extension__ using Wide = __int128;

int64_t Narrowed(Wide bytes) { return static_cast<int64_t>(std::min<Wide>(bytes, INT64_MAX)); }

std::vector<int64_t> Sweep(const std::vector<const Buffer*>& buffers, size_t steps) {
  std::vector<Wide> changes(steps + 1);
  for (const Buffer* buffer : buffers) {
    changes[buffer->first] += buffer->bytes;
    changes[buffer->last + 1] -= buffer->bytes;
  }
  std::vector<int64_t> live(steps);
  Wide bytes = 0;
  for (size_t step = 0; step < steps; ++step) live[step] = Narrowed(bytes += changes[step]);
  return live;
}

std::vector<const Buffer*> BuffersIn(const Lifetimes& lifetimes, int64_t space) {
  std::vector<const Buffer*> buffers;
  for (const Buffer& buffer : lifetimes.buffers) {
    if (buffer.space == space && buffer.bytes > 0) buffers.push_back(&buffer);
  }
  return buffers;
}

void SortBySize(std::vector<const Buffer*>& buffers) {
  std::ranges::stable_sort(buffers, std::greater(), &Buffer::bytes);
}

// A result's allocation, which one temporary at a time may use until the result is made.
struct Slot {
  bool Take(const Buffer& buffer) {
    if (buffer.first < free_from || buffer.last >= free_until) return false;
    const auto next = taken.lower_bound(buffer.first);
    if (next != taken.end() && next->second <= buffer.last) return false;
    taken.emplace_hint(next, buffer.last, buffer.first);
    return true;
  }

  int64_t bytes;
  Step free_from;
  Step free_until;
  std::map<Step, Step> taken = {};  // From each guest's last step to its first.
};

// XLA allocates arguments and results for the whole run. It puts temporaries into results that are
// not yet made, the largest first, and the rest of them into one heap.
int64_t AllocatedBytes(const Lifetimes& lifetimes) {
  constexpr ptrdiff_t kMostSlotsTried = 256;
  Wide whole_run = 0;
  std::vector<Slot> slots;
  std::vector<const Buffer*> temporaries;
  for (const Buffer* buffer : BuffersIn(lifetimes, kDeviceMemory)) {
    if (buffer->role == Buffer::Role::kTemporary) {
      temporaries.push_back(buffer);
      continue;
    }
    const bool is_result = buffer->role == Buffer::Role::kResult;
    const bool has_donor = is_result && buffer->donor != kNone;
    if (!has_donor) whole_run += buffer->bytes;
    const Step free_from = has_donor ? lifetimes.buffers[buffer->donor].last + 1 : 0;
    if (is_result && free_from < buffer->first)
      slots.push_back({buffer->bytes, free_from, buffer->first});
  }
  std::ranges::stable_sort(slots, {}, &Slot::bytes);
  SortBySize(temporaries);

  std::vector<const Buffer*> heap;
  for (const Buffer* buffer : temporaries) {
    const auto first = std::ranges::lower_bound(slots, buffer->bytes, {}, &Slot::bytes);
    const auto last = first + std::min(slots.end() - first, kMostSlotsTried);
    if (std::none_of(first, last, [&](Slot& slot) { return slot.Take(*buffer); }))
      heap.push_back(buffer);
  }
  return Narrowed(whole_run + std::ranges::max(Sweep(heap, lifetimes.steps.size())));
}

}  // namespace

std::vector<int64_t> LiveBytes(const Lifetimes& lifetimes, int64_t space) {
  return Sweep(BuffersIn(lifetimes, space), lifetimes.steps.size());
}

std::vector<const Buffer*> Peak::LiveBuffers() const {
  std::vector<const Buffer*> buffers = BuffersIn(lifetimes, kDeviceMemory);
  std::erase_if(buffers, [&](const Buffer* buffer) { return !buffer->is_live_at(step); });
  SortBySize(buffers);
  return buffers;
}

std::optional<Peak> PeakOf(Computation program) {
  std::optional<Lifetimes> lifetimes = LifetimesOf(program);
  if (!lifetimes) return {};
  std::vector<int64_t> live = LiveBytes(*lifetimes, kDeviceMemory);
  const auto most = std::ranges::max_element(live);
  const auto step = static_cast<Step>(most - live.begin());
  const int64_t bytes =
      IsScheduled(program.module()) ? std::max(*most, AllocatedBytes(*lifetimes)) : *most;
  return Peak{std::move(*lifetimes), std::move(live), step, bytes};
}

}  // namespace hlocheck::cost
