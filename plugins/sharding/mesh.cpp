#include "mesh.h"

#include <algorithm>

namespace hlocheck::sharding {

const Rule kMesh({
    .name = "mesh",
    .summary = "A mesh is defined, has distinct axes, and lists each of its devices once.",
    .explanation = "`device_ids` reorders the devices from 0. A mesh with no axes may instead name "
                   "one device.",
    .example = "sdy.mesh @mesh = <[\"x\"=2, \"x\"=4]>",
});

namespace {

constexpr size_t kMostAxesShown = 16;

void CheckMeshOp(Op op, Context& context) {
  Holds(Mesh(op.attribute("mesh"_key), op.string("sym_name"_key)).fault(), context, op.place());
}

const OpCheck kMeshCheck(kMesh, {"sdy.mesh"}, CheckMeshOp);

}  // namespace

Mesh::Mesh(Attribute written, std::string_view symbol)
    : symbol_(symbol), devices_(written["device_ids"_key].ints()) {
  for (const Attribute axis : written["axes"_key]) {
    axes_.push_back({axis["name"_key].string(), axis["size"_key].integer()});
  }
  for (size_t i = 0; i < axes_.size() && !fault_; ++i) {
    const auto [name, size] = axes_[i];
    if (size < 1) {
      fault_ = Fault(kMesh, "axis `\"{}\"` of mesh {} has size {}, but needs at least 1", name,
                     *this, size);
    } else if (!positions_.emplace(name, i).second) {
      fault_ = Fault(kMesh, "mesh {} has two axes named `\"{}\"`", *this, name);
    }
  }
  if (!fault_ && !devices_.empty()) fault_ = JudgeDevices();
  // Listing the default order makes no other mesh.
  if (!axes_.empty() && std::ranges::is_sorted(devices_)) devices_ = {};
}

MaybeFault Mesh::JudgeDevices() const {
  int64_t count = 1;
  for (const NamedSize& axis : axes_) count = SaturatingProduct(count, axis.size);
  if (count != std::ssize(devices_)) {
    return Fault(kMesh, "mesh {} lists {}, but its axes make {}", *this,
                 Counted(devices_.size(), "device"), count);
  }
  std::vector<bool> seen(devices_.size());
  for (const int64_t device : devices_) {
    if (device < 0) {
      return Fault(kMesh, "mesh {} lists device {}, but devices are numbered from 0", *this,
                   device);
    }
    if (is_maximal()) return {};
    if (device >= count) {
      return Fault(kMesh, "mesh {} lists device {}, but has devices 0 to {}", *this, device,
                   count - 1);
    }
    if (seen[device]) return Fault(kMesh, "mesh {} lists device {} twice", *this, device);
    seen[device] = true;
  }
  return {};
}

std::optional<size_t> Mesh::PositionOf(std::string_view axis) const {
  const auto found = positions_.find(axis);
  return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

bool Mesh::HasDevicesOf(const Mesh& other) const {
  return this == &other || std::ranges::equal(devices_, other.devices_);
}

std::string Mesh::text() const {
  return symbol_.empty() ? Format("`{}`", AxesText()) : Format("`@{}`", symbol_);
}

std::string Mesh::AxesText() const {
  std::string text;
  for (size_t i = 0; i < std::min(axes_.size(), kMostAxesShown); ++i) {
    text += Format("{}\"{}\"={}", i == 0 ? "" : ", ", axes_[i].name, axes_[i].size);
  }
  return "[" + text + (axes_.size() > kMostAxesShown ? ", ...]" : "]");
}

}  // namespace hlocheck::sharding
