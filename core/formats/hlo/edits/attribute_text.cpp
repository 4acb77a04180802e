#include "core/formats/hlo/edits/attribute_text.h"

#include <algorithm>
#include <array>

#include "core/ir/vocabulary.h"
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

std::string JoinedText(const Module& module, const JoinedKeys& joined,
                       const NewAttributes& attributes, Range old) {
  std::array<std::span<const int64_t>, 3> lists;
  for (size_t i = 0; i < lists.size(); ++i) {
    if (const auto set = attributes.find(Keys()[joined.keys[i]].name); set != attributes.end()) {
      lists[i] = set->second->ints;
    } else if (const Attribute* kept = module.FindAttribute(old, joined.keys[i])) {
      lists[i] = module.Ints(kept->items);
    }
  }
  const auto& [first, second, third] = lists;
  if (second.size() != first.size() || (!third.empty() && third.size() != first.size())) {
    throw Unspellable{Format("`{}` from lists of different lengths", joined.name)};
  }
  const bool is_slice = joined.opcode == opcode::kSlice;
  const bool shows_third =
      std::ranges::any_of(third, [&](int64_t n) { return n != joined.last_default; });
  std::string text;
  for (size_t i = 0; i < first.size(); ++i) {
    const std::array numbers = {first[i], second[i], shows_third ? third[i] : 0};
    const auto shown = std::span(numbers).first(shows_third ? 3 : 2);
    if (i != 0) text += is_slice ? ", " : "x";
    text += is_slice ? Format("[{}]", JoinInts(shown, ":")) : JoinInts(shown, "_");
  }
  return is_slice ? Format("{{{}}}", text) : text;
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
      throw Unspellable{Format("a literal as `{}`", attribute.key)};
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
  const auto* const joined = std::ranges::find(kJoinedKeys, opcode, &JoinedKeys::opcode);
  for (const auto& [name, attribute] : attributes) {
    const KeyId known = FindKey(name);
    if (name == ArgumentKey(opcode)) continue;
    if (joined != kJoinedKeys.end() && std::ranges::count(joined->keys, known) != 0) {
      texts[joined->name] =
          Format("{}={}", joined->name, JoinedText(module, *joined, attributes, old));
      continue;
    }
    const std::string_view written =
        known == key::kControlPredecessors ? "control-predecessors" : name;
    const Entry* entry = known == kNone ? nullptr : module.FindEntry(old, known);
    if (entry != nullptr && !module.Text(entry->span).starts_with(written)) {
      throw Unspellable{Format("`{}`, which is part of `{}`", name, module.Text(entry->span))};
    }
    texts[written] = attribute->kind == HLOCHECK_ATTRIBUTE_ABSENT
                         ? ItemText()
                         : Format("{}={}", written, HloValueText(module, *attribute));
  }
  return texts;
}

ItemText HloArgumentText(const Module& module, Id opcode, const NewAttributes& attributes,
                         const NewType& type) {
  const auto found = attributes.find(ArgumentKey(opcode));
  if (found == attributes.end()) return {};
  if (opcode == opcode::kParameter) return HloValueText(module, *found->second);
  return NestedElements(module, *found->second, ShapeOfLiteral(module, type));
}

}  // namespace hlocheck
