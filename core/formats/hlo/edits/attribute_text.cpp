#include "core/formats/hlo/edits/attribute_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/ir/vocabulary.h"
#include "core/rewrite/attribute_values.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/speller.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// The other strings in the vocabulary are enumerators.
constexpr std::array kQuotedHloKeys = {key::kAsyncExecutionThread, key::kBackendConfig,
                                       key::kCustomCallTarget, key::kInfeedConfig,
                                       key::kOutfeedConfig};

// One attribute of the text that holds three keys, each with a number for each dimension.
struct JoinedKeys {
  Id opcode;
  std::string_view name;
  std::array<KeyId, 3> keys;
  int64_t last_default;  // The text leaves the third number out when it is this.
};

constexpr std::array kJoinedKeys = {
    JoinedKeys{
        opcode::kSlice, "slice", {key::kSliceStarts, key::kSliceLimits, key::kSliceStrides}, 1},
    JoinedKeys{
        opcode::kPad, "padding", {key::kPaddingLow, key::kPaddingHigh, key::kPaddingInterior}, 0},
};

// A composite has these among its frontend attributes.
constexpr std::array<std::pair<KeyId, std::string_view>, 3> kCompositeFields = {{
    {key::kCompositeAttributes, "composite.attributes"},
    {key::kCompositeName, "composite.name"},
    {key::kCompositeVersion, "composite.version"},
}};

std::string JoinedText(const JoinedKeys& joined, const EditedAttributes& edited) {
  const auto rows = edited.ByDimension(joined.name, joined.keys, joined.last_default);
  const bool is_slice = joined.opcode == opcode::kSlice;
  const bool shows_third =
      std::ranges::any_of(rows, [&](const auto& row) { return row[2] != joined.last_default; });
  std::string text;
  for (const auto& row : rows) {
    const auto shown = std::span(row).first(shows_third ? 3 : 2);
    if (!text.empty()) text += is_slice ? ", " : "x";
    text += is_slice ? Format("[{}]", JoinInts(shown, ":")) : JoinInts(shown, "_");
  }
  return is_slice ? Format("{{{}}}", text) : text;
}

std::string JsonStringText(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    const bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
    quoted +=
        is_plain ? std::string(1, static_cast<char>(letter)) : Format("\\u{:04x}", int{letter});
  }
  return quoted + '"';
}

std::string JsonValueText(const NewAttribute& value) {
  switch (value.kind) {
    case HLOCHECK_ATTRIBUTE_BOOL:
      return MlirValueText(value);
    case HLOCHECK_ATTRIBUTE_INT:
      return std::to_string(value.ints.front());
    case HLOCHECK_ATTRIBUTE_FLOAT:
      if (std::isfinite(value.reals.front())) return RealText(value.reals.front());
      throw Unspellable{Format("{} in JSON", value.reals.front())};
    case HLOCHECK_ATTRIBUTE_STRING:
      return JsonStringText(value.string);
    case HLOCHECK_ATTRIBUTE_INTS:
      return Format("[{}]", JoinInts(value.ints, ","));
    default:
      break;
  }
  std::string items;
  for (const NewAttribute& item : value.items) {
    items +=
        Format("{}{}:{}", items.empty() ? "" : ",", JsonStringText(item.key), JsonValueText(item));
  }
  return Format("{{{}}}", items);
}

// As XLA prints them: an item that is a dictionary has no quotes.
std::string FrontendAttributesText(const NewAttribute& dictionary) {
  const NewAttribute strings = WithStringItems(dictionary);
  std::string text;
  for (size_t i = 0; i < strings.items.size(); ++i) {
    const NewAttribute& item = strings.items[i];
    const bool is_bare = dictionary.items[i].kind == HLOCHECK_ATTRIBUTE_DICTIONARY;
    text += Format("{}{}={}", i == 0 ? "" : ",", item.key,
                   is_bare ? item.string : QuotedText(item.string, Dialect::kHlo));
  }
  return Format("{{{}}}", text);
}

std::string HloDictionaryText(const NewAttribute& dictionary, const EditedAttributes& edited) {
  const KeyId known = FindKey(dictionary.key);
  if (known == key::kFrontendAttributes) return FrontendAttributesText(dictionary);
  if (known != key::kBackendConfig)
    throw Unspellable{Format("a dictionary as `{}`", dictionary.key)};
  const bool is_ffi =
      edited.Present(Keys()[key::kApiVersion].name).string == "API_VERSION_TYPED_FFI";
  return is_ffi ? MlirValueText(dictionary) : JsonValueText(dictionary);
}

// Moves the keys that describe a new composite from `attributes` to `frontend`, which it adds.
void GatherCompositeFields(NewAttributes& attributes, NewAttribute& frontend) {
  const std::string_view name = Keys()[key::kFrontendAttributes].name;
  frontend = {std::string(name), HLOCHECK_ATTRIBUTE_DICTIONARY};
  for (const auto& [key, written] : kCompositeFields) {
    const auto field = attributes.extract(Keys()[key].name);
    // XLA turns a composite back into StableHLO only if it has all three.
    if (!field.empty() && field.mapped()->kind != HLOCHECK_ATTRIBUTE_ABSENT) {
      frontend.items.emplace_back(*field.mapped()).key = written;
    } else if (key == key::kCompositeAttributes) {
      frontend.items.push_back({std::string(written), HLOCHECK_ATTRIBUTE_DICTIONARY});
    } else if (key == key::kCompositeVersion) {
      frontend.items.push_back({std::string(written), HLOCHECK_ATTRIBUTE_INT, {0}});
    }
  }
  if (const auto own = attributes.find(name); own != attributes.end()) {
    frontend.items.insert(frontend.items.end(), own->second->items.begin(),
                          own->second->items.end());
  }
  attributes[name] = &frontend;
}

std::string HloValueText(const Module& module, const NewAttribute& attribute) {
  const KeyId known = FindKey(attribute.key);
  switch (attribute.kind) {
    case HLOCHECK_ATTRIBUTE_BOOL:
      return attribute.ints.front() != 0 ? "true" : "false";
    case HLOCHECK_ATTRIBUTE_INT:
      return std::to_string(attribute.ints.front());
    case HLOCHECK_ATTRIBUTE_FLOAT:
      return RealText(attribute.reals.front());
    case HLOCHECK_ATTRIBUTE_STRING:
      return known == kNone || std::ranges::count(kQuotedHloKeys, known) != 0
                 ? QuotedText(attribute.string, Dialect::kHlo)
                 : attribute.string;
    case HLOCHECK_ATTRIBUTE_INTS:
      break;
    default:
      throw Unspellable{Format("that kind of value as `{}`", attribute.key)};
  }
  if (known != key::kControlPredecessors) return Format("{{{}}}", JoinInts(attribute.ints, ","));
  std::string names;
  for (const int64_t op : attribute.ints) {
    if (static_cast<uint64_t>(op) >= module.ops.size())
      throw Unspellable{"an op that is not there"};
    names += Format("{}%{}", names.empty() ? "" : ", ", module.OpName(static_cast<OpId>(op)));
  }
  return Format("{{{}}}", names);
}

std::string_view ArgumentKey(Id opcode) {
  if (opcode == opcode::kParameter) return Keys()[key::kParameterNumber].name;
  return opcode == opcode::kConstant ? Keys()[key::kLiteral].name : "";
}

}  // namespace

std::map<std::string_view, ItemText> HloAttributeTexts(const Module& module, Id opcode,
                                                       const NewAttributes& attributes, Range old) {
  std::map<std::string_view, ItemText> texts;
  const EditedAttributes edited(module, attributes, old);
  NewAttributes written_keys = attributes;
  NewAttribute frontend;
  if (opcode == opcode::kComposite && old.count == 0) GatherCompositeFields(written_keys, frontend);
  const auto* const joined = std::ranges::find(kJoinedKeys, opcode, &JoinedKeys::opcode);
  for (const auto& [name, attribute] : written_keys) {
    const KeyId known = FindKey(name);
    if (name == ArgumentKey(opcode)) continue;
    if (joined != kJoinedKeys.end() && std::ranges::count(joined->keys, known) != 0) {
      texts[joined->name] = Format("{}={}", joined->name, JoinedText(*joined, edited));
      continue;
    }
    const std::string_view written =
        known == key::kControlPredecessors ? "control-predecessors" : name;
    const Entry* entry = known == kNone ? nullptr : module.FindEntry(old, known);
    if (entry != nullptr && !module.Text(entry->span).starts_with(written)) {
      throw Unspellable{Format("`{}`, which is part of `{}`", name, module.Text(entry->span))};
    }
    ItemText& text = texts[written];
    if (attribute->kind == HLOCHECK_ATTRIBUTE_ABSENT) continue;
    text = Format("{}={}", written,
                  attribute->kind == HLOCHECK_ATTRIBUTE_DICTIONARY
                      ? HloDictionaryText(*attribute, edited)
                      : HloValueText(module, *attribute));
  }
  return texts;
}

std::string HloElementText(std::string_view tuple, size_t index) {
  return Format("get-tuple-element({}), index={}", tuple, index);
}

ItemText HloArgumentText(const Module& module, Id opcode, const NewAttributes& attributes,
                         const NewType& type) {
  const auto found = attributes.find(ArgumentKey(opcode));
  if (found == attributes.end()) return {};
  if (opcode == opcode::kParameter) return HloValueText(module, *found->second);
  return NestedElements(module, *found->second, ShapeOfLiteral(module, type));
}

}  // namespace hlocheck
