#include "core/formats/mlir/assembler.h"

#include <algorithm>
#include <memory>

#include "core/formats/mlir/op_checks.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

MlirDetails* AttachDetails(Module& module) {
  auto details = std::make_unique<MlirDetails>();
  MlirDetails* attached = details.get();
  module.details = std::move(details);
  return attached;
}

}  // namespace

Assembler::Assembler(Builder& builder)
    : builder_(builder),
      module_(builder.module()),
      details_(AttachDetails(module_)),
      attributes_(builder),
      types_(builder, attributes_),
      op_attributes_(builder, attributes_),
      symbols_(builder) {
  module_.dialect = Dialect::kStablehlo;
  module_.operand_spans.resize(2);  // For the operands of implicit ops.
  details_->op_locations.reserve(module_.ops.capacity());
}

void Assembler::BeginImplicitModule() {
  ops_.push_back({FindOp("builtin.module"),
                  Role::kModule,
                  kNone,
                  {},
                  ended_regions_.size(),
                  module_.findings.size()});
  BeginRegion();
  BeginBlock({});
}

OpId Assembler::AddOp(uint16_t opcode, Span spelling) {
  details_->op_locations.push_back(kNone);
  return builder_.AddOp({opcode, 0, regions_.back().id, {}, {}, {}, {}},
                        {spelling, spelling, {}, {}, 0});
}

void Assembler::BeginOp(const OpInfo* info, Span spelling) {
  Role role = Role::kOp;
  if (info != nullptr && info->opcode == opcode::kOpaque && info->regions == 1) {
    role = info->name == "func.func" ? Role::kFunction : Role::kModule;
  }
  const bool is_first = module_.computations.empty() && ops_.empty();
  if (is_first) module_.header = spelling;
  if (regions_.empty() && !(is_first && role == Role::kModule)) BeginImplicitModule();
  const uint16_t opcode = info != nullptr ? info->opcode : uint16_t{opcode::kOpaque};
  ops_.push_back({info, role, role == Role::kOp ? AddOp(opcode, spelling) : kNone, spelling,
                  ended_regions_.size(), module_.findings.size()});
}

ComputationId Assembler::BeginRegion() {
  const OpenOp& open = ops_.back();
  const ComputationId id = builder_.AddComputation({});
  OpenRegion region{id, id, id, block_ops_.size(), blocks_.size()};
  Computation& computation = module_.computations[id];
  computation.owner = open.id;
  if (open.role == Role::kModule) computation.flags = HLOCHECK_COMPUTATION_TOP_LEVEL;
  if (!regions_.empty()) {
    const OpenRegion& outer = regions_.back();
    computation.parent = outer.id;
    if (open.info == nullptr || !IsIsolated(*open.info)) region.isolated = outer.isolated;
    if (open.role != Role::kModule) region.module = outer.module;
  }
  regions_.push_back(region);
  is_open_.resize(id + 1);
  is_open_[id] = 1;
  return id;
}

void Assembler::EndBlock() {
  const OpenRegion& region = regions_.back();
  if (blocks_.size() == region.first_block) return;
  blocks_.back().ops = builder_.AddIds(std::span(block_ops_).subspan(region.first_op));
  block_ops_.resize(region.first_op);
}

Range Assembler::BeginBlock(std::span<const Argument> arguments) {
  EndBlock();
  const OpenRegion& region = regions_.back();
  const Range values{static_cast<uint32_t>(module_.values.size()),
                     static_cast<uint32_t>(arguments.size())};
  const bool is_first = blocks_.size() == region.first_block;
  if (is_first) {
    module_.computations[region.id].parameters = {static_cast<uint32_t>(module_.ids.size()),
                                                  values.count};
  }
  for (const Argument& argument : arguments) {
    const ValueId id = builder_.AddValue({argument.type, kNone, kNone, region.id}, argument.name);
    if (is_first) module_.ids.push_back(id);
    if (argument.location != kNone)
      details_->argument_locations.emplace_back(id, argument.location);
  }
  blocks_.push_back({{}, values});
  return values;
}

void Assembler::EndRegion(Span whole, bool is_whole) {
  const OpenRegion region = regions_.back();
  const bool is_module = ops_.back().role == Role::kModule;
  if (is_module && blocks_.size() == region.first_block) BeginBlock({});
  if (is_module && !is_whole) symbols_.NoteUnreadName();
  const OpId last = last_op();
  EndBlock();
  Computation& computation = module_.computations[region.id];
  computation.blocks = {static_cast<uint32_t>(module_.blocks.size()),
                        static_cast<uint32_t>(blocks_.size() - region.first_block)};
  module_.blocks.insert(module_.blocks.end(), blocks_.begin() + region.first_block, blocks_.end());
  blocks_.resize(region.first_block);
  const uint16_t opcode = last == kNone ? uint16_t{opcode::kCount} : module_.ops[last].opcode;
  if (!is_module && (opcode == opcode::kReturn || opcode == opcode::kOpaque)) {
    computation.root = last;
    computation.results = module_.ops[last].operands;
  }
  // An op that could not be read may have been the terminator.
  if (!is_whole ||
      (!is_module && last != kNone && (module_.ops[last].flags & HLOCHECK_OP_MALFORMED) != 0)) {
    computation.flags |= HLOCHECK_COMPUTATION_INCOMPLETE | HLOCHECK_COMPUTATION_BAD_SIGNATURE;
  }
  module_.computation_sources[region.id].whole = whole;
  is_open_[region.id] = 0;
  ended_regions_.push_back(region.id);
  regions_.pop_back();
}

ValueId Assembler::AddPlaceholder(TypeId type, Span name) {
  if (regions_.empty()) BeginImplicitModule();
  const ComputationId region = regions_.back().id;
  module_.computations[region].flags |= HLOCHECK_COMPUTATION_INCOMPLETE;
  return builder_.AddValue({type, kNone, kNone, region}, name);
}

void Assembler::Place(OpId id, const OpParts& parts) {
  Op& op = module_.ops[id];
  op.flags |= parts.flags;
  op.operands = builder_.AddIds(parts.operands);
  op.results = {static_cast<uint32_t>(module_.values.size()),
                static_cast<uint32_t>(parts.result_types.size())};
  for (size_t i = 0; i < parts.result_types.size(); ++i) {
    builder_.AddValue({parts.result_types[i], kNone, id, op.computation},
                      i < parts.result_names.size() ? parts.result_names[i] : Span{});
  }
  OpSource& source = module_.op_sources[id];
  source = {parts.whole, source.opcode, parts.types, parts.origin,
            static_cast<uint32_t>(module_.operand_spans.size())};
  for (const Span span : parts.operand_spans) module_.operand_spans.push_back(span);
  details_->op_locations[id] = parts.location;
  block_ops_.push_back(id);
  const ComputationId isolated = regions_.back().isolated;
  for (uint32_t i = 0; i < parts.operands.size(); ++i) {
    // The regions around this one began before it.
    if (module_.values[parts.operands[i]].computation < isolated) {
      ReportCapture(builder_, id, i, isolated);
    }
  }
}

bool Assembler::ClaimFindings(const OpenOp& open, OpId op, ComputationId computation) {
  bool is_unsound = false;
  for (Finding& finding : std::span(module_.findings).subspan(open.first_finding)) {
    if (finding.computation != kNone) continue;
    finding.op = op;
    finding.computation = computation;
    // What a newer compiler writes is carried as opaque, and the rest is still checked.
    is_unsound |= finding.rule != RuleOf(ReaderRule::kUnknownOpcode) &&
                  finding.rule != RuleOf(ReaderRule::kCustomForm) &&
                  finding.rule != RuleOf(ReaderRule::kUnknownAttribute);
  }
  return is_unsound;
}

Range Assembler::EndOp(const OpParts& parts) {
  const OpenOp open = ops_.back();
  ops_.pop_back();
  const bool is_read = (parts.flags & HLOCHECK_OP_MALFORMED) == 0;
  const std::span<const ComputationId> regions =
      std::span(ended_regions_).subspan(open.first_region);
  if (open.info != nullptr && is_read && parts.precedent == kNone) {
    CheckCounts(builder_, *open.info, open.spelling, parts.operands.size(),
                parts.result_types.size(), regions.size());
  }
  for (const ComputationId region : regions) {
    if (!is_read || !CheckRegion(builder_, open.info, open.spelling, region)) {
      module_.computations[region].flags |=
          HLOCHECK_COMPUTATION_INCOMPLETE | HLOCHECK_COMPUTATION_BAD_SIGNATURE;
    }
  }
  if (open.role != Role::kOp) {
    EndDefinition(open, parts);
    ended_regions_.resize(open.first_region);
    return {};
  }
  const OpAttributes::Translated translated =
      parts.precedent != kNone
          ? OpAttributes::Translated{module_.ops[parts.precedent].attributes, {}, true}
          : op_attributes_.Translate(open.info, parts.attributes, parts.operands,
                                     is_read ? std::optional(open.spelling) : std::nullopt);
  Place(open.id, parts);
  Op& op = module_.ops[open.id];
  op.attributes = translated.entries;
  op.callees = {static_cast<uint32_t>(module_.ids.size()),
                static_cast<uint32_t>(translated.callees.size() + regions.size())};
  const OpenRegion& around = regions_.back();
  for (const NamedCallee& callee : translated.callees) {
    module_.ids.push_back(symbols_.AddCall(open.id, around.module, callee));
  }
  builder_.AddIds(regions);
  ended_regions_.resize(open.first_region);
  if (op.opcode == opcode::kSdyMesh && around.id != around.module) {
    builder_.Report(ReaderRule::kRegion, open.spelling,
                    "`sdy.mesh` must stand directly in a module");
  } else if (around.id == around.module) {
    if (!is_read && op.opcode == opcode::kOpaque) symbols_.NoteUnreadName();
    const Entry* name = module_.FindEntry(op.attributes, attributes_.Key("sym_name"));
    if (name != nullptr && attributes_.SubkindOf(name->value) == Subkind::kString) {
      symbols_.Define(around.id, name->value, name->span, kNone);
    }
  }
  if (module_.findings.size() == open.first_finding) op.precedent = parts.precedent;
  if (ClaimFindings(open, open.id, op.computation) || !translated.is_whole) {
    op.flags |= HLOCHECK_OP_MALFORMED;
  }
  return op.results;
}

void Assembler::Finish() {
  if (module_.computations.empty()) BeginImplicitModule();
  if (!regions_.empty()) {
    const Span whole{0, module_.is_text ? static_cast<uint32_t>(module_.input.bytes().size()) : 0};
    EndRegion(whole);
    EndOp({.whole = whole});
  }
  symbols_.Resolve();
}

}  // namespace hlocheck::stablehlo
