#include "core/formats/mlir/bytecode/op_reader.h"

#include <utility>

#include "core/formats/mlir/bytecode/op_layout.h"
#include "core/formats/mlir/bytecode/properties.h"
#include "core/formats/mlir/vhlo_attributes.h"
#include "core/ir/limits.h"
#include "core/ir/refusal.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {
namespace {

bool IsNamed(const stablehlo::OpInfo* op, std::string_view name) {
  return op != nullptr && op->name == name;
}

}  // namespace

OpReader::OpReader(Tables& tables)
    : tables_(tables),
      file_(tables.file),
      builder_(tables.builder),
      module_(builder_.module()),
      assembler_(tables.assembler),
      repeats_(tables),
      function_return_(KindNamed("func.return", true)),
      name_key_(assembler_.attributes().Key("sym_name")),
      visibility_key_(assembler_.attributes().Key("sym_visibility")),
      drafts_(kMaxRegionDepth + 1) {
  for (const auto& [index, whole_name, was_registered] : file_.op_names) {
    const Container::NamedDialect& dialect = file_.dialects[index];
    const std::string_view name = whole_name.substr(0, kLongestName);
    const bool is_vhlo = dialect.known_as == MlirDialect::kVhlo;
    const std::string whole = Format("{}.{}", dialect.name.substr(0, kLongestName), name);
    // A versioned op goes by the name that it has once it is deserialized.
    const stablehlo::OpInfo* namesake = is_vhlo ? stablehlo::FindOp(whole) : nullptr;
    kinds_.push_back(KindNamed(namesake != nullptr ? namesake->name : whole, is_vhlo));
    kinds_.back().was_registered = was_registered;
  }
}

OpReader::OpKind OpReader::KindNamed(std::string_view name, bool is_vhlo) {
  const stablehlo::OpInfo* info = stablehlo::FindOp(name);
  const bool is_unknown = info == nullptr && stablehlo::IsOfKnownDialect(name);
  // MHLO encodes attributes and tokens in a way of its own, so only ops that have neither are read.
  if (info != nullptr && name.starts_with("mhlo.") &&
      (!info->attributes.empty() ||
       (Opcodes()[info->opcode].traits & HLOCHECK_TRAIT_ELEMENTWISE) == 0)) {
    info = nullptr;
  }
  return {info, builder_.AddText(name), is_vhlo, is_unknown,
          file_.has_vhlo && name == "builtin.unrealized_conversion_cast"};
}

// The section is a block with no region around it, and so with no values.
void OpReader::ReadAll() {
  Cursor in = file_.At(file_.ops);
  Region top{};
  const auto [count, has_arguments] = in.VarintAndFlag();
  if (has_arguments) in.Fail("the outermost block has arguments");
  for (uint32_t left = in.AsCount(count); left > 0; --left) ReadOp(in, top);
  if (!in.AtEnd()) in.Fail("there are bytes after the last op");
}

void OpReader::ReadRegions(Cursor& in, const Region& region, const stablehlo::OpInfo* owner) {
  const auto [count, is_isolated] = in.VarintAndFlag();
  if (count == 0) return;
  if (region.depth == kMaxRegionDepth) {
    throw Refusal{Format("ops are nested deeper than the limit of {}", kMaxRegionDepth),
                  {},
                  ReaderRule::kRegionDepth};
  }
  const bool has_section = is_isolated && file_.version >= kRegionSections;
  Cursor section = has_section ? file_.At(ReadSection(in).data) : in;
  for (uint32_t left = section.AsCount(count); left > 0; --left) {
    ReadRegion(section, region, owner, is_isolated);
  }
  if (!has_section) {
    in = section;
  } else if (!section.AtEnd()) {
    section.Fail("there are bytes after an op's last region");
  }
}

void OpReader::ReadRegion(Cursor& in, const Region& outer, const stablehlo::OpInfo* owner,
                          bool is_isolated) {
  const uint32_t begin = in.offset();
  const size_t first = values_.size();
  const uint32_t block_count = in.Count();
  const size_t end = first + (block_count == 0 ? 0 : in.Count());
  if (end > file_.ops.size()) in.Fail("regions claim more values than the file has bytes");
  values_.resize(end, kNone);
  assembler_.BeginRegion();
  Region region{owner,
                is_isolated ? first : outer.first_visible,
                first,
                end,
                block_count,
                outer.depth + 1,
                assembler_.current_module(),
                IsNamed(owner, "func.func")};
  for (uint32_t i = 0; i < block_count; ++i) ReadBlock(in, region);
  // A region that lied about its values could make many others pay for the room.
  if (region.next_value != end) in.Fail("a region defines fewer values than it claims");
  assembler_.EndRegion({begin, in.offset()});
  values_.resize(first);
}

void OpReader::ReadBlock(Cursor& in, Region& region) {
  const auto [op_count, has_arguments] = in.VarintAndFlag();
  arguments_.clear();
  if (has_arguments) ReadArguments(in);
  Define(in, region, assembler_.BeginBlock(arguments_));
  for (uint32_t left = in.AsCount(op_count); left > 0; --left) {
    size_t next_value = region.next_value - region.first_visible;
    left -= repeats_.Read(in, ContextOf(region), left, next_value);
    region.next_value = region.first_visible + next_value;
    if (left == 0) break;
    ReadOp(in, region);
  }
}

void OpReader::ReadArguments(Cursor& in) {
  for (uint32_t left = in.Count(); left > 0; --left) {
    const auto [type, has_location] = file_.version >= kOptionalArgumentLocations
                                          ? in.VarintAndFlag()
                                          : Flagged{in.Varint(), true};
    arguments_.push_back(
        {.type = tables_.Type(in.AsIndex(type, file_.types.size(), "type")),
         .location = has_location ? in.Index(file_.attributes.size(), "location") : kNone});
  }
  if (file_.version >= kUseListOrders && in.Byte() != 0) SkipUseListOrders(in, arguments_.size());
}

void OpReader::Define(Cursor& in, Region& region, Range values) {
  if (values.count > region.end_of_values - region.next_value) {
    in.Fail("a region defines more values than it claims");
  }
  for (uint32_t i = 0; i < values.count; ++i) values_[region.next_value++] = values.first + i;
}

void OpReader::ReadOp(Cursor& in, Region& region) {
  const Cursor start = in;
  const uint32_t begin = in.offset();
  const size_t finding_count = module_.findings.size();
  const OpKind* kind = &kinds_[in.Index(kinds_.size(), "op name")];
  // VHLO has one op for both kinds of return.
  if (kind->is_vhlo && kind->info != nullptr && kind->info->opcode == opcode::kReturn &&
      region.is_function) {
    kind = &function_return_;
  }
  const uint8_t mask = in.Byte();
  const stablehlo::LocationId location = in.Index(file_.attributes.size(), "location");
  if (SkipCast(in, mask, *kind, region)) return;

  assembler_.BeginOp(kind->info, kind->spelling);
  if (kind->is_unknown) {
    const std::string_view name = module_.Text(kind->spelling);
    builder_.ReportUnknown(ReaderRule::kUnknownOpcode, {begin, in.offset()}, name,
                           Format("unknown op `{}`", name));
  }
  Draft& draft = drafts_[region.depth];
  draft.attributes.clear();
  draft.operands.clear();
  bool is_sound = ReadAttributes(in, mask, *kind, draft.attributes);
  const uint64_t walked = tables_.walked();
  Charge(*kind, draft.attributes);
  const uint64_t weight = tables_.walked() - walked;
  draft.result_types.resize((mask & kHasResults) != 0 ? in.Count() : 0);
  for (TypeId& type : draft.result_types) type = tables_.Type(in);
  if ((mask & kHasOperands) != 0) is_sound &= ReadOperands(in, region, draft.operands);
  for (uint32_t left = (mask & kHasSuccessors) != 0 ? in.Count() : 0; left > 0; --left) {
    in.Index(region.block_count, "block");
  }
  if ((mask & kHasUseListOrders) != 0) SkipUseListOrders(in, draft.result_types.size());
  if ((mask & kHasRegions) != 0) ReadRegions(in, region, kind->info);

  const OpId id = assembler_.current_op();
  const OpId precedent = repeats_.Find(start, ContextOf(region));
  const Range results =
      assembler_.EndOp({.operands = draft.operands,
                        .result_types = draft.result_types,
                        .attributes = draft.attributes,
                        .whole = {begin, in.offset()},
                        .location = location,
                        .flags = static_cast<uint16_t>(is_sound ? 0 : HLOCHECK_OP_MALFORMED),
                        .precedent = precedent});
  if (module_.findings.size() == finding_count) repeats_.Offer(id, weight);
  if (results.count != draft.result_types.size()) in.Fail("a module or a function has results");
  Define(in, region, results);
  tables_.CheckExpansion();
}

// Around an op of another dialect, an artifact casts between VHLO's types and the builtin ones.
// Those are the same types here, so the cast's result is its operand.
bool OpReader::SkipCast(Cursor& in, uint8_t mask, const OpKind& kind, Region& region) {
  if (!kind.is_cast || (mask & ~kHasUseListOrders) != (kHasResults | kHasOperands)) return false;
  Cursor ahead = in;
  if (ahead.Varint() != 1) return false;
  const TypeId type = tables_.Type(ahead);
  if (ahead.Varint() != 1) return false;
  const ValueId operand = ReadOperand(ahead, region);
  if (operand == kNone || module_.values[operand].type != type) return false;
  if ((mask & kHasUseListOrders) != 0) SkipUseListOrders(ahead, 1);
  in = ahead;
  Define(in, region, {operand, 1});
  return true;
}

bool OpReader::ReadAttributes(Cursor& in, uint8_t mask, const OpKind& kind,
                              std::vector<Entry>& entries) {
  const bool is_sound = (mask & kHasAttributes) == 0 || AddDictionary(in, entries);
  if ((mask & kHasProperties) != 0) {
    const uint32_t index = in.Index(file_.properties.size(), "set of properties");
    if (!kind.was_registered) {
      Cursor properties = file_.At(file_.properties[index]);
      return AddDictionary(properties, entries) && is_sound;
    }
    // Only an op's own dialect can name them.
    return (kind.info == nullptr || AddProperties(index, kind, entries)) && is_sound;
  }
  if (kind.is_vhlo && kind.info != nullptr) {
    Upgrade(*kind.info, entries);
  }
  return is_sound;
}

void OpReader::Upgrade(const stablehlo::OpInfo& op, std::vector<Entry>& entries) {
  tables_.ChargeAttributes(&op, entries);
  stablehlo::UpgradeAttributes(builder_, assembler_.attributes(), op, entries);
}

void OpReader::Charge(const OpKind& kind, std::span<const Entry> entries) {
  tables_.ChargeAttributes(kind.info, entries);
  // Of all strings, these two are copied.
  for (const Entry& entry : entries) {
    if ((entry.key == name_key_ || entry.key == visibility_key_) && entry.value != kNone &&
        module_.attributes[entry.value].kind == AttributeKind::kString) {
      tables_.Charge(module_.attributes[entry.value].text.size());
    }
  }
}

bool OpReader::AddDictionary(Cursor& in, std::vector<Entry>& entries) {
  const AttributeId dictionary = tables_.Attribute(in);
  if (dictionary == kNone) return false;
  if (assembler_.attributes().SubkindOf(dictionary) != stablehlo::Subkind::kDictionary) {
    in.Fail("an op's attributes are no dictionary");
  }
  const std::span<const Entry> written = module_.Entries(module_.attributes[dictionary].items);
  entries.insert(entries.end(), written.begin(), written.end());
  return true;
}

bool OpReader::AddProperties(uint32_t index, const OpKind& kind, std::vector<Entry>& entries) {
  const uint64_t key = uint64_t{kind.spelling.begin} << 32U | index;
  auto known = known_properties_.find(key);
  if (known == known_properties_.end()) {
    std::vector<Entry> decoded;
    tables_.ChargeItems(file_.properties[index].size());
    if (!DecodeProperties(tables_, *kind.info, kind.is_vhlo, file_.properties[index], decoded)) {
      builder_
          .ReportUnknown(ReaderRule::kUnknownAttribute, file_.properties[index], kind.info->name,
                         Format("`{}` has other attributes than in any release that hlocheck knows",
                                kind.info->name))
          .help = "only portable artifacts are stable across releases; check one, or the text";
      return false;
    }
    if (kind.is_vhlo) Upgrade(*kind.info, decoded);
    known = known_properties_.emplace(key, std::move(decoded)).first;
  }
  entries.insert(entries.end(), known->second.begin(), known->second.end());
  return true;
}

// kNone if it is not defined yet.
ValueId OpReader::ReadOperand(Cursor& in, const Region& region) const {
  return values_[region.first_visible + in.Index(values_.size() - region.first_visible, "value")];
}

bool OpReader::ReadOperands(Cursor& in, const Region& region, std::vector<ValueId>& operands) {
  // The order is free in a module's body, and may be in several blocks or in an unknown op.
  const bool is_ordered = region.owner != nullptr && region.block_count == 1 &&
                          !IsNamed(region.owner, "builtin.module");
  bool is_sound = true;
  operands.resize(in.Count());
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = ReadOperand(in, region);
    if (operands[i] != kNone) continue;
    operands[i] = assembler_.AddPlaceholder(kUnknownType, {});
    if (is_ordered && std::exchange(is_sound, false)) {
      builder_.Report(ReaderRule::kUndefinedValue, {},
                      Format("operand {} is used before it is defined", i));
    }
  }
  return is_sound;
}

}  // namespace hlocheck::bytecode
