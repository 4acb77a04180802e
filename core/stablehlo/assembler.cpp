#include "core/stablehlo/assembler.h"

#include <algorithm>
#include <array>
#include <memory>

#include "core/stablehlo/op_checks.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

MlirDetails* AttachDetails(Module& module) {
  auto details = std::make_unique<MlirDetails>();
  MlirDetails* attached = details.get();
  module.details = std::move(details);
  return attached;
}

Span Shifted(Span span, uint32_t shift) { return {span.begin + shift, span.end + shift}; }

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

OpId Assembler::last_op() const {
  return !regions_.empty() && block_ops_.size() > regions_.back().first_op ? block_ops_.back()
                                                                           : kNone;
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
  if (open.info != nullptr && is_read) {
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
      op_attributes_.Translate(open.info, parts.attributes, parts.operands,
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
    if (name != nullptr && attributes_.SortOf(name->value) == Sort::kString) {
      symbols_.Define(around.id, name->value, name->span, kNone);
    }
  }
  if (ClaimFindings(open, open.id, op.computation) || !translated.is_whole) {
    op.flags |= HLOCHECK_OP_MALFORMED;
  }
  return op.results;
}

Range Assembler::RepeatOp(OpId model_id, Span spelling, const OpParts& parts) {
  if (regions_.empty()) BeginImplicitModule();
  const Op model = module_.ops[model_id];
  const OpSource model_source = module_.op_sources[model_id];
  const OpId id = AddOp(model.opcode, spelling);
  // Text before the operands moves with the opcode, and text after them with the types.
  const uint32_t first_operand =
      model.operands.count == 0 ? 0 : module_.operand_spans[model_source.first_operand].begin;
  const auto moved = [&](Span span) {
    return Shifted(span, span.begin < first_operand ? spelling.begin - model_source.opcode.begin
                                                    : parts.types.end - model_source.types.end);
  };
  Range callees{0, model.callees.count};
  if (model.opcode == opcode::kReduce) {
    const OpId applied = module_.computations[module_.ids[model.callees.first]].root - 1;
    const ComputationId reducer =
        MakeReducer(id, module_.ops[applied].opcode, moved(module_.op_sources[applied].opcode),
                    module_.values[module_.ops[applied].results.first].type);
    callees = builder_.AddIds({&reducer, 1});
  } else {
    callees.first = static_cast<uint32_t>(module_.ids.size());
    for (uint32_t i = 0; i < model.callees.count; ++i) {
      NamedCallee callee = symbols_.CalleeOf(module_.ids[model.callees.first + i]);
      callee.span = moved(callee.span);
      module_.ids.push_back(symbols_.AddCall(id, regions_.back().module, callee));
    }
  }
  Place(id, parts);
  Op& op = module_.ops[id];
  op.callees = callees;
  op.attributes = {static_cast<uint32_t>(module_.entries.size()), model.attributes.count};
  for (uint32_t i = 0; i < model.attributes.count; ++i) {
    const Entry entry = module_.entries[model.attributes.first + i];
    module_.entries.push_back({entry.key, entry.value, moved(entry.span)});
  }
  return op.results;
}

ComputationId Assembler::MakeReducer(OpId owner, uint16_t applied_opcode, Span spelling,
                                     TypeId scalar) {
  const ComputationId id = builder_.AddComputation({spelling, {}});
  is_open_.resize(id + 1);
  const auto first_op = static_cast<OpId>(module_.ops.size());
  const ValueId left = builder_.AddValue({scalar, kNone, kNone, id}, {});
  builder_.AddValue({scalar, kNone, kNone, id}, {});
  builder_.AddValue({scalar, kNone, first_op, id}, {});
  const uint32_t first_id =
      builder_.AddIds(std::array{left, left + 1, left + 2, first_op, first_op + 1}).first;
  const Range arguments{first_id, 2};
  const Range result{first_id + 2, 1};
  builder_.AddOp({applied_opcode, HLOCHECK_OP_IMPLICIT, id, arguments, {left + 2, 1}, {}, {}},
                 {spelling, spelling, {}, {}, 0});
  builder_.AddOp({opcode::kReturn, HLOCHECK_OP_IMPLICIT, id, result, {}, {}, {}},
                 {spelling, {}, {}, {}, 0});
  details_->op_locations.resize(module_.ops.size(), kNone);
  module_.computations[id] = {HLOCHECK_COMPUTATION_IMPLICIT,
                              owner,
                              regions_.back().id,
                              first_op + 1,
                              {static_cast<uint32_t>(module_.blocks.size()), 1},
                              arguments,
                              result,
                              {}};
  module_.blocks.push_back({{first_id + 3, 2}, {left, 2}});
  return id;
}

void Assembler::AddReducer(uint16_t applied_opcode, Span spelling, TypeId scalar) {
  ended_regions_.push_back(MakeReducer(current_op(), applied_opcode, spelling, scalar));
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
