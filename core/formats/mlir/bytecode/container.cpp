#include "core/formats/mlir/bytecode/container.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>
#include <utility>

#include "core/formats/mlir/bytecode/reader.h"
#include "core/ir/refusal.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {
namespace {

using ArtifactVersion = std::array<uint32_t, 3>;

// A patch release changes nothing that is serialized.
constexpr ArtifactVersion kNewestArtifact{1, 20, UINT32_MAX};

enum SectionId : uint8_t {
  kStringSection = 0,
  kDialectSection = 1,
  kEntrySection = 2,
  kEntrySizeSection = 3,
  kOpSection = 4,
  kResourceSection = 5,
  kResourceIndexSection = 6,
  kPropertySection = 8,
  kSectionCount,
};

constexpr std::pair<std::string_view, MlirDialect> kKnownDialects[] = {
    {"builtin", MlirDialect::kBuiltin},     {"chlo", MlirDialect::kChlo},
    {"quant", MlirDialect::kQuant},         {"sdy", MlirDialect::kSdy},
    {"stablehlo", MlirDialect::kStablehlo}, {"vhlo", MlirDialect::kVhlo}};

std::optional<ArtifactVersion> ParseVersion(std::string_view text) {
  ArtifactVersion version{};
  const char* at = text.data();
  const char* end = at + text.size();
  for (size_t i = 0; i < version.size(); ++i) {
    if (i != 0 && (at == end || *at++ != '.')) return {};
    const auto [last, error] = std::from_chars(at, end, version[i]);
    if (error != std::errc()) return {};
    at = last;
  }
  return at == end ? std::optional(version) : std::nullopt;
}

// The producer is free text, which StableHLO uses for the version that an artifact targets.
// Gives whether that is newer than hlocheck.
bool ReadProducer(Cursor& in, Module& module) {
  constexpr std::string_view kPrefix = "StableHLO_v";
  const uint32_t begin = in.offset();
  while (in.Byte() != 0) {
  }
  if (!module.Text({begin, in.offset()}).starts_with(kPrefix)) return false;
  const Span written{static_cast<uint32_t>(begin + kPrefix.size()), in.offset() - 1};
  const std::optional<ArtifactVersion> version = ParseVersion(module.Text(written));
  if (!version) return false;
  module.artifact_version = written;
  return *version > kNewestArtifact;
}

}  // namespace

Section ReadSection(Cursor& in) {
  constexpr uint8_t kIsAligned = 0x80;
  const uint8_t id = in.Byte();
  const uint64_t size = in.Varint();
  if ((id & kIsAligned) != 0) {
    const uint64_t alignment = in.Varint();
    if (!std::has_single_bit(alignment)) in.Fail("a section's alignment is no power of two");
    in.Take((0 - uint64_t{in.offset()}) & (alignment - 1));
  }
  return {static_cast<uint8_t>(id & ~kIsAligned), in.Take(size)};
}

Container::Container(Module& module) : input(module.input.bytes()) {
  Cursor in = At({kMagic.size(), static_cast<uint32_t>(input.size())});
  version = in.Varint();
  is_newer_artifact = ReadProducer(in, module);
  if (version > kNativeSegmentSizes) {
    throw Refusal{Format("the MLIR bytecode has format version {}, which is newer than the {} that "
                         "hlocheck knows",
                         version, uint64_t{kNativeSegmentSizes}),
                  "check the module as text, or update hlocheck", ReaderRule::kNewerVersion};
  }
  std::array<std::optional<Span>, kSectionCount> sections;
  while (!in.AtEnd()) {
    const Section section = ReadSection(in);
    if (sections[in.AsIndex(section.id, kSectionCount, "section")]) {
      in.Fail(Format("section {} comes twice", section.id));
    }
    sections[section.id] = section.data;
  }
  const auto needed = [&](SectionId id) {
    const std::optional<Span> data = sections[id];
    if (!data) RefuseAsDamaged("the MLIR bytecode is cut short, or lacks a section");
    return *data;
  };
  ReadStrings(At(needed(kStringSection)));
  ReadDialects(At(needed(kDialectSection)));
  ReadEntries(At(needed(kEntrySizeSection)), At(needed(kEntrySection)));
  if (version >= kProperties) ReadProperties(At(needed(kPropertySection)));
  if (sections[kResourceIndexSection] && sections[kResourceSection]) {
    ReadResources(At(needed(kResourceIndexSection)), At(needed(kResourceSection)));
  }
  ops = needed(kOpSection);
}

// The sizes come last string first, and count a closing zero.
void Container::ReadStrings(Cursor in) {
  std::vector<uint32_t> sizes(in.Count());
  for (uint32_t& size : sizes) size = in.Count();
  for (size_t i = sizes.size(); i-- > 0;) {
    if (sizes[i] == 0) in.Fail("a string lacks its closing zero");
    strings.push_back(in.Take(sizes[i] - 1));
    in.Byte();
  }
}

std::string_view Container::Name(Cursor& in, bool has_flag, bool& flag) const {
  const Flagged index = has_flag ? in.VarintAndFlag() : Flagged{in.Varint(), false};
  flag = index.flag;
  const Span name = strings[in.AsIndex(index.value, strings.size(), "string")];
  return input.substr(name.begin, name.size());
}

void Container::ReadDialects(Cursor in) {
  for (uint32_t left = in.Count(); left > 0; --left) {
    bool has_version = false;
    NamedDialect& dialect = dialects.emplace_back();
    dialect.name = Name(in, version >= kVersionedDialects, has_version);
    if (has_version) ReadSection(in);
    for (const auto& [name, known] : kKnownDialects) {
      if (name == dialect.name) dialect.known_as = known;
    }
    has_vhlo |= dialect.known_as == MlirDialect::kVhlo;
  }
  if (version >= kOptionalArgumentLocations) op_names.reserve(in.Count());
  while (!in.AtEnd()) {
    const uint32_t dialect = in.Index(dialects.size(), "dialect");
    for (uint32_t left = in.Count(); left > 0; --left) {
      OpName& op = op_names.emplace_back();
      op.dialect = dialect;
      op.name = Name(in, version >= kProperties, op.was_registered);
    }
  }
}

void Container::ReadEntries(Cursor sizes, Cursor data) {
  const uint32_t attribute_count = sizes.Count();
  const uint32_t type_count = sizes.Count();
  const auto read = [&](std::vector<Encoded>& entries, uint32_t count) {
    entries.reserve(count);
    while (entries.size() < count) {
      const uint32_t dialect = sizes.Index(dialects.size(), "dialect");
      for (uint32_t left = sizes.Count(); left > 0; --left) {
        const auto [size, is_encoded] = sizes.VarintAndFlag();
        entries.push_back({data.Take(size), dialect, !is_encoded});
      }
    }
  };
  read(attributes, attribute_count);
  read(types, type_count);
}

// They come in groups: first tools' own, which attributes cannot name, and then each dialect's.
void Container::ReadResources(Cursor index, Cursor data) {
  constexpr uint8_t kBlob = 0;
  const uint64_t tool_groups = index.Varint();
  for (uint64_t group = 0; !index.AtEnd(); ++group) {
    index.Varint();  // Its owner.
    for (uint32_t left = index.Count(); left > 0; --left) {
      index.Varint();  // Its name.
      const Span entry = data.Take(index.Varint());
      Span bytes{entry.end, entry.end};
      if (index.Byte() == kBlob && !entry.empty()) {
        Cursor blob = At(entry);
        blob.Varint();  // Its alignment, which padding before the bytes gives it.
        bytes.begin -= blob.Count();
      }
      if (group >= tool_groups) blobs.push_back(bytes);
    }
  }
}

void Container::ReadProperties(Cursor in) {
  if (in.AtEnd()) return;
  for (uint32_t left = in.Count(); left > 0; --left) properties.push_back(in.Take(in.Varint()));
}

}  // namespace hlocheck::bytecode
