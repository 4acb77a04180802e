// Meshes with named axes, which replica groups and shardings can be written over.
#pragma once

#include <tsl/robin_map.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/hlo/text/attributes/devices.h"
#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// An axis, or the part of one that `'x':(before)size` names.
struct AxisPart {
  size_t axis = 0;
  int64_t before = 1;  // The product of the parts that are more major.
  int64_t size = 1;
  Span span;
};

int64_t DeviceCount(std::span<const AxisPart> parts);

// A mesh's axes, and the parts of them that one sharding or one set of groups uses.
class MeshAxes {
 public:
  // The sizes are positive, and within the limit on devices before any other method is called.
  void AddAxis(int64_t size) { axes_.push_back({axes_.size(), 1, size}); }
  std::span<const AxisPart> axes() const { return axes_; }
  int64_t device_count() const { return DeviceCount(axes_); }

  bool IsProperPart(const AxisPart& part) const;
  // `part` has a size above 1. Gives the used part that it overlaps, or else null.
  const AxisPart* Use(const AxisPart& part);
  std::vector<AxisPart> UnusedParts() const;

  // The devices, with the first of `parts` varying slowest. They make up the whole mesh.
  DeviceIota Arrange(std::span<const AxisPart> parts) const;
  // The replica groups whose devices differ only along `within`, which are the used parts.
  AttributeId AddGroups(Builder& builder, std::span<const AxisPart> within) const;

 private:
  std::vector<AxisPart> axes_;
  std::vector<AxisPart> used_;  // At most 24.
};

// The order of a mesh's devices is checked but not kept: no rule depends on it.
class Mesh : public MeshAxes {
 public:
  static bool IsNext(const Scanner& in) { return in.AtWord("mesh") || in.AtWord("maximal_mesh"); }

  // Reads `mesh['x'=2,'y'=4], device_ids=(...)` or `maximal_mesh[device_id=3]`.
  explicit Mesh(Parser& in);

  std::optional<int64_t> only_device() const { return only_device_; }

  // `{'x','y':(1)2}`, which may end in `?`. No part of an axis may be named twice.
  std::vector<AxisPart> ReadAxes();

 private:
  void ReadAxisSize();
  void ReadDeviceOrder();
  AxisPart ReadAxisPart();
  size_t FindAxis(Span name);

  Parser& in_;
  std::optional<int64_t> only_device_;
  tsl::robin_map<std::string_view, size_t> axis_by_name_;
};

AttributeId AddIotaGroups(Builder& builder, int64_t count, int64_t size, const DeviceIota& iota);

// A list, an iota or the axes of a mesh.
AttributeId ReadReplicaGroups(Parser& in);

}  // namespace hlocheck::hlo
