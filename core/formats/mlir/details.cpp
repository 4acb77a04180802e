#include "core/formats/mlir/details.h"

#include <algorithm>
#include <charconv>

#include "core/formats/mlir/literals.h"

namespace hlocheck::stablehlo {
namespace {

// Locations can form a cycle, and every finding asks for its frames.
constexpr size_t kMostFrames = 64;
constexpr size_t kMostSteps = 512;

}  // namespace

std::string MlirDetails::TextOf(const Module& module, const SourceLocation& location) const {
  const std::string_view text = module.Text(location.text);
  return location.is_escaped ? Unescape(text) : std::string(text);
}

std::vector<Frame> MlirDetails::Origin(const Module& module, OpId op) const {
  struct Pending {
    LocationId id;
    LocationId name = kNone;        // The name directly around it, which is a file's function.
    size_t unless_past = SIZE_MAX;  // It is skipped if there are more frames than this by then.
  };
  std::vector<Frame> frames;
  std::vector<Pending> pending{{op_locations[op]}};
  for (size_t step = 0; !pending.empty() && step < kMostSteps && frames.size() < kMostFrames;
       ++step) {
    const Pending next = pending.back();
    pending.pop_back();
    if (next.id == kNone || frames.size() > next.unless_past) continue;
    const SourceLocation& location = locations[next.id];
    switch (location.kind) {
      case SourceLocation::kFile:
        frames.push_back({TextOf(module, location),
                          next.name == kNone ? "" : TextOf(module, locations[next.name]),
                          location.line});
        break;
      case SourceLocation::kName:
        pending.push_back({location.first, next.id});
        break;
      case SourceLocation::kCallSite:
        pending.push_back({location.second});
        pending.push_back({location.first});
        break;
      case SourceLocation::kFused:
        pending.push_back({location.second, next.name, frames.size()});
        pending.push_back({location.first, next.name});
        break;
      case SourceLocation::kUnknown:
        break;
    }
  }
  return frames;
}

std::string MlirDetails::NameIn(const Module& module, LocationId id) const {
  for (size_t step = 0; id != kNone && step < kMostSteps; ++step) {
    const SourceLocation& location = locations[id];
    // JAX puts an op's type, as `add:`, around its name.
    if (location.kind == SourceLocation::kName && !module.Text(location.text).ends_with(':')) {
      return TextOf(module, location);
    }
    if (location.kind != SourceLocation::kName && location.kind != SourceLocation::kFused) break;
    id = location.first;
  }
  return "";
}

AttributeId MlirDetails::ResultInfo(const Module& module, ValueId value) const {
  const auto find = [&](Range entries, std::string_view name) {
    for (const Entry& entry : module.Entries(entries)) {
      if (module.KeyName(entry.key) == name) return entry.value;
    }
    return kNone;
  };
  if (!std::exchange(has_result_infos_, true)) {
    for (const Computation& function : module.computations) {
      const AttributeId list = find(function.attributes, "result_attributes");
      if (list == kNone || module.attributes[list].kind != AttributeKind::kList) continue;
      const std::span<const Entry> items = module.Entries(module.attributes[list].items);
      const std::span<const ValueId> results = module.Ids(function.results);
      for (size_t i = 0; i < std::min(items.size(), results.size()); ++i) {
        const Attribute& item = module.attributes[items[i].value];
        if (item.kind != AttributeKind::kDictionary) continue;
        const AttributeId info = find(item.items, "jax.result_info");
        if (info != kNone && module.attributes[info].kind == AttributeKind::kString &&
            !module.attributes[info].text.empty()) {
          result_infos_.try_emplace(results[i], info);
        }
      }
    }
  }
  const auto found = result_infos_.find(value);
  return found == result_infos_.end() ? kNone : found->second;
}

std::string MlirDetails::Label(const Module& module, ValueId value) const {
  const OpId op = module.values[value].op;
  if (op == kNone) {
    const auto found = std::ranges::lower_bound(argument_locations, std::pair(value, LocationId{}));
    if (found != argument_locations.end() && found->first == value) {
      if (std::string name = NameIn(module, found->second); !name.empty()) return name;
    }
  }
  if (const AttributeId id = ResultInfo(module, value); id != kNone) {
    const Attribute& info = module.attributes[id];
    return TextOf(module, {.is_escaped = info.encoding != 0, .text = info.text});
  }
  return op == kNone ? "" : NameIn(module, op_locations[op]);
}

std::string MlirDetails::Unescape(std::string_view text) const {
  std::string plain;
  plain.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\' || i + 1 == text.size()) {
      plain += text[i];
      continue;
    }
    const char* first = &text[++i];
    uint8_t byte = *first == 'n' ? '\n' : *first == 't' ? '\t' : *first;
    if (i + 1 < text.size() && std::from_chars(first, first + 2, byte, 16).ptr == first + 2) ++i;
    plain += static_cast<char>(byte);
  }
  return plain;
}

bool MlirDetails::ReadLiteral(const Module& module, const Attribute& literal,
                              std::span<int64_t> ints, std::span<double> reals) const {
  return DecodeLiteral(module, literal, ints, reals);
}

}  // namespace hlocheck::stablehlo
