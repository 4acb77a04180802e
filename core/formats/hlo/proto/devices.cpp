#include "core/formats/hlo/proto/devices.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/text/attributes/shardings.h"
#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

// By `OpSharding::Type`.
constexpr std::array<std::string_view, 7> kShardingKinds{
    "replicated", "maximal", "tuple", "tiled", "manual", "unknown", "unreduced"};

[[noreturn]] void FailOnValue(Builder& builder, const Message& where, std::string text) {
  Fail(builder, ReaderRule::kAttributeValue, where, std::move(text));
}

Ints WithinDeviceLimit(Builder& builder, const Message& where, Ints sizes) {
  if (hlo::FitsDeviceLimit(sizes)) return sizes;
  Fail(builder, ReaderRule::kDevices, where,
       Format("the op names more devices than the limit of {}", kMaxDevices));
}

hlo::DeviceIota DecodeIota(Builder& builder, const Message& owner, Field dims, Field permutation) {
  if (owner.IntsOf(dims).empty())
    FailOnValue(builder, owner, "an iota of devices has no dimensions");
  return {WithinDeviceLimit(builder, owner, owner.IntsOf(dims)), owner.IntsOf(permutation)};
}

std::string_view KindOf(Builder& builder, const Message& sharding, int64_t number) {
  if (static_cast<uint64_t>(number) < kShardingKinds.size()) return kShardingKinds[number];
  FailOnValue(builder, sharding, Format("unknown kind of sharding, with the number {}", number));
}

class MeshDecoder : public hlo::MeshAxes {
 public:
  MeshDecoder(Builder& builder, const Message& mesh) : builder_(builder) {
    Ints sizes;
    mesh.Each(kAxes, [&](const Message& axis) { sizes.push_back(axis.Int(2)); });
    for (const int64_t size : WithinDeviceLimit(builder, mesh, sizes)) {
      if (size < 1) FailOnValue(builder, mesh, Format("a mesh's axis cannot have size {}", size));
      AddAxis(size);
    }
    mesh.ReadInts(kDeviceIds, device_ids);
    if (!device_ids.empty() && std::ssize(device_ids) != device_count()) {
      FailOnValue(builder, mesh,
                  Format("a mesh of {} devices lists {}", device_count(), device_ids.size()));
    }
  }

  // Of the `AxisRefProto`s in `field`.
  std::vector<hlo::AxisPart> Parts(const Message& owner, Field field) {
    std::vector<hlo::AxisPart> parts;
    owner.Each(field, [&](const Message& reference) {
      const hlo::AxisPart part = Part(reference);
      if (part.size == 1) return;
      if (Use(part) != nullptr) {
        FailOnValue(builder_, owner, Format("axis {} of the mesh is used twice", part.axis));
      }
      parts.push_back(part);
    });
    return parts;
  }

  Ints device_ids;

 private:
  enum : Field { kAxes = 1, kDeviceIds = 2, kAxisIndex = 1, kSubAxis = 2 };

  hlo::AxisPart Part(const Message& reference) const {
    const int64_t index = reference.Int(kAxisIndex);
    if (static_cast<uint64_t>(index) >= axes().size()) {
      FailOnValue(builder_, reference, Format("the mesh has no axis {}", index));
    }
    if (!reference.Has(kSubAxis)) return axes()[index];
    const Message sub_axis = reference.Child(kSubAxis);
    const hlo::AxisPart part{axes()[index].axis, sub_axis.Int(1), sub_axis.Int(2)};
    if (IsProperPart(part)) return part;
    FailOnValue(builder_, reference,
                Format("`({}){}` is not a proper part of an axis of size {}", part.before,
                       part.size, axes()[index].size));
  }

  Builder& builder_;
};

hlo::SingleSharding DecodeNamedSharding(Builder& builder, const Message& named) {
  using namespace of_named_sharding;
  MeshDecoder mesh(builder, named.Child(kMesh));
  if (mesh.axes().empty() && !mesh.device_ids.empty()) {
    return {.kind = "maximal", .devices = mesh.device_ids};
  }
  hlo::MeshTiles tiles;
  named.Each(kDimensions,
             [&](const Message& dimension) { tiles.AddDimension(mesh.Parts(dimension, 1)); });
  tiles.AddSubgroup("manual", mesh.Parts(named, kManual));
  tiles.AddSubgroup("unreduced", mesh.Parts(named, kUnreduced));
  return tiles.Finish(mesh, mesh.Parts(named, kReplicated));
}

hlo::SingleSharding DecodeSingleSharding(Builder& builder, const Message& message) {
  using namespace of_sharding;
  if (message.Has(kNamed)) return DecodeNamedSharding(builder, message.Child(kNamed));
  hlo::SingleSharding sharding{KindOf(builder, message, message.Int(kType))};
  if (sharding.kind == "tuple") FailOnValue(builder, message, "a tuple's shardings cannot nest");
  if (sharding.kind != "maximal" && sharding.kind != "tiled") return sharding;
  message.ReadInts(kDevices, sharding.devices);
  if (sharding.kind == "tiled" && sharding.devices.size() == 1) return {"replicated"};
  sharding.tile_dims = WithinDeviceLimit(builder, message, message.IntsOf(kTileDims));
  if (message.Has(kIotaDims)) {
    sharding.iota = DecodeIota(builder, message, kIotaDims, kIotaPermutation);
  }
  if (message.Int(kReplicatesLastDim) != 0) sharding.last_tile_dims.emplace_back("replicated");
  for (const int64_t kind : message.IntsOf(kLastTileDims)) {
    sharding.last_tile_dims.push_back(KindOf(builder, message, kind));
  }
  if (const char* contradiction = sharding.FindContradiction()) {
    FailOnValue(builder, message, Format("a sharding that is {} {}", sharding.kind, contradiction));
  }
  return sharding;
}

AttributeId DecodeIotaGroups(Builder& builder, const Message& groups) {
  const Ints grid = WithinDeviceLimit(builder, groups, {groups.Int(1), groups.Int(2)});
  return hlo::AddIotaGroups(builder, grid[0], grid[1], DecodeIota(builder, groups, 3, 4));
}

}  // namespace

AttributeId DecodeSharding(Builder& builder, const Message& sharding) {
  if (KindOf(builder, sharding, sharding.Int(of_sharding::kType)) != "tuple") {
    return DecodeSingleSharding(builder, sharding).AddTo(builder);
  }
  std::vector<Entry> elements;
  sharding.Each(of_sharding::kElements, [&](const Message& element) {
    elements.push_back({kNone, DecodeSingleSharding(builder, element).AddTo(builder)});
  });
  return hlo::AddTupleSharding(builder, builder.AddList(elements));
}

AttributeId DecodeReplicaGroups(Builder& builder, const Message& op) {
  if (op.Has(of_op::kMeshDeviceList)) {
    const Message groups = op.Child(of_op::kMeshDeviceList);
    MeshDecoder mesh(builder, groups.Child(1));
    return mesh.AddGroups(builder, mesh.Parts(groups, 2));
  }
  if (op.Has(of_op::kIotaDeviceList)) {
    return DecodeIotaGroups(builder, op.Child(of_op::kIotaDeviceList));
  }
  // Older releases keep the iota inside the list, and the oldest have the groups on the op.
  const Message list = op.Child(of_op::kDeviceList);
  if (list.Has(2)) return DecodeIotaGroups(builder, list.Child(2));
  std::vector<Entry> groups;
  const auto add = [&](const Message& group) {
    groups.push_back({kNone, builder.AddIntList(group.IntsOf(1))});
  };
  op.Each(of_op::kReplicaGroups, add);
  if (groups.empty()) list.Each(1, add);
  const Entry entry{key::kGroups, builder.AddList(groups)};
  return builder.AddDictionary({&entry, 1});
}

}  // namespace hlocheck::proto
