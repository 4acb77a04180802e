#include "core/formats/mlir/bytecode/locations.h"

namespace hlocheck::bytecode {
namespace {

using stablehlo::LocationId;
using stablehlo::SourceLocation;

enum LocationCode : uint64_t {
  kStringCode = 2,
  kCallSiteCode = 10,
  kFileLineCode = 11,
  kFusedCode = 12,
  kFusedWithMetadataCode = 13,
  kNameCode = 14,
  kFileRangeCode = 22,
};

class LocationDecoder {
 public:
  LocationDecoder(const Container& file, stablehlo::MlirDetails& details)
      : file_(file), details_(details) {}

  SourceLocation Decode(const Container::Encoded& entry) {
    if (!IsBuiltin(entry)) return {};
    Cursor in = file_.At(entry.bytes);
    const uint64_t code = in.Varint();
    switch (code) {
      case kCallSiteCode:
        return {.kind = SourceLocation::kCallSite, .first = Index(in), .second = Index(in)};
      case kNameCode:
        return {.kind = SourceLocation::kName, .text = Text(in), .first = Index(in)};
      case kFileLineCode:
      case kFileRangeCode: {
        const Span file = Text(in);
        const bool has_line = code == kFileLineCode || in.Varint() != 0;
        return {.kind = SourceLocation::kFile,
                .line = has_line ? static_cast<uint32_t>(in.Varint()) : 0,
                .text = file};
      }
      case kFusedCode:
      case kFusedWithMetadataCode:
        return DecodeFused(in);
      default:
        return {};
    }
  }

 private:
  bool IsBuiltin(const Container::Encoded& entry) const {
    return !entry.is_text && file_.DialectOf(entry) == MlirDialect::kBuiltin;
  }

  LocationId Index(Cursor& in) const { return in.Index(file_.attributes.size(), "attribute"); }

  Span Text(Cursor& in) const {
    const Container::Encoded& entry = file_.attributes[Index(in)];
    Cursor string = file_.At(entry.bytes);
    if (!IsBuiltin(entry) || string.Varint() != kStringCode)
      in.Fail("a location's name is no string");
    return file_.String(string);
  }

  // A chain of pairs.
  SourceLocation DecodeFused(Cursor& in) {
    std::vector<LocationId> parts(in.Count());
    for (LocationId& part : parts) part = Index(in);
    SourceLocation fused;
    for (size_t i = parts.size(); i-- > 0;) {
      const LocationId rest = i + 1 == parts.size() ? kNone : details_.AddLocation(fused);
      fused = {.kind = SourceLocation::kFused, .first = parts[i], .second = rest};
    }
    return fused;
  }

  const Container& file_;
  stablehlo::MlirDetails& details_;
};

}  // namespace

void DecodeLocations(const Container& file, stablehlo::MlirDetails& details) {
  details.locations.resize(file.attributes.size());
  LocationDecoder decoder(file, details);
  for (size_t i = 0; i < file.attributes.size(); ++i) {
    const SourceLocation location = decoder.Decode(file.attributes[i]);
    details.locations[i] = location;
  }
}

}  // namespace hlocheck::bytecode
