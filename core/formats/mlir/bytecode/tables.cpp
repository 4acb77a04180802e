#include "core/formats/mlir/bytecode/tables.h"

#include <algorithm>

#include "core/formats/mlir/bytecode/dialects.h"
#include "core/ir/limits.h"
#include "core/ir/refusal.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {
namespace {

// Leaves the makers room to report an attribute or a tuple that is too deep, and to go on.
constexpr uint32_t kMostEntriesOpen = kMaxAttributeDepth + kMaxTupleDepth + 8;

AttributeId DecodeAttribute(EntryReader& in, MlirDialect dialect) {
  switch (dialect) {
    case MlirDialect::kBuiltin:
      return DecodeBuiltinAttribute(in);
    case MlirDialect::kChlo:
      return DecodeChloAttribute(in);
    case MlirDialect::kSdy:
      return DecodeSdyAttribute(in);
    case MlirDialect::kStablehlo:
      return DecodeStablehloAttribute(in);
    case MlirDialect::kVhlo:
      return DecodeVhloAttribute(in);
    default:
      return in.OpaqueAttribute();
  }
}

TypeId DecodeType(EntryReader& in, MlirDialect dialect) {
  switch (dialect) {
    case MlirDialect::kBuiltin:
      return DecodeBuiltinType(in);
    case MlirDialect::kQuant:
      return DecodeQuantType(in);
    case MlirDialect::kStablehlo:
      return DecodeStablehloType(in);
    case MlirDialect::kVhlo:
      return DecodeVhloType(in);
    default:
      return in.OpaqueType();
  }
}

}  // namespace

Tables::Tables(const Container& file, Builder& builder, stablehlo::Assembler& assembler)
    : file(file),
      builder(builder),
      assembler(assembler),
      parser_(builder, assembler),
      terms_(parser_),
      attributes_(file.attributes.size(), kUnread),
      types_(file.types.size(), kUnread),
      // Real ops repeat long lists of devices, so they get ten times the room that gzip does.
      most_kept_(
          std::clamp(10 * kMaxExpansion * file.input.size(), kFreelyExpandedBytes, kMaxInputBytes)),
      most_walked_(std::max(most_kept_, kMaxExpansion * file.input.size())) {}

void Tables::RefuseExpansion(uint64_t limit) const {
  throw Refusal{Format("the bytecode's shared attributes expand to more than the limit of {} MiB",
                       (limit + 1) >> 20U),
                {},
                ReaderRule::kInputSize};
}

void Tables::CheckExpansion() {
  const Module& module = builder.module();
  const uint64_t kept = module.ints.size() * sizeof(int64_t) +
                        module.entries.size() * sizeof(Entry) + module.made_up_text.size();
  if (kept > most_kept_) RefuseExpansion(most_kept_);
  // A message may quote a long type or name.
  while (charged_findings_ < module.findings.size()) {
    Charge(module.findings[charged_findings_++].message.size());
  }
}

// What a walk of the attribute visits, in bytes. Strings and constants, which real ops share by the
// megabyte, are never walked.
uint32_t Tables::WeightOf(AttributeId id) {
  if (id == kNone) return kItemBytes;
  if (id < weights_.size() && weights_[id] != 0) return weights_[id];
  const Module& module = builder.module();
  const hlocheck::Attribute& attribute = module.attributes[id];
  uint64_t weight = kItemBytes;
  if (attribute.kind == AttributeKind::kSymbol) {
    weight += attribute.text.size();
  } else if (attribute.kind == AttributeKind::kLiteral && stablehlo::MayBeTable(module, id)) {
    // One element can stand for any number, but is not expanded to more.
    weight += kItemBytes * std::min<uint64_t>(module.types[attribute.type].element_count,
                                              std::max(attribute.text.size(), 2 * kMaxRank));
  } else if (attribute.kind == AttributeKind::kList ||
             attribute.kind == AttributeKind::kDictionary) {
    weight += WeightOf(module.Entries(attribute.items));
  }
  if (id >= weights_.size()) weights_.resize(2 * size_t{id} + 1);
  return weights_[id] = static_cast<uint32_t>(std::min<uint64_t>(weight, UINT32_MAX));
}

uint64_t Tables::WeightOf(std::span<const Entry> entries) {
  uint64_t weight = 0;
  for (const Entry& entry : entries) {
    weight += WeightOf(entry.value);
    if (entry.key != kNone && entry.key >= key::kCount) {
      weight += builder.module().KeyName(entry.key).size();
    }
  }
  return weight;
}

void Tables::ChargeAttributes(const stablehlo::OpInfo* op, std::span<const Entry> entries) {
  if (op == nullptr || op->opcode == opcode::kConstant) return ChargeItems(entries.size());
  Charge(WeightOf(entries));
}

template <class Decode>
Id Tables::Memoized(Id& slot, Id unsound, const Container::Encoded& entry, Decode decode) {
  if (slot == kBeingRead) file.At(entry.bytes).Fail("an attribute or a type holds itself");
  if (slot != kUnread) return slot;
  if (depth_ == kMostEntriesOpen) {
    throw Refusal{Format("attributes and types are nested more than {} deep", kMaxAttributeDepth),
                  {},
                  ReaderRule::kAttributeDepth};
  }
  slot = kBeingRead;
  ++depth_;
  try {
    EntryReader in(*this, entry);
    slot = decode(in);
  } catch (const Unsound&) {
    slot = unsound;
  }
  --depth_;
  CheckExpansion();
  return slot;
}

// The text ends in a zero.
template <class Read>
Id Tables::FromText(const Cursor& entry, Read read) {
  try {
    parser_.Seek(entry.offset());
    const Id id = read();
    if (parser_.offset() + 1 == entry.offset() + entry.left()) return id;
  } catch (const stablehlo::Abandoned&) {
    entry.Fail(builder.module().findings.empty() ? "text is not valid"
                                                 : builder.module().findings.back().message);
  }
  entry.Fail("the text of an attribute or a type does not fill its entry");
}

KeyId Tables::Key(AttributeId name) {
  const Span text = builder.module().attributes[name].text;
  Charge(text.size());
  const auto [found, is_new] = keys_.try_emplace(name);
  if (is_new) found.value() = builder.InternKey(text);
  return found->second;
}

AttributeId Tables::ReadAttribute(uint32_t index) {
  const Container::Encoded& entry = file.attributes[index];
  return Memoized(attributes_[index], kNone, entry, [&](EntryReader& in) {
    return entry.is_text ? FromText(in, [&] { return terms_.ReadAttribute(); })
                         : DecodeAttribute(in, file.DialectOf(entry));
  });
}

TypeId Tables::ReadType(uint32_t index) {
  const Container::Encoded& entry = file.types[index];
  return Memoized(types_[index], kUnknownType, entry, [&](EntryReader& in) {
    return entry.is_text ? FromText(in, [&] { return terms_.ReadType(); })
                         : DecodeType(in, file.DialectOf(entry));
  });
}

}  // namespace hlocheck::bytecode
