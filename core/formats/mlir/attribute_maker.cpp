#include "core/formats/mlir/attribute_maker.h"

#include <algorithm>
#include <array>

#include "core/formats/mlir/op_table.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

constexpr auto kSubkindInfos = std::to_array<SubkindInfo>({
#define SUBKIND(enumerator, name) {name, ""},
#define ENUMERATION(enumerator, name, words) {name, words},
#define RECORD ENUMERATION
#include "core/formats/mlir/subkinds.def"
#undef RECORD
#undef ENUMERATION
#undef SUBKIND
});

bool IsHugeMesh(const Module& module, AttributeId axes, KeyId size_key) {
  if (module.attributes[axes].kind != AttributeKind::kList) return false;
  int64_t count = 1;
  for (const Entry& axis : module.Entries(module.attributes[axes].items)) {
    const Entry* size = module.FindEntry(module.attributes[axis.value].items, size_key);
    if (size == nullptr) continue;
    count *= std::clamp<int64_t>(module.attributes[size->value].integer, 1, kMaxDevices + 1);
    if (count > kMaxDevices) return true;
  }
  return false;
}

}  // namespace

const SubkindInfo& InfoOf(Subkind subkind) { return kSubkindInfos[static_cast<size_t>(subkind)]; }

AttributeMaker::Facts& AttributeMaker::FactsOf(AttributeId id) {
  if (id >= facts_.size()) facts_.resize(2 * size_t{id} + 1);
  return facts_[id];
}

Subkind AttributeMaker::SubkindOf(AttributeId id) const {
  if (id < facts_.size() && facts_[id].subkind != Subkind::kOther) return facts_[id].subkind;
  switch (builder_.module().attributes[id].kind) {
    case AttributeKind::kBool:
      return Subkind::kBool;
    case AttributeKind::kString:
      return Subkind::kString;
    case AttributeKind::kSymbol:
      return Subkind::kSymbol;
    case AttributeKind::kList:
      return Subkind::kList;
    case AttributeKind::kDictionary:
      return Subkind::kDictionary;
    case AttributeKind::kLiteral:
      return Subkind::kLiteral;
    default:
      return Subkind::kOther;
  }
}

AttributeId AttributeMaker::Tag(AttributeId id, Subkind subkind) {
  FactsOf(id).subkind = subkind;
  return id;
}

KeyId AttributeMaker::Key(std::string_view name) {
  if (const KeyId known = FindKey(name); known != kNone) return known;
  const auto [found, is_new] = keys_.try_emplace(name, kNone);
  if (is_new) found.value() = builder_.InternKey(builder_.AddText(name));
  return found->second;
}

AttributeId AttributeMaker::Word(std::string_view text) {
  const auto [found, is_new] = words_.try_emplace(text);
  if (is_new) found.value() = builder_.AddText(text);
  return builder_.AddString(found->second);
}

AttributeId AttributeMaker::Number(AttributeId id, Subkind subkind, ElementId type) {
  if (type < element::kCount) builder_.module().attributes[id].encoding = type + 1;
  FactsOf(id) = {subkind, 0, static_cast<uint16_t>(std::min<ElementId>(type, element::kCount))};
  return id;
}

ElementId AttributeMaker::TypeOfNumber(AttributeId id) const {
  if (SubkindOf(id) == Subkind::kBool) return element::kPred;
  return id < facts_.size() && facts_[id].element < element::kCount ? facts_[id].element : kNone;
}

AttributeId AttributeMaker::Integer(int64_t value, ElementId type) {
  if (type == element::kPred) return builder_.AddBool(value != 0);
  const Subkind subkind = type == element::kS64   ? Subkind::kI64
                          : type == element::kS32 ? Subkind::kI32
                                                  : Subkind::kOther;
  return Number(builder_.AddInt(value), subkind, type);
}

AttributeId AttributeMaker::Float(double value, ElementId type) {
  return Number(builder_.AddFloat(value), type == element::kF32 ? Subkind::kF32 : Subkind::kOther,
                type);
}

AttributeId AttributeMaker::IntArray(std::span<const int64_t> values, ElementId type) {
  const Subkind subkind = type == element::kS64    ? Subkind::kI64Array
                          : type == element::kS32  ? Subkind::kI32Array
                          : type == element::kPred ? Subkind::kBoolArray
                                                   : Subkind::kOther;
  return Tag(builder_.AddIntList(values), subkind);
}

AttributeId AttributeMaker::Nest(AttributeKind kind, std::span<const Entry> entries, Span where,
                                 Subkind subkind) {
  uint8_t depth = 0;
  bool has_huge_mesh = subkind == Subkind::kMesh &&
                       IsHugeMesh(builder_.module(), entries.front().value, Key("size"));
  for (const Entry& entry : entries) {
    if (entry.value == kNone) return kNone;
    depth = std::max(depth, FactsOf(entry.value).depth);
    has_huge_mesh |= HasHugeMesh(entry.value);
  }
  if (depth >= kMaxAttributeDepth) {
    builder_.Report(ReaderRule::kAttributeDepth, where,
                    Format("attributes are nested more than {} deep", kMaxAttributeDepth));
    return kNone;
  }
  const AttributeId id = builder_.Add({.kind = kind, .items = builder_.AddEntries(entries)});
  FactsOf(id) = {
      .subkind = subkind, .depth = static_cast<uint8_t>(depth + 1), .has_huge_mesh = has_huge_mesh};
  return id;
}

AttributeId AttributeMaker::List(std::span<const Entry> items, Span where, Subkind subkind) {
  return Nest(AttributeKind::kList, items, where, subkind);
}

AttributeId AttributeMaker::Dictionary(std::span<const Entry> entries, Span where) {
  return Nest(AttributeKind::kDictionary, entries, where, Subkind::kDictionary);
}

AttributeId AttributeMaker::Enumerator(Subkind subkind, uint64_t number) {
  for (std::string_view words = InfoOf(subkind).words; !words.empty(); --number) {
    const std::string_view word = TakeWord(words);
    if (number == 0) return Enumerator(subkind, word.substr(0, word.find('>')));
  }
  return kNone;
}

AttributeId AttributeMaker::Enumerator(Subkind subkind, std::string_view written) {
  for (std::string_view words = InfoOf(subkind).words; !words.empty();) {
    const std::string_view word = TakeWord(words);
    const size_t arrow = word.find('>');
    if (word.substr(0, arrow) == written && word != "-") {
      return Tag(Word(arrow == std::string_view::npos ? word : word.substr(arrow + 1)), subkind);
    }
  }
  return kNone;
}

AttributeId AttributeMaker::Record(Subkind subkind, std::span<const AttributeId> fields) {
  entries_.clear();
  std::string_view keys = InfoOf(subkind).words;
  for (const AttributeId field : fields) {
    const std::string_view key = TakeWord(keys);
    if (field != kNone) entries_.push_back({Key(key), field, {}});
  }
  return Nest(AttributeKind::kDictionary, entries_, {}, subkind);
}

AttributeId AttributeMaker::TypeList(std::span<const TypeId> types) {
  type_attributes_.resize(builder_.module().types.size(), kNone);
  entries_.clear();
  for (const TypeId type : types) {
    if (type_attributes_[type] == kNone) type_attributes_[type] = builder_.AddType(type);
    entries_.push_back({kNone, type_attributes_[type], {}});
  }
  return builder_.AddList(entries_);
}

AttributeId AttributeMaker::FunctionType(std::span<const TypeId> inputs,
                                         std::span<const TypeId> results) {
  return Record(Subkind::kFunctionType, {TypeList(inputs), TypeList(results)});
}

}  // namespace hlocheck::stablehlo
