#include "core/formats/hlo/proto/attributes.h"

#include <algorithm>
#include <array>

#include "core/formats/hlo/proto/attribute_sources.h"
#include "core/formats/hlo/proto/devices.h"
#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/proto/literals.h"
#include "core/formats/hlo/proto/records.h"
#include "core/formats/hlo/text/ops/assembly.h"
#include "core/ir/type_text.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

// A proto always has the type of a comparison, and text only if it is not this one.
std::string_view UsualComparisonType(const Module& module, const hlo::Draft& draft) {
  if (draft.operands.empty()) return {};
  const ElementId element = module.types[module.values[draft.operands[0]].type].element;
  if (element == kNone) return {};
  const uint16_t kind = module.elements[element].kind;
  if (kind == HLOCHECK_ELEMENT_FLOAT || kind == HLOCHECK_ELEMENT_COMPLEX) return "FLOAT";
  return kind == HLOCHECK_ELEMENT_SIGNED ? "SIGNED" : "UNSIGNED";
}

}  // namespace

AttributeDecoder::AttributeDecoder(Builder& builder, ShapeDecoder& shapes, const Message& module)
    : builder_(builder), shapes_(shapes), shardings_(builder.module().input.bytes()) {
  module.EachBytes(of_module::kPayloads,
                   [&](std::string_view bytes) { payloads_.push_back(bytes); });
}

void AttributeDecoder::Decode(const Message& op, hlo::Draft& draft) {
  AddArguments(op, draft);
  const hlo::AttributeRules& rules = hlo::RulesOfOpcode(draft.opcode);
  for (hlo::AttributeSet rows = rules.allowed - hlo::RulesOfOpcode(opcode::kTuple).allowed;
       !rows.empty();) {
    const hlo::AttributeRow row = rows.Pop();
    const AttributeSource* source = FindSource(draft.opcode, row);
    if (source == nullptr) continue;
    Message owner = op;
    size_t level = 0;
    for (; source->path[level + 1] != 0; ++level) owner = owner.Child(source->path[level]);
    const Field field = source->path[level];
    if (!owner.Has(field) && !rules.required.Has(row) && !CountsWhenAbsent(*source)) continue;
    const AttributeId value = DecodeValue(*source, owner, field, draft);
    if (value != kNone) draft.attributes.entries.push_back({hlo::kAttributes[row].key, value});
  }
  AddCommon(op, draft.attributes.entries);
}

// What text has between the parentheses of `parameter` and `constant`.
void AttributeDecoder::AddArguments(const Message& op, hlo::Draft& draft) {
  std::vector<Entry>& entries = draft.attributes.entries;
  if (draft.opcode == opcode::kParameter) {
    entries.push_back({key::kParameterNumber, builder_.AddInt(op.Int(of_op::kParameterNumber))});
  }
  if (draft.opcode != opcode::kConstant) return;
  const AttributeId literal =
      op.Has(of_op::kLiteral)
          ? AddLiteral(builder_, shapes_, op.Child(of_op::kLiteral))
          : builder_.Add({.kind = AttributeKind::kLiteral, .type = draft.shape.type, .text = {}});
  const Module& module = builder_.module();
  if (const TypeId type = module.attributes[literal].type; type != draft.shape.type) {
    Fail(builder_, ReaderRule::kLiteral, op,
         Format("the constant is {}, but its literal is {}",
                Excerpt(TypeText(module, draft.shape.type)), Excerpt(TypeText(module, type))));
  }
  entries.push_back({key::kLiteral, literal});
}

void AttributeDecoder::AddCommon(const Message& op, std::vector<Entry>& entries) {
  const auto add = [&](KeyId key, AttributeId value) {
    if (value != kNone) entries.push_back({key, value});
  };
  if (op.Has(of_op::kSharding))
    add(key::kSharding, DecodeKnownSharding(op.Bytes(of_op::kSharding)));
  if (const Message frontend = op.Child(of_op::kFrontendAttributes); frontend.Has(1)) {
    add(key::kFrontendAttributes, DecodeFrontendAttributes(builder_, frontend));
  }
  if (const Message replication = op.Child(of_op::kParameterReplication); replication.Has(1)) {
    add(key::kParameterReplication, builder_.AddIntList(replication.ReadInts(1, ints_)));
  }
  add(key::kOrigin, DecodeOrigin(builder_, op.Child(of_op::kOriginalValue)));
  add(key::kBackendConfig, DecodeBackendConfig(op));
}

template <class DecodeItem>
AttributeId AttributeDecoder::DecodeList(const Message& owner, Field field,
                                         DecodeItem decode_item) {
  std::vector<Entry> items;
  owner.Each(field, [&](const Message& item) { items.push_back({kNone, decode_item(item)}); });
  return builder_.AddList(items);
}

AttributeId AttributeDecoder::DecodeValue(const AttributeSource& source, const Message& owner,
                                          Field field, hlo::Draft& draft) {
  std::vector<Entry>& entries = draft.attributes.entries;
  // clang-format off
  switch (source.form) {
    case Form::kBool: return builder_.AddBool(owner.Int(field) != 0);
    case Form::kChannel: return owner.Int(field) > 0 ? builder_.AddInt(owner.Int(field)) : kNone;
    case Form::kDomain: return DecodeDomain(owner);
    case Form::kEnum: return DecodeEnumerator(source, owner, owner.Int(field));
    case Form::kEnums: return DecodeEnumerators(source, owner, field);
    case Form::kFloat: return builder_.AddFloat(owner.Real(field));
    case Form::kGroupCount: return owner.Int(field) > 1 ? builder_.AddInt(owner.Int(field)) : kNone;
    case Form::kInt: return builder_.AddInt(owner.Int(field));
    case Form::kInts: return builder_.AddIntList(owner.ReadInts(field, ints_));
    case Form::kLiteral: return AddLiteral(builder_, shapes_, owner.Child(field));
    case Form::kOneInt: return DecodeOneInt(source, owner, field);
    case Form::kPermuteSizes: return DecodePermuteSizes(owner.ReadInts(field, ints_), draft);
    case Form::kReplicaGroups: return DecodeReplicaGroups(builder_, owner);
    case Form::kResultAccuracy: return DecodeResultAccuracy(builder_, owner.Child(field));
    case Form::kShape: return shapes_.DecodeAttribute(owner.Bytes(field));
    case Form::kSparsity: return DecodeSparsity(builder_, owner.Child(field));
    case Form::kString: return AddString(owner.Bytes(field));
    case Form::kThread: return owner.Bytes(field) == "main" ? kNone : AddString(owner.Bytes(field));
    case Form::kTriState: return builder_.AddBool(owner.Int(field) == 1);
    case Form::kWord: return DecodeWord(source, owner, field);
    case Form::kComparisonType:
      if (owner.Bytes(field) == UsualComparisonType(builder_.module(), draft)) return kNone;
      return DecodeWord(source, owner, field);
    case Form::kAliases:
      return DecodeRows(builder_, owner, field,
                        {{1, key::kOutputIndex}, {2, key::kIndex}, {3, key::kOperandIndex}});
    case Form::kPairs:
      return DecodeList(owner, field, [&](const Message& pair) {
        return builder_.AddIntList(std::array{pair.Int(1), pair.Int(2)});
      });
    case Form::kShapes:
      if (owner.Int(of_op::kConstrainLayout) == 0) return kNone;
      return DecodeList(owner, field,
                        [&](const Message& shape) { return shapes_.DecodeAttribute(shape.bytes()); });
    case Form::kDimLabels: AddDimLabels(builder_, owner.Child(field), entries); break;
    case Form::kPadding:
      AddColumns(builder_, owner, field,
                 {{1, key::kPaddingLow}, {2, key::kPaddingHigh}, {3, key::kPaddingInterior}}, entries);
      break;
    case Form::kSlice:
      AddColumns(builder_, owner, field,
                 {{1, key::kSliceStarts}, {2, key::kSliceLimits}, {3, key::kSliceStrides}}, entries);
      break;
    case Form::kWindow:
      AddColumns(builder_, owner, field,
                 {{1, key::kWindowDimensions}, {2, key::kWindowStrides}, {3, key::kPaddingLow},
                  {4, key::kPaddingHigh}, {6, key::kBaseDilations}, {5, key::kWindowDilations},
                  {7, key::kWindowReversal}}, entries);
      break;
  }
  // clang-format on
  return kNone;
}

AttributeId AttributeDecoder::DecodeEnumerator(const AttributeSource& source, const Message& owner,
                                               int64_t number) {
  std::string_view rest = source.enumerators;
  for (int64_t skipped = 0; skipped != number && !rest.empty(); ++skipped) hlo::PopWord(rest);
  const std::string_view word = hlo::PopWord(rest);
  if (word == "-") return kNone;
  if (word.empty()) {
    FailOnUnknown(
        builder_, ReaderRule::kAttributeValue, owner,
        Format("`{}` has no value with the number {}", hlo::kAttributes[source.row].name, number));
  }
  if (!words_.contains(word)) words_.emplace(word, builder_.AddString(builder_.AddText(word)));
  return words_.at(word);
}

AttributeId AttributeDecoder::DecodeEnumerators(const AttributeSource& source, const Message& owner,
                                                Field field) {
  const Ints& numbers = owner.ReadInts(field, ints_);
  if (std::ranges::count(numbers, 0) == std::ssize(numbers)) return kNone;
  std::vector<Entry> items;
  items.reserve(numbers.size());
  for (const int64_t number : numbers)
    items.push_back({kNone, DecodeEnumerator(source, owner, number)});
  return builder_.AddList(items);
}

AttributeId AttributeDecoder::DecodeWord(const AttributeSource& source, const Message& owner,
                                         Field field) {
  const hlo::AttributeInfo& info = hlo::kAttributes[source.row];
  const std::string_view word = owner.Bytes(field);
  for (std::string_view rest = info.enumerators; !rest.empty();) {
    if (hlo::PopWord(rest) == word) return AddString(word);
  }
  if (word.empty()) {
    Fail(builder_, ReaderRule::kMissingAttribute, owner, Format("the op needs `{}`", info.name));
  }
  FailOnUnknown(builder_, ReaderRule::kAttributeValue, owner,
                Format("`{}` cannot be {}", info.name, Excerpt(word)));
}

AttributeId AttributeDecoder::DecodeOneInt(const AttributeSource& source, const Message& owner,
                                           Field field) {
  const hlo::AttributeInfo& info = hlo::kAttributes[source.row];
  const Ints& numbers = owner.ReadInts(field, ints_);
  if (numbers.size() != 1) {
    Fail(builder_, ReaderRule::kAttributeValue, owner,
         Format("`{}` must name one dimension, but has {}", info.name, numbers.size()));
  }
  return info.key == key::kDimensions ? builder_.AddIntList(numbers) : builder_.AddInt(numbers[0]);
}

// What a proto calls the entry, text calls the exit.
AttributeId AttributeDecoder::DecodeDomain(const Message& op) {
  const Entry entries[] = {{key::kKind, builder_.AddString(builder_.AddText("sharding"))},
                           {key::kEntry, DecodeKnownSharding(op.Bytes(of_op::kDomainExit))},
                           {key::kExit, DecodeKnownSharding(op.Bytes(of_op::kDomainEntry))}};
  return builder_.AddDictionary(entries);
}

// The proto has one flat list. Each array of the input has equally many slices, of its own rank.
AttributeId AttributeDecoder::DecodePermuteSizes(const Ints& sizes, hlo::Draft& draft) {
  hlo::CheckInPlacePermute(builder_, draft);
  if ((draft.flags & HLOCHECK_OP_MALFORMED) != 0) return kNone;
  const Module& module = builder_.module();
  const TypeId& input = module.values[draft.operands[0]].type;
  const std::span<const TypeId> arrays = module.types[input].kind == HLOCHECK_TYPE_TUPLE
                                             ? module.Ids(module.types[input].members)
                                             : std::span(&input, 1);
  size_t ranks = 0;
  for (const TypeId array : arrays) ranks += module.types[array].dims.count;
  std::vector<Entry> slices;
  std::span<const int64_t> rest = sizes;
  for (const TypeId array : arrays) {
    const size_t rank = module.types[array].dims.count;
    for (size_t i = 0; rank != 0 && i < sizes.size() / ranks; ++i, rest = rest.subspan(rank)) {
      slices.push_back({kNone, builder_.AddIntList(rest.first(rank))});
    }
  }
  if (!rest.empty()) slices.push_back({kNone, builder_.AddIntList(rest)});
  return builder_.AddList(slices);
}

AttributeId AttributeDecoder::DecodeBackendConfig(const Message& op) {
  enum : Field { kValue = 1, kIndex = 2 };
  const Message payload = op.Child(of_op::kBackendConfigPayload);
  std::string_view config =
      payload.Has(kValue) ? payload.Bytes(kValue) : op.Bytes(of_op::kBackendConfig);
  if (payload.Has(kIndex)) {
    const int64_t index = payload.Int(kIndex);
    if (static_cast<uint64_t>(index) >= payloads_.size()) {
      Fail(
          builder_, ReaderRule::kAttributeValue, op,
          Format("`backend_config` is payload {}, but the module has {}", index, payloads_.size()));
    }
    config = payloads_[index];
  }
  return config.empty() ? kNone : AddString(config);
}

AttributeId AttributeDecoder::DecodeKnownSharding(std::string_view bytes) {
  const Span span = SpanOf(builder_.module(), bytes);
  if (const AttributeId* known = shardings_.Find(span)) return *known;
  const AttributeId sharding = DecodeSharding(builder_, Message(bytes));
  shardings_.Add(span, sharding);
  return sharding;
}

AttributeId AttributeDecoder::AddString(std::string_view bytes) {
  return builder_.AddString(SpanOf(builder_.module(), bytes));
}

}  // namespace hlocheck::proto
