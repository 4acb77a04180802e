#include "core/formats/mlir/edits/attribute_text.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/formats/mlir/attribute_maker.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/attribute_values.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/speller.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

using stablehlo::AttributeInfo;
using stablehlo::Subkind;
using stablehlo::TakeWord;
using stablehlo::Translation;

// The fields of records that MLIR does not call by their keys.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kRenamedMlirFields = {{
    {"channel_id", "handle"},
    {"channel_type", "type"},
    {"lhs_batch_dims", "lhs_batching_dimensions"},
    {"lhs_contracting_dims", "lhs_contracting_dimensions"},
    {"lhs_ragged_dims", "lhs_ragged_dimensions"},
    {"rhs_batch_dims", "rhs_batching_dimensions"},
    {"rhs_contracting_dims", "rhs_contracting_dimensions"},
    {"rhs_group_dims", "rhs_group_dimensions"},
}};

std::string_view MlirFieldName(std::string_view key) {
  for (const auto& [own, written] : kRenamedMlirFields) {
    if (own == key) return written;
  }
  return key;
}

// `#stablehlo.dot` or `#stablehlo<fft_type ...>`: what the subkind's description quotes.
std::string MlirSubkindSyntax(Subkind subkind) {
  const std::string_view name = stablehlo::InfoOf(subkind).name;
  const size_t begin = name.find('`') + 1;
  return std::string(name.substr(begin, name.find('`', begin) - begin));
}

// The keys that an attribute has in the IR, with spaces between them.
std::string_view KeysOfMlirAttribute(const AttributeInfo& info) {
  if (info.translation == Translation::kSpread) return stablehlo::InfoOf(info.subkind).words;
  return info.translation == Translation::kPadding ? "padding_low padding_high" : info.key();
}

std::string MlirList(std::span<const int64_t> ints) { return Format("[{}]", JoinInts(ints, ", ")); }

class MlirAttributeWriter : EditedAttributes {
 public:
  MlirAttributeWriter(const Module& module, const NewAttributes& attributes, Range old,
                      const NewType& type)
      : EditedAttributes(module, attributes, old),
        module_(module),
        attributes_(attributes),
        type_(type) {}

  std::vector<MlirAttribute> Write(const stablehlo::OpInfo* op) {
    std::vector<MlirAttribute> texts;
    std::set<std::string_view> inherent_keys;
    for (std::string_view words = op != nullptr ? op->attributes : ""; !words.empty();) {
      const AttributeInfo& info = stablehlo::AttributeOf(TakeWord(words));
      MlirAttribute text{std::string(info.name()), true};
      bool is_set = false;
      bool is_removed = true;
      for (std::string_view keys = KeysOfMlirAttribute(info); !keys.empty();) {
        const std::string_view key = TakeWord(keys);
        inherent_keys.insert(key);
        is_set |= attributes_.contains(key);
        is_removed &= Present(key).kind == HLOCHECK_ATTRIBUTE_ABSENT;
        if (const Entry* entry = OldEntry(key)) text.old = entry->span;
      }
      if (!is_set) continue;
      if (!is_removed) WriteInherent(info, text);
      if (op->opcode == opcode::kSlice) text.custom = SliceRanges();
      if (op->opcode == opcode::kReducePrecision) text.custom = FloatFormat();
      texts.push_back(std::move(text));
    }
    for (const auto& [key, attribute] : attributes_) {
      if (inherent_keys.contains(key)) continue;
      const bool is_frontend = FindKey(key) == key::kFrontendAttributes;
      if (op != nullptr && FindKey(key) != kNone && !is_frontend) {
        throw Unspellable{Format("`{}` on a `{}`", key, op->name)};
      }
      MlirAttribute& text =
          texts.emplace_back(MlirAttribute{Format("{}{}", is_frontend ? "mhlo." : "", key)});
      if (attribute->kind == HLOCHECK_ATTRIBUTE_ABSENT) continue;
      text.item = Format("{} = {}", MlirKey(text.name),
                         PlainValue(is_frontend ? WithStringItems(*attribute) : *attribute));
    }
    return texts;
  }

 private:
  std::string Literal(const NewAttribute& literal) const {
    const ArrayShape shape = ShapeOfLiteral(module_, type_);
    const bool is_splat = literal.ints.size() + literal.reals.size() == 1;
    std::string elements;
    if (!shape.is_empty()) {
      elements = is_splat ? ElementOfLiteral(module_, literal, shape.element, 0)
                          : NestedElements(module_, literal, shape);
    }
    return Format("dense<{}> : {}", elements, NewTypeText(module_, type_));
  }

  std::string PlainValue(const NewAttribute& value) const {
    return value.kind == HLOCHECK_ATTRIBUTE_LITERAL ? Literal(value) : MlirValueText(value);
  }

  void WriteInherent(const AttributeInfo& info, MlirAttribute& text) const {
    if (info.subkind == Subkind::kUnit) {
      if (std::ranges::count(Present(info.key()).ints, 0) == 0) text.item = text.name;
      return;
    }
    std::string value;
    if (info.translation == Translation::kSpread) {
      value = Record(info.subkind);
      if (info.subkind == Subkind::kDot) text.custom = DotDimensions();
    } else if (info.translation == Translation::kPadding) {
      value = Padding(text.custom);
    } else {
      value = SingleValue(info, Present(info.key()), text.custom);
    }
    text.item = Format("{} = {}", text.name, value);
  }

  std::string SingleValue(const AttributeInfo& info, const NewAttribute& value,
                          ItemText& custom) const {
    const auto is = [&](Subkind subkind, uint32_t kind) {
      return info.subkind == subkind && value.kind == kind;
    };
    const bool is_listed = info.translation == Translation::kAsList && value.ints.size() == 1;
    const uint32_t number = is_listed ? HLOCHECK_ATTRIBUTE_INTS : HLOCHECK_ATTRIBUTE_INT;
    if (is(Subkind::kI32, number) || is(Subkind::kI64, number)) {
      custom = std::to_string(value.ints.front());
      return Format("{} : {}", *custom, info.subkind == Subkind::kI32 ? "i32" : "i64");
    }
    if (is(Subkind::kF32, HLOCHECK_ATTRIBUTE_FLOAT)) {
      return Format("{} : f32", ElementOfLiteral(module_, value, element::kF32, 0));
    }
    if (is(Subkind::kBoolArray, HLOCHECK_ATTRIBUTE_INTS)) {
      std::string flags;
      for (const int64_t flag : value.ints) {
        flags += Format("{}{}", flags.empty() ? "" : ", ", flag != 0);
      }
      custom = Format("[{}]", flags);
      return MlirArray("i1", flags);
    }
    if (value.kind == HLOCHECK_ATTRIBUTE_DICTIONARY &&
        (info.subkind == Subkind::kDictionary || info.translation == Translation::kOrDictionary)) {
      return PlainValue(value);
    }
    if (is(Subkind::kI64Array, HLOCHECK_ATTRIBUTE_INTS)) {
      custom = MlirList(value.ints);
    } else if (is(Subkind::kString, HLOCHECK_ATTRIBUTE_STRING)) {
      custom = info.name() == "call_target_name" ? "@" + MlirKey(value.string) : PlainValue(value);
    } else if (is(Subkind::kBool, HLOCHECK_ATTRIBUTE_BOOL) ||
               (info.id == "value" && value.kind == HLOCHECK_ATTRIBUTE_LITERAL)) {
      custom = PlainValue(value);
    } else {
      return Enumerator(info, value, custom);
    }
    return PlainValue(value);
  }

  static std::string Enumerator(const AttributeInfo& info, const NewAttribute& value,
                                ItemText& custom) {
    std::string syntax = MlirSubkindSyntax(info.subkind);
    const size_t hole = syntax.find("...");
    const bool is_numbered = info.translation == Translation::kNumbered;
    std::string_view words = stablehlo::InfoOf(info.subkind).words;
    for (int number = 0; !words.empty() && (is_numbered || hole != std::string::npos); ++number) {
      const std::string_view word = TakeWord(words);
      if (word.substr(word.find('>') + 1) != value.string) continue;
      custom = word.substr(0, word.find('>'));
      return is_numbered ? Format("{} : i32", number) : syntax.replace(hole, 3, *custom);
    }
    throw Unspellable{Format("that value of `{}`", value.key)};
  }

  std::string Record(Subkind subkind) const {
    std::string fields;
    for (std::string_view keys = stablehlo::InfoOf(subkind).words; !keys.empty();) {
      const NewAttribute field = Present(TakeWord(keys));
      if (field.ints.empty() && subkind != Subkind::kConv) continue;
      fields += Format("{}{} = {}", fields.empty() ? "" : ", ", MlirFieldName(field.key),
                       field.kind == HLOCHECK_ATTRIBUTE_INT ? std::to_string(field.ints.front())
                                                            : MlirList(field.ints));
    }
    return Format("{}<{}{}>", MlirSubkindSyntax(subkind), subkind == Subkind::kConv ? "raw " : "",
                  fields);
  }

  std::string DotDimensions() const {
    const auto pair = [&](std::string_view role) {
      return Format("{} x {}", MlirList(Present(Format("lhs_{}_dims", role)).ints),
                    MlirList(Present(Format("rhs_{}_dims", role)).ints));
    };
    const std::string batch = pair("batch");
    return Format("{}contracting_dims = {}",
                  batch == "[] x []" ? "" : Format("batching_dims = {}, ", batch),
                  pair("contracting"));
  }

  std::string Padding(ItemText& custom) const {
    const std::vector<int64_t> low = Present("padding_low").ints;
    const std::vector<int64_t> high = Present("padding_high").ints;
    if (low.size() != high.size()) throw Unspellable{"`padding` from lists of different lengths"};
    std::string rows;
    for (size_t i = 0; i < low.size(); ++i) {
      rows += Format("{}[{}, {}]", i == 0 ? "" : ", ", low[i], high[i]);
    }
    custom = Format("[{}]", rows);
    return Format("dense<{}> : tensor<{}x2xi64>", rows.empty() ? "" : *custom, low.size());
  }

  std::string FloatFormat() const {
    return Format("e{}m{}", JoinInts(Present("exponent_bits").ints, ""),
                  JoinInts(Present("mantissa_bits").ints, ""));
  }

  std::string SliceRanges() const {
    std::string ranges;
    for (const auto& [start, limit, stride] :
         ByDimension("slice", {key::kSliceStarts, key::kSliceLimits, key::kSliceStrides}, 1)) {
      ranges += Format("{}{}:{}", ranges.empty() ? "" : ", ", start, limit);
      if (stride != 1) ranges += Format(":{}", stride);
    }
    return Format("[{}]", ranges);
  }

  const Module& module_;
  const NewAttributes& attributes_;
  const NewType& type_;
};

}  // namespace

std::vector<MlirAttribute> MlirAttributeTexts(const Module& module, const stablehlo::OpInfo* op,
                                              const NewAttributes& attributes, Range old,
                                              const NewType& type) {
  return MlirAttributeWriter(module, attributes, old, type).Write(op);
}

}  // namespace hlocheck
