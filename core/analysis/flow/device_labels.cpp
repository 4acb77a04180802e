#include "core/analysis/flow/device_labels.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <numeric>

#include "core/support/id_hash.h"

namespace hlocheck::flow {

DeviceLabels::DeviceLabels(size_t device_count) : device_count_(device_count) {
  Labels distinct(device_count);
  std::iota(distinct.begin(), distinct.end(), 0);
  // With one device, the first and the last are the same list.
  for (const Labels& labels : {Labels(device_count), Labels(device_count, ~uint64_t{0}), distinct})
    lists_.push_back(&ids_.try_emplace(labels, lists_.size()).first->first);
}

bool DeviceLabels::is_spent() const {
  constexpr size_t kMostWork = size_t{1} << 25U;
  constexpr size_t kMostKept = size_t{1} << 21U;
  return work_ > kMostWork || lists_.size() * device_count_ > kMostKept;
}

LabelsId DeviceLabels::Intern(Labels labels) {
  work_ += device_count_;
  const auto [found, is_new] = ids_.try_emplace(std::move(labels), lists_.size());
  if (is_new) lists_.push_back(&found->first);
  return found->second;
}

LabelsId DeviceLabels::Classes(Labels labels) {
  tsl::robin_map<uint64_t, uint64_t, IdHash> lowest;
  for (size_t device = 0; device < device_count_; ++device)
    labels[device] = lowest.try_emplace(labels[device], device).first->second;
  return Intern(std::move(labels));
}

LabelsId DeviceLabels::Refine(LabelsId a, LabelsId b) {
  if (a == b || b == kZeros || a == kDistinct) return a;
  if (a == kZeros || b == kDistinct) return b;
  const auto [found, is_new] = refinements_.try_emplace(std::minmax(a, b), kDistinct);
  if (!is_new || is_spent()) return found->second;
  Labels pairs = (*this)[a];
  for (size_t device = 0; device < device_count_; ++device)
    pairs[device] = pairs[device] * device_count_ + (*this)[b][device];
  return found->second = Classes(std::move(pairs));
}

LabelsId DeviceLabels::Union(LabelsId a, LabelsId b) {
  if (a == b || b == kZeros || a == kOnes) return a;
  if (a == kZeros || b == kOnes) return b;
  const auto [found, is_new] = unions_.try_emplace(std::minmax(a, b), kOnes);
  if (!is_new || is_spent()) return found->second;
  Labels sets = (*this)[a];
  for (size_t device = 0; device < device_count_; ++device) sets[device] |= (*this)[b][device];
  return found->second = Intern(std::move(sets));
}

LabelsId DeviceLabels::Singletons(LabelsId classes) {
  if (classes == kZeros) return kZeros;
  const auto [found, is_new] = singletons_.try_emplace(classes);
  if (!is_new) return found->second;
  Labels sets = (*this)[classes];
  size_t count = 0;
  for (size_t device = 0; device < device_count_; ++device)
    sets[device] = sets[device] == device ? uint64_t{1} << (count++ % 64) : sets[sets[device]];
  return found->second = Intern(std::move(sets));
}

}  // namespace hlocheck::flow
