#include "grid.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

namespace hlocheck::sharding {

const Rule kDevices({
    .name = "devices",
    .summary = "A sharding gives each tile a device of its own, and uses all of the module's.",
    .explanation = "Devices are numbered from 0. If the module states `num_partitions`, a tiled "
                   "sharding covers exactly that many; a last grid dimension marked "
                   "`last_tile_dim_replicate` gives the spare ones copies.",
    .example = "x = f32[8,6] parameter(0), sharding={devices=[2,2]0,1,2,2}",
});

const Rule kUnfilledGrid({
    .name = "unfilled-grid",
    .severity = Severity::kWarning,
    .summary = "A sharding's device list or iota has one device for each cell of its grid.",
    .explanation = "XLA's verifier does not compare the two. The partitioner then drops devices, "
                   "makes some up, or crashes.",
    .example = "x = f32[8,6] parameter(0), sharding={devices=[2,2]<=[8]}",
});

namespace {

MaybeFault JudgeDeviceNumber(Sharding sharding, int64_t device, int64_t device_count) {
  if (device < 0) {
    return Fault(kDevices, "`{}` names device {}, but devices are numbered from 0", sharding,
                 device);
  }
  if (device_count == 0 || device < device_count) return {};
  return Fault(kDevices, "`{}` names device {}, but the module has devices 0 to {}", sharding,
               device, device_count - 1);
}

Fault MiscountedDevices(const Rule& rule, Sharding sharding, int64_t count) {
  return Fault(rule, "`{}` gives {} to a grid of {}", sharding, Counted(count, "device"),
               SaturatingProduct(sharding.grid()));
}

// XLA drops the devices that do not fit in the grid, and gives device 0 to the cells left over.
MaybeFault JudgeDeviceList(Sharding sharding, int64_t device_count) {
  const int64_t cells = std::max<int64_t>(SaturatingProduct(sharding.grid()), 0);
  const Ints listed = sharding.devices();
  std::unordered_set<int64_t> seen;
  for (const int64_t device : listed.first(std::min(std::ssize(listed), cells))) {
    if (MaybeFault fault = JudgeDeviceNumber(sharding, device, device_count)) return fault;
    if (seen.insert(device).second) continue;
    return Fault(kDevices, "`{}` names device {} twice", sharding, device)
        .Help("give each cell of the grid a device of its own");
  }
  const int64_t left_over = cells - std::ssize(listed);
  if (left_over <= (seen.contains(0) ? 0 : 1)) return {};
  return MiscountedDevices(kDevices, sharding, std::ssize(listed));
}

MaybeFault JudgeSpelling(Sharding sharding) {
  if (sharding.subgroups().size() > sharding.grid().size()) {
    return Fault(kRank, "`{}` has {}, but its grid has only {}", sharding,
                 Counted(sharding.subgroups().size(), "subgroup"),
                 Counted(sharding.grid().size(), "dimension"));
  }
  const int64_t rank = std::ssize(sharding.iota_dims());
  const Ints order = sharding.iota_permutation();
  const auto exists = [&](int64_t dim) { return dim >= 0 && dim < rank; };
  if (std::ssize(order) != rank || !std::ranges::all_of(order, exists)) {
    return Fault(kDevices, "`T(...)` in `{}` must list each of the iota's dimensions, 0 to {}",
                 sharding, rank - 1);
  }
  if (!sharding.is_tiled() || SaturatingProduct(sharding.grid()) != 1) return {};
  // JAX writes an iota of one for a mesh of one device, and newer XLA releases read it.
  if (rank != 0 && SaturatingProduct(sharding.iota_dims()) == 1) return {};
  return Fault(kDevices, "`{}` has a grid, but only one device", sharding)
      .Help("write `{replicated}`, or `{maximal device=N}` to keep it on one device");
}

// A position in the grid, as a digit of a mixed-radix number, and what a step of it adds to the
// device's number.
struct Digit {
  bool operator==(const Digit&) const = default;

  int64_t size;
  int64_t stride;
};

// The fewest digits that make an iota, from the major one.
std::vector<Digit> DigitsOf(Sharding sharding) {
  const Ints dims = sharding.iota_dims();
  std::vector<int64_t> strides(dims.size(), 1);
  for (size_t i = dims.size(); i-- > 1;) strides[i - 1] = strides[i] * dims[i];
  std::vector<Digit> digits;
  for (const int64_t dim : sharding.iota_permutation()) {
    if (dims[dim] == 1) continue;
    if (digits.empty() || digits.back().stride != dims[dim] * strides[dim]) {
      digits.push_back({1, 0});
    }
    digits.back() = {digits.back().size * dims[dim], strides[dim]};
  }
  return digits;
}

// The digits that choose the tile. Absent if the tiles cut across a digit.
std::optional<std::vector<Digit>> TileDigitsOf(Sharding sharding) {
  std::vector<Digit> digits;
  int64_t tiles = SaturatingProduct(sharding.tiles());
  for (const Digit digit : DigitsOf(sharding)) {
    if (tiles == 1) break;
    const int64_t taken = std::min(digit.size, tiles);
    if (digit.size % taken != 0 || tiles % taken != 0) return {};
    digits.push_back({taken, digit.stride * (digit.size / taken)});
    tiles /= taken;
  }
  return digits;
}

// Tile after tile, each with its devices in order. Only for a grid that some text lists in full.
std::vector<int64_t> DevicesByTile(Sharding sharding) {
  std::vector<int64_t> devices(sharding.devices().begin(), sharding.devices().end());
  if (devices.empty()) devices = {0};
  for (const Digit digit : DigitsOf(sharding)) {
    std::vector<int64_t> finer;
    for (const int64_t first : devices) {
      for (int64_t i = 0; i < digit.size; ++i) finer.push_back(first + i * digit.stride);
    }
    devices = std::move(finer);
  }
  const int64_t per_tile = std::ssize(devices) / SaturatingProduct(sharding.tiles());
  for (auto tile = devices.begin(); tile != devices.end(); tile += per_tile) {
    std::sort(tile, tile + per_tile);
  }
  return devices;
}

int64_t SubgroupSize(Sharding sharding, uint32_t kind) {
  int64_t size = 1;
  for (size_t i = 0; i < sharding.subgroups().size(); ++i) {
    if (sharding.subgroups()[i] == kind) size *= sharding.grid()[sharding.tiles().size() + i];
  }
  return size;
}

}  // namespace

MaybeFault JudgeRank(Sharding sharding, Type type) {
  const size_t rank = sharding.tiles().size();
  const size_t spare = sharding.subgroups().size();
  if (!sharding.is_tiled() || type.is_unranked()) return {};
  if (spare > sharding.grid().size() || (rank == type.rank() && !type.is_token())) return {};
  return Fault(kRank, "`{}` tiles {}{}, but `{}` has {}", sharding, Counted(rank, "dimension"),
               spare == 0 ? "" : Format(" beside its {}", Counted(spare, "subgroup")), type,
               type.rank() == 0 ? "none" : Format("{}", type.rank()))
      .Help(type.rank() == 0 ? "write `{replicated}`"
                             : "give a tile count for each dimension; 1 leaves it whole");
}

MaybeFault JudgeDevices(Sharding sharding, int64_t device_count) {
  if (MaybeFault fault = JudgeSpelling(sharding)) return fault;
  if (sharding.kind() == HLOCHECK_SHARDING_MAXIMAL) {
    return JudgeDeviceNumber(sharding, sharding.devices().front(), device_count);
  }
  if (!sharding.is_tiled() || sharding.devices().empty()) return {};
  // A grid of another size is one mistake, whatever devices that makes it name.
  const bool has_all = SaturatingProduct(sharding.grid()) == device_count;
  return JudgeDeviceList(sharding, has_all ? device_count : 0);
}

MaybeFault JudgeFilling(Sharding sharding) {
  if (sharding.grid().empty()) return {};
  const auto is_positive = [](int64_t size) { return size > 0; };
  if (!std::ranges::all_of(sharding.grid(), is_positive) ||
      !std::ranges::all_of(sharding.iota_dims(), is_positive)) {
    return Fault(kUnfilledGrid, "`{}` has a size below 1", sharding);
  }
  const int64_t count = sharding.iota_dims().empty() ? std::ssize(sharding.devices())
                                                     : SaturatingProduct(sharding.iota_dims());
  if (count != SaturatingProduct(sharding.grid())) {
    return MiscountedDevices(kUnfilledGrid, sharding, count);
  }
  std::unordered_set<int64_t> seen;
  for (const int64_t dim : sharding.iota_permutation()) {
    if (seen.insert(dim).second) continue;
    return Fault(kUnfilledGrid, "`T(...)` in `{}` lists dimension {} twice", sharding, dim);
  }
  return {};
}

bool PlacesAlike(Sharding a, Sharding b) {
  if (a.kind() != b.kind()) return false;
  if (a.kind() == HLOCHECK_SHARDING_MAXIMAL) return a.devices().front() == b.devices().front();
  if (!a.is_tiled() || JudgeSpelling(a) || JudgeSpelling(b) || JudgeFilling(a) || JudgeFilling(b)) {
    return true;
  }
  if (!std::ranges::equal(a.tiles(), b.tiles()) ||
      SaturatingProduct(a.grid()) != SaturatingProduct(b.grid())) {
    return false;
  }
  for (const uint32_t kind : {HLOCHECK_SHARDING_MANUAL, HLOCHECK_SHARDING_UNREDUCED}) {
    if (SubgroupSize(a, kind) != SubgroupSize(b, kind)) return false;
  }
  if (!a.devices().empty() || !b.devices().empty()) return DevicesByTile(a) == DevicesByTile(b);
  const std::optional<std::vector<Digit>> first = TileDigitsOf(a);
  const std::optional<std::vector<Digit>> second = TileDigitsOf(b);
  return !first || !second || *first == *second;
}

}  // namespace hlocheck::sharding
