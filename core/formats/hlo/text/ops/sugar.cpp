// Ops that the text writes one way and the IR holds another.
#include <algorithm>

#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Of the attributes written on `negate-start`, those that the `async-start` has.
bool BelongsToStart(const Entry& entry) {
  switch (entry.key) {
    case key::kAsyncExecutionThread:
    case key::kControlPredecessors:
    case key::kOrigin:
    case key::kSharding:
      return true;
    default:
      return false;
  }
}

// A start or an update writes `()` for a result that a later op binds.
bool IsUnbound(const Module& module, TypeId type) {
  return module.types[type].kind == HLOCHECK_TYPE_TUPLE && module.types[type].members.count == 0;
}

bool BelongsToBoth(const Entry& entry) {
  return entry.key == key::kBackendConfig || entry.key == key::kFrontendAttributes;
}

}  // namespace

// `negate-start(x)` is an `async-start` of a computation that negates its parameter.
void CodeReader::ExpandAsyncStart(Draft& draft) {
  const Type& type = module_.types[draft.shape.type];
  const bool has_result = type.members.count >= 2;
  if (!has_result && type.kind != HLOCHECK_TYPE_UNKNOWN) {
    in_.Report(ReaderRule::kShape, draft.source.types,
               Format("the shape of {} must be a tuple of its operands, its result and any state",
                      in_.Quote(draft.source.opcode)));
  }
  Draft inner{draft.name,
              static_cast<uint16_t>(draft.wrapped),
              kNone,
              static_cast<uint16_t>(draft.flags | HLOCHECK_OP_IMPLICIT),
              has_result ? MemberOf(module_, draft.shape, 1) : Shape{},
              draft.source,
              {},
              draft.operand_spans};
  inner.source.opcode.end -= std::string_view("-start").size();
  inner.attributes.metadata = draft.attributes.metadata;
  inner.attributes.callees.swap(draft.attributes.callees);
  // A custom call or a fusion takes this attribute for itself, in terms of its own result.
  const bool inner_aliases =
      RulesOfOpcode(draft.wrapped).allowed.Has(RowOf("output_to_operand_aliasing"));
  std::erase_if(draft.attributes.entries, [&](const Entry& entry) {
    if (BelongsToStart(entry) || (entry.key == key::kOutputToOperandAliasing && !inner_aliases)) {
      return false;
    }
    inner.attributes.entries.push_back(entry);
    return !BelongsToBoth(entry);
  });
  if (inner.opcode == opcode::kCall) ExpandComposite(builder_, inner);

  const Nesting nesting(*this);
  Scope scope(module_);
  OpenImplicit(scope, draft.source.whole.begin);
  for (size_t i = 0; i < draft.operands.size(); ++i) {
    const ValueId operand = draft.operands[i];
    const Span span = draft.operand_spans[i];
    inner.operands.push_back(operand == kNone ? AddParameter({}, span, {span})
                                              : AddParameter({module_.values[operand].type,
                                                              module_.values[operand].layout},
                                                             module_.value_names[operand], {span}));
  }
  // Updates can bind the other operands. Until then, only a callee can say what they are.
  const bool calls = inner.opcode == opcode::kCall || inner.opcode == opcode::kComposite ||
                     inner.opcode == opcode::kFusion;
  const ComputationId called =
      calls && !inner.attributes.callees.empty() ? inner.attributes.callees[0].id : kNone;
  const Range wanted = called != kNone ? module_.computations[called].parameters : Range{};
  const int64_t count = calls ? int64_t{wanted.count} : Opcodes()[inner.opcode].operand_count;
  if (std::ssize(inner.operands) < count && !calls) late_bodies_.push_back(scope.id);
  while (std::ssize(inner.operands) < count) {
    const Span span = draft.source.opcode;
    const Value value = calls ? module_.values[module_.Ids(wanted)[inner.operands.size()]]
                              : Value{kUnknownType, kNone};
    inner.operands.push_back(AddParameter({value.type, value.layout}, span, {span}));
    inner.operand_spans.push_back(span);
  }
  if (called != kNone && IsUnbound(module_, inner.shape.type)) {
    for (const ValueId result : module_.Ids(module_.computations[called].results)) {
      inner.shape = {module_.values[result].type, module_.values[result].layout};
    }
  }
  Commit(inner);
  if (const Entry* thread = draft.attributes.Find(key::kAsyncExecutionThread)) {
    const Entry entry{key::kExecutionThread, thread->value, thread->span};
    module_.computations[scope.id].attributes = builder_.AddEntries({&entry, 1});
  }
  Close();
  draft.attributes.callees.push_back({0, scope.id, {}});
}

// Gives the computation that a shorthand start made the shapes that an update or a done binds.
void CodeReader::BindLate(const Draft& draft, OpId start) {
  Computation& body = module_.computations[module_.Ids(module_.ops[start].callees)[0]];
  const bool is_done = draft.opcode == opcode::kAsyncDone;
  if (draft.wrapped == kNone || (body.flags & HLOCHECK_COMPUTATION_IMPLICIT) == 0 ||
      (!is_done && module_.types[draft.shape.type].members.count < 2)) {
    return;
  }
  const auto bind = [&](ValueId id, Shape shape) {
    module_.values[id].type = shape.type;
    module_.values[id].layout = shape.layout;
  };
  const uint16_t started = module_.ops[body.root].opcode;
  if (IsUnbound(module_, module_.values[body.root].type) && started != opcode::kCall &&
      started != opcode::kFusion) {
    bind(body.root, is_done ? draft.shape : MemberOf(module_, draft.shape, 1));
  }
  if (is_done) return;
  const Shape bound = MemberOf(module_, draft.shape, 0);
  const uint32_t count = module_.types[bound.type].members.count;
  // An op of any number of operands has been made with too few, so it cannot be checked.
  if (count > body.parameters.count && !IsFixedArity(Opcodes()[started].operand_count) &&
      started != opcode::kCall && started != opcode::kFusion) {
    body.flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE;
    module_.ops[body.root].flags |= HLOCHECK_OP_MALFORMED;
  }
  for (uint32_t i = 0; i < std::min(count, body.parameters.count); ++i) {
    const ValueId parameter = module_.Ids(body.parameters)[i];
    if (module_.values[parameter].type == kUnknownType)
      bind(parameter, MemberOf(module_, bound, i));
  }
}

void CodeReader::ReportUnbound() {
  for (const ComputationId id : late_bodies_) {
    const Computation& body = module_.computations[id];
    if (module_.values[module_.Ids(body.parameters).back()].type != kUnknownType) continue;
    const Span opcode = module_.op_sources[body.root].opcode;
    Finding& finding = in_.Report(
        ReaderRule::kOperandCount, opcode,
        Format("{} takes {} operand{}, but its start and updates give it fewer", in_.Quote(opcode),
               body.parameters.count, body.parameters.count == 1 ? "" : "s"));
    finding.op = body.root;
    finding.computation = id;
  }
}

// An update or a done may repeat what its start says, but holds none of it.
void CodeReader::CheckAgainstStart(Draft& draft) {
  const Callee named =
      draft.attributes.callees.empty() ? Callee{0, kNone, {}} : draft.attributes.callees[0];
  if (named.id != kNone) draft.attributes.callees.clear();
  if (draft.operands.empty() || draft.operands[0] == kNone) return;
  const auto update = start_of_update_.find(draft.operands[0]);
  const OpId start_id = update != start_of_update_.end() ? update->second : draft.operands[0];
  const Op& start = module_.ops[start_id];
  if (start.opcode != opcode::kAsyncStart || (start.flags & HLOCHECK_OP_MALFORMED) != 0) return;
  if (draft.opcode == opcode::kAsyncUpdate) {
    start_of_update_[static_cast<OpId>(module_.ops.size())] = start_id;
  }
  const ComputationId callee = module_.Ids(start.callees)[0];
  if (callee == kNone || module_.computations[callee].root == kNone) return;

  BindLate(draft, start_id);
  const auto differs = [&](Span span, std::string_view verb, std::string_view what) {
    in_.Report(ReaderRule::kAsyncMismatch, span,
               Format("{} disagrees with the start {}, which {} `{}`", in_.Quote(span),
                      in_.Quote(module_.value_names[start_id]), verb, what))
        .notes.push_back({module_.op_sources[start_id].opcode, "started here"});
  };
  const OpId root = module_.computations[callee].root;
  const Id started =
      module_.ops[root].opcode == opcode::kComposite ? Id{opcode::kCall} : module_.ops[root].opcode;
  if (draft.wrapped != kNone && draft.wrapped != started && started != opcode::kOpaque) {
    differs(draft.source.opcode, "runs", module_.OpSpelling(root));
  }
  if (named.id != kNone && named.id != callee) {
    differs(named.name, "calls", module_.EnclosingName(callee));
  }
  if (const Entry* thread = draft.attributes.Find(key::kAsyncExecutionThread)) {
    const Attribute* own = module_.FindAttribute(start.attributes, key::kAsyncExecutionThread);
    const std::string_view expected = own != nullptr ? module_.Text(own->text) : "main";
    if (module_.Text(module_.attributes[thread->value].text) != expected) {
      differs(thread->span, "runs on the thread", expected);
    }
  }
}

}  // namespace hlocheck::hlo
