#include "core/formats/hlo/text/attributes/shardings.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/formats/hlo/text/attributes/annotations.h"
#include "core/formats/hlo/text/attributes/mesh.h"
#include "core/formats/hlo/text/attributes/metadata.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Where several are written, the first of these counts.
constexpr std::array<std::string_view, 5> kUntiledKinds{"replicated", "maximal", "manual",
                                                        "unknown", "unreduced"};

AttributeId AddWord(Builder& builder, std::string_view word) {
  return builder.AddString(builder.AddText(word));
}

// The kind that comes next, or empty.
std::string_view EatKind(Parser& in) {
  for (const std::string_view kind : kUntiledKinds) {
    if (in.At(kind) && in.at()[kind.size()] != '=' && in.EatWord(kind)) return kind;
  }
  return {};
}

void SkipShardingMetadata(Parser& in) {
  if (in.Peek() != '{' || in.After(1).Peek() != '{') return SkipMetadata(in);
  in.List('{', '}', [&] { SkipMetadata(in); });
}

// How the parts of an unreduced value combine, which does not change what each device holds.
void SkipReduction(Parser& in) {
  if (!in.EatWord("sum") && !in.EatWord("max")) in.EatWord("min");
}

void ReadTiles(Parser& in, SingleSharding& sharding) {
  sharding.tile_dims = ReadDeviceGrid(in);
  if (in.Eat("<=")) {
    sharding.iota = ReadDeviceIota(in);
    return;
  }
  do {
    sharding.devices.push_back(in.ExpectInt());
  } while (in.Eat(','));
}

void ReadShardingPart(Parser& in, SingleSharding& sharding) {
  if (const std::string_view kind = EatKind(in); !kind.empty()) {
    if (std::ranges::find(kUntiledKinds, kind) < std::ranges::find(kUntiledKinds, sharding.kind)) {
      sharding.kind = kind;
    }
  } else if (in.Eat("device=")) {
    sharding.devices = {in.ExpectInt()};
  } else if (in.Eat("devices=")) {
    ReadTiles(in, sharding);
  } else if (in.EatWord("last_tile_dim_replicate")) {
    sharding.last_tile_dims.emplace_back("replicated");
  } else if (in.Eat("last_tile_dims=")) {
    in.List('{', '}', [&] {
      const std::string_view last = in.AtWord("unknown") ? "" : EatKind(in);
      if (last.empty()) in.Unexpected("`replicated`, `manual` or `unreduced`");
      sharding.last_tile_dims.push_back(last);
    });
  } else if (in.Eat("metadata=")) {
    SkipShardingMetadata(in);
  } else if (in.EatWord("shard_as") || in.EatWord("shard_like")) {
    in.ExpectInt();
  } else {
    in.Unexpected("`}` or a part of a sharding, such as `replicated` or `devices=[2,1]0,1`");
  }
}

// From after the mesh, `[{'x'}, {}], unreduced={'y'}`, as the tiles that it stands for.
void ReadMeshTiles(Parser& in, Mesh& mesh, SingleSharding& sharding) {
  MeshTiles tiles;
  in.List('[', ']', [&] { tiles.AddDimension(mesh.ReadAxes()); });
  std::vector<AxisPart> replicated;
  while (in.Eat(',')) {
    if (in.Eat("manual=")) {
      tiles.AddSubgroup("manual", mesh.ReadAxes());
    } else if (in.Eat("unreduced=")) {
      SkipReduction(in);
      tiles.AddSubgroup("unreduced", mesh.ReadAxes());
    } else if (in.Eat("replicated=")) {
      std::ranges::copy(mesh.ReadAxes(), std::back_inserter(replicated));
    } else if (in.Eat("metadata=")) {
      SkipShardingMetadata(in);
    } else {
      in.Unexpected("`replicated=`, `unreduced=`, `manual=` or `metadata=`");
    }
  }
  sharding = tiles.Finish(mesh, std::move(replicated));
}

SingleSharding ReadMeshSharding(Parser& in) {
  SingleSharding sharding;
  Mesh mesh(in);
  if (const std::optional<int64_t> device = mesh.only_device()) {
    sharding.kind = "maximal";
    sharding.devices = {*device};
  } else {
    in.Eat(',');
    if (in.AtWord("replicated") || in.AtWord("unreduced") || in.AtWord("manual")) {
      sharding.kind = in.Text(in.EatWord());
      if (sharding.kind == "unreduced" && in.Eat('=')) SkipReduction(in);
      if (sharding.kind == "unreduced" && in.Peek() == '{') mesh.ReadAxes();
    } else {
      ReadMeshTiles(in, mesh, sharding);
    }
  }
  if (in.Eat(',')) {
    in.Expect("metadata=");
    SkipShardingMetadata(in);
  }
  in.Expect('}');
  return sharding;
}

AttributeId ReadSingleSharding(Parser& in) {
  const uint32_t begin = in.offset();
  in.Expect('{');
  if (Mesh::IsNext(in)) return ReadMeshSharding(in).AddTo(in.builder());
  SingleSharding sharding;
  while (!in.Eat('}')) ReadShardingPart(in, sharding);
  if (const char* contradiction = sharding.FindContradiction()) {
    in.Fail(ReaderRule::kAttributeValue, in.From(begin),
            Format("a sharding that is {} {}", sharding.kind, contradiction));
  }
  return sharding.AddTo(in.builder());
}

}  // namespace

AttributeId SingleSharding::AddTo(Builder& builder) const {
  std::vector<Entry> entries{{key::kKind, AddWord(builder, kind)}};
  if (kind == "maximal") entries.push_back({key::kDevice, builder.AddInt(devices[0])});
  if (kind != "tiled") return builder.AddDictionary(entries);
  entries.push_back({key::kTileDims, builder.AddIntList(tile_dims)});
  if (iota) {
    iota->AddTo(builder, entries);
  } else {
    entries.push_back({key::kDevices, builder.AddIntList(devices)});
  }
  if (!last_tile_dims.empty()) {
    std::vector<Entry> kinds;
    kinds.reserve(last_tile_dims.size());
    for (const std::string_view word : last_tile_dims) {
      kinds.push_back({kNone, AddWord(builder, word)});
    }
    entries.push_back({key::kLastTileDims, builder.AddList(kinds)});
  }
  return builder.AddDictionary(entries);
}

const char* SingleSharding::FindContradiction() const {
  if (kind == "tiled") {
    if (tile_dims.empty()) return "needs its tiles, as in `devices=[2,1]0,1`";
    return devices.size() == 1 ? "lists at least two devices" : nullptr;
  }
  if (kind == "maximal") {
    return devices.size() != 1 ? "needs one device, as in `device=0`" : nullptr;
  }
  return devices.empty() ? nullptr : "cannot name devices";
}

void MeshTiles::AddDimension(std::span<const AxisPart> parts) {
  sharding_.tile_dims.push_back(DeviceCount(parts));
  order_.insert(order_.end(), parts.begin(), parts.end());
  splits_data_ |= !parts.empty() && sharding_.last_tile_dims.empty();
}

void MeshTiles::AddSubgroup(std::string_view kind, std::span<const AxisPart> parts) {
  if (parts.empty()) return;
  sharding_.last_tile_dims.push_back(kind);
  AddDimension(parts);
}

SingleSharding MeshTiles::Finish(const MeshAxes& mesh, std::vector<AxisPart> replicated) {
  std::ranges::copy(mesh.UnusedParts(), std::back_inserter(replicated));
  AddSubgroup("replicated", replicated);
  sharding_.iota = mesh.Arrange(order_);
  if (!splits_data_ && sharding_.last_tile_dims.size() <= 1) {
    sharding_.kind = sharding_.last_tile_dims.empty() ? "replicated" : sharding_.last_tile_dims[0];
  }
  return std::move(sharding_);
}

AttributeId AddTupleSharding(Builder& builder, AttributeId elements) {
  const std::array<Entry, 2> entries{
      {{key::kKind, AddWord(builder, "tuple")}, {key::kElements, elements}}};
  return builder.AddDictionary(entries);
}

AttributeId ReadSharding(Parser& in) {
  const char first = in.Peek() == '{' ? in.After(1).Peek() : '\0';
  if (first != '{' && first != '}') return ReadSingleSharding(in);
  return AddTupleSharding(in.builder(), in.ListAttribute([&] { return ReadSingleSharding(in); }));
}

AttributeId ReadDomain(Parser& in) {
  const uint32_t begin = in.offset();
  std::array<Entry, 3> entries{{{key::kKind}, {key::kEntry}, {key::kExit}}};
  in.Expect('{');
  while (!in.Eat('}')) {
    in.Eat(',');
    auto* entry = std::ranges::find(entries, FindKey(in.Text(in.PeekWord())), &Entry::key);
    if (entry == entries.end() || entry->value != kNone) {
      in.Unexpected("`kind=`, `entry=` and `exit=`, each once");
    }
    const Span name = in.ExpectKey("`=` after the name");
    if (entry->key == key::kKind && !in.At("\"sharding\"")) in.Unexpected("`\"sharding\"`");
    entry->value = entry->key == key::kKind ? in.StringAttribute() : ReadSharding(in);
    entry->span = in.From(name.begin);
  }
  for (const Entry& entry : entries) {
    if (entry.value != kNone) continue;
    in.Fail(ReaderRule::kMissingAttribute, in.From(begin),
            Format("a domain needs `{}=`", Keys()[entry.key].name));
  }
  return in.builder().AddDictionary(entries);
}

}  // namespace hlocheck::hlo
