#include "core/formats/mlir/vhlo_attributes.h"

#include <algorithm>
#include <optional>

#include "core/formats/mlir/literals.h"
#include "core/ir/type_text.h"

namespace hlocheck::stablehlo {
namespace {

// The attributes that stand for the fields of a compound one, in the order of its record.
std::string_view FieldsOf(Subkind subkind, bool is_optional) {
  switch (subkind) {
    case Subkind::kChannelHandle:
      return is_optional ? "channel_id" : "channel_id channel_type";
    case Subkind::kDot:
      return "lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions "
             "rhs_contracting_dimensions";
    case Subkind::kConv:
    case Subkind::kDotAlgorithm:
    case Subkind::kGather:
    case Subkind::kScatter:
      return InfoOf(subkind).words;
    default:
      return {};
  }
}

// What every element of an optional tensor is by default.
std::optional<int64_t> DefaultElementOf(std::string_view name) {
  if (name == "padding" || name == "window_reversal") return 0;
  if (name == "window_strides" || name.find("_dilation") != std::string_view::npos) return 1;
  return {};
}

class Upgrader {
 public:
  Upgrader(Builder& builder, AttributeMaker& maker, std::vector<Entry>& entries)
      : builder_(builder), module_(builder.module()), maker_(maker), entries_(entries) {}

  void Upgrade(std::string_view word) {
    const AttributeInfo& info = AttributeOf(word);
    const bool is_optional = word.ends_with('?');
    if (const std::string_view fields = FieldsOf(info.subkind, is_optional); !fields.empty()) {
      return Gather(info, fields, is_optional);
    }
    const auto entry = Find(info.name());
    if (entry == entries_.end() || entry->value == kNone) return;
    if (is_optional && IsDefault(info, entry->value)) {
      entries_.erase(entry);
    } else {
      entry->value = Converted(info.subkind, entry->value);
    }
  }

  // An op with no operands has an empty list too, so only two empty lists mean that there are none.
  void DropEmptyLayouts() {
    const auto is_empty_layouts = [&](const Entry& entry) {
      return module_.KeyName(entry.key).ends_with("_layouts") && entry.value != kNone &&
             IsEmpty(entry.value);
    };
    if (std::ranges::count_if(entries_, is_empty_layouts) == 2)
      std::erase_if(entries_, is_empty_layouts);
  }

 private:
  std::vector<Entry>::iterator Find(std::string_view name) {
    return std::ranges::find(entries_, maker_.Key(name), &Entry::key);
  }

  bool IsEmpty(AttributeId id) const {
    const Attribute& value = module_.attributes[id];
    switch (value.kind) {
      case AttributeKind::kBool:
        return value.integer == 0;
      case AttributeKind::kString:
        return value.text.empty();
      case AttributeKind::kList:
      case AttributeKind::kDictionary:
        return value.items.count == 0;
      case AttributeKind::kLiteral:
        return module_.types[value.type].element_count == 0;
      default:
        return false;
    }
  }

  bool IsWord(const Entry& entry, std::string_view word) const {
    const Attribute& value = module_.attributes[entry.value];
    return value.kind == AttributeKind::kString && module_.Text(value.text) == word;
  }

  bool IsDefault(const AttributeInfo& info, AttributeId id) const {
    const Attribute& value = module_.attributes[id];
    if (info.name().ends_with("_layouts")) return false;
    if (IsEmpty(id)) return true;
    if (info.name() == "api_version") return IsWord({kNone, id}, "API_VERSION_ORIGINAL");
    if (info.name() == "version") return value.kind == AttributeKind::kInt && value.integer == 0;
    if (info.subkind == Subkind::kPrecision && value.kind == AttributeKind::kList) {
      return std::ranges::all_of(module_.Entries(value.items),
                                 [&](const Entry& item) { return IsWord(item, "default"); });
    }
    if (maker_.SubkindOf(id) == Subkind::kResultAccuracy) {
      return std::ranges::all_of(module_.Entries(value.items), [&](const Entry& field) {
        const Attribute& number = module_.attributes[field.value];
        return IsWord(field, "DEFAULT") ||
               (number.kind == AttributeKind::kInt && number.integer == 0) ||
               (number.kind == AttributeKind::kFloat && number.real == 0);
      });
    }
    const std::optional<int64_t> usual = DefaultElementOf(info.name());
    if (!usual || !MayBeTable(module_, id)) return false;
    const std::optional<std::vector<int64_t>> elements = ElementsOf(module_, id);
    return elements && std::ranges::count(*elements, *usual) == std::ssize(*elements);
  }

  AttributeId AsSymbol(AttributeId id) {
    if (maker_.SubkindOf(id) != Subkind::kString) return id;
    return builder_.AddString(module_.attributes[id].text, AttributeKind::kSymbol);
  }

  AttributeId Converted(Subkind wanted, AttributeId id) {
    const Subkind subkind = maker_.SubkindOf(id);
    if (wanted == Subkind::kI64Array || wanted == Subkind::kBoolArray)
      return AsArray(module_, maker_, id);
    if (wanted == Subkind::kUnit && subkind == Subkind::kBool) return maker_.Unit();
    if (wanted != Subkind::kSymbol) return id;
    if (subkind != Subkind::kList) return AsSymbol(id);
    const std::span<const Entry> names = module_.Entries(module_.attributes[id].items);
    std::vector<Entry> symbols(names.begin(), names.end());
    for (Entry& symbol : symbols) symbol.value = AsSymbol(symbol.value);
    return maker_.List(symbols, {});
  }

  // A field's name tells its kind.
  AttributeId AsField(std::string_view name, AttributeId id) {
    const Attribute value = module_.attributes[id];
    if (name.ends_with("_dims") || name.ends_with("_dimensions") || name.ends_with("_map")) {
      const AttributeId array = AsArray(module_, maker_, id);
      return maker_.SubkindOf(array) == Subkind::kI64Array ? array : kNone;
    }
    if (name.ends_with("_type") && name != "channel_type") {
      return value.kind == AttributeKind::kType ? NameOfType(builder_, value.type) : kNone;
    }
    return value.kind == (name.starts_with("allow_") ? AttributeKind::kBool : AttributeKind::kInt)
               ? id
               : kNone;
  }

  // No channel is written as channel 0, and no algorithm as types `none`.
  bool StandsForAbsence(AttributeId first_field) const {
    const Attribute& value = module_.attributes[first_field];
    return value.kind == AttributeKind::kType
               ? TypeText(module_, value.type, kNone, 1) == "none"
               : value.kind == AttributeKind::kInt && value.integer == 0;
  }

  void Gather(const AttributeInfo& info, std::string_view names, bool is_optional) {
    std::vector<AttributeId> fields;
    Span span;
    bool is_absent = false;
    bool is_sound = true;
    while (!names.empty()) {
      const std::string_view name = TakeWord(names);
      const auto entry = Find(name);
      if (entry == entries_.end()) {
        // The first versions of gather and scatter have no batching dimensions.
        is_absent |= !name.ends_with("_batching_dims");
        fields.push_back(builder_.AddIntList({}));
        continue;
      }
      const AttributeId value = entry->value;
      if (span.empty()) span = entry->span;
      entries_.erase(entry);
      is_absent |= is_optional && fields.empty() && value != kNone && StandsForAbsence(value);
      fields.push_back(value == kNone ? kNone : AsField(name, value));
      is_sound &= fields.back() != kNone;
    }
    if (is_absent) return;
    if (info.subkind == Subkind::kChannelHandle && is_optional)
      fields.push_back(builder_.AddInt(0));
    entries_.push_back({maker_.Key(info.name()),
                        is_sound ? maker_.Record(info.subkind, fields) : maker_.Unit(), span});
  }

  Builder& builder_;
  const Module& module_;
  AttributeMaker& maker_;
  std::vector<Entry>& entries_;
};

}  // namespace

void AddVhloNames(std::string_view word, std::vector<std::string_view>& names) {
  const AttributeInfo& info = AttributeOf(word);
  std::string_view fields = FieldsOf(info.subkind, word.ends_with('?'));
  if (fields.empty()) names.push_back(info.name());
  while (!fields.empty()) names.push_back(TakeWord(fields));
}

void UpgradeAttributes(Builder& builder, AttributeMaker& maker, const OpInfo& op,
                       std::vector<Entry>& entries) {
  Upgrader upgrader(builder, maker, entries);
  for (std::string_view words = op.attributes; !words.empty();) upgrader.Upgrade(TakeWord(words));
  if (op.opcode == opcode::kCustomCall) upgrader.DropEmptyLayouts();
  if (op.opcode == opcode::kStablehloDynamicConv) {
    // Its first version has one, which the operand overrides.
    std::erase_if(entries, [&](const Entry& entry) { return entry.key == maker.Key("padding"); });
  }
}

AttributeId AsArray(const Module& module, AttributeMaker& maker, AttributeId id) {
  const std::optional<std::vector<int64_t>> elements = ElementsOf(module, id);
  return elements ? maker.IntArray(*elements, module.types[module.attributes[id].type].element)
                  : id;
}

AttributeId NameOfType(Builder& builder, TypeId type) {
  return builder.AddString(builder.AddText(TypeText(builder.module(), type, kNone, 1)));
}

}  // namespace hlocheck::stablehlo
