// Meshes with named axes, which replica groups and shardings can be written over.
#pragma once

#include <tsl/robin_map.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/hlo/devices.h"
#include "core/hlo/parser.h"

namespace hlocheck::hlo {

// An axis, or the part of one that `'x':(before)size` names.
struct AxisPart {
  size_t axis = 0;
  int64_t before = 1;  // The product of the parts that are more major.
  int64_t size = 1;
  Span span;
};

int64_t DeviceCount(std::span<const AxisPart> parts);

// The order of a mesh's devices is checked but not kept: no rule depends on it.
class Mesh {
 public:
  static bool IsNext(const Scanner& in) { return in.AtWord("mesh") || in.AtWord("maximal_mesh"); }

  // Reads `mesh['x'=2,'y'=4], device_ids=(...)` or `maximal_mesh[device_id=3]`.
  explicit Mesh(Parser& in);

  std::optional<int64_t> only_device() const { return only_device_; }
  int64_t device_count() const { return DeviceCount(axes_); }

  // `{'x','y':(1)2}`, which may end in `?`. No part of an axis may be named twice.
  std::vector<AxisPart> ReadAxes();

  // The parts that ReadAxes has not given.
  std::vector<AxisPart> UnusedParts() const;

  // The devices, with the first of `parts` varying slowest. They make up the whole mesh.
  DeviceIota Arrange(std::span<const AxisPart> parts) const;

 private:
  void ReadAxisSize();
  void ReadDeviceOrder();
  AxisPart ReadAxisPart();
  size_t FindAxis(Span name);

  Parser& in_;
  std::optional<int64_t> only_device_;
  std::vector<AxisPart> axes_;
  tsl::robin_map<std::string_view, size_t> axis_by_name_;
  std::vector<AxisPart> used_;  // Those above size 1, of which there are at most 24.
};

// A list, an iota or the axes of a mesh.
AttributeId ReadReplicaGroups(Parser& in);

}  // namespace hlocheck::hlo
