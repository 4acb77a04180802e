// Lists of one number for each device. They are interned, so that a fact about devices is an id.
#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck::flow {

using Labels = std::vector<uint64_t>;
using LabelsId = Id;

// Labels are used in two ways. As classes, each device has the lowest device of its class. As sets,
// each has a mask of bits.
class DeviceLabels {
 public:
  static constexpr LabelsId kZeros = 0;     // One class, or empty sets.
  static constexpr LabelsId kOnes = 1;      // Full sets.
  static constexpr LabelsId kDistinct = 2;  // A class for each device.

  explicit DeviceLabels(size_t device_count);

  size_t device_count() const { return device_count_; }
  const Labels& operator[](LabelsId id) const { return *lists_[id]; }
  // Whether the module has had its share of work. Callers then answer "unknown".
  bool is_spent() const;

  LabelsId Intern(Labels labels);
  // The classes of the devices that have equal labels.
  LabelsId Classes(Labels labels);
  // The classes of the devices that have equal labels in both.
  LabelsId Refine(LabelsId a, LabelsId b);
  LabelsId Union(LabelsId a, LabelsId b);
  // For each device, the set of its class alone. Past 64 classes, some share a bit.
  LabelsId Singletons(LabelsId classes);

 private:
  size_t device_count_;
  size_t work_ = 0;
  std::map<Labels, LabelsId> ids_;
  std::vector<const Labels*> lists_;
  std::map<std::pair<LabelsId, LabelsId>, LabelsId> refinements_;
  std::map<std::pair<LabelsId, LabelsId>, LabelsId> unions_;
  std::map<LabelsId, LabelsId> singletons_;
};

}  // namespace hlocheck::flow
