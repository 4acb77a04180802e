#include "core/formats/hlo/proto/ops.h"

#include <algorithm>
#include <utility>

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/text/ops/assembly.h"
#include "core/ir/type_text.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

// How many computations an op with this opcode calls, or kVariadic.
int CalleeCountOf(Id opcode) {
  if (opcode == opcode::kOpaque || opcode == opcode::kCustomCall ||
      opcode == opcode::kConditional) {
    return kVariadic;
  }
  int count = 0;
  for (hlo::AttributeSet rows = hlo::RulesOfOpcode(opcode).required; !rows.empty();) {
    if (hlo::kAttributes[rows.Pop()].syntax == hlo::Syntax::kCallee) ++count;
  }
  return count;
}

}  // namespace

void OpDecoder::DecodeComputation(ComputationId id) {
  const Index::IndexedComputation& computation = index_.computation(id);
  scope_.id = id;
  scope_.ops.clear();
  scope_.parameters.clear();
  while (true) {
    repeats_.Read(scope_);
    if (scope_.ops.size() == computation.ops.count) break;
    DecodeOp(static_cast<OpId>(module_.ops.size()));
  }
  FindRoot();
  hlo::CloseComputation(builder_, scope_);
  repeats_.NoteSignature(id);
  const std::string_view thread = computation.thread;
  if (thread.empty() || thread == "main") return;
  const Entry entry{key::kExecutionThread, builder_.AddString(SpanOf(module_, thread))};
  module_.computations[id].attributes = builder_.AddEntries({&entry, 1});
}

void OpDecoder::FindRoot() {
  const int64_t id = index_.computation(scope_.id).root_id;
  scope_.root = index_.FindOp(scope_.id, id);
  if (scope_.root != kNone && module_.values[scope_.root].computation == scope_.id) return;
  const ComputationSource& source = module_.computation_sources[scope_.id];
  const std::string name = Excerpt(module_.Text(source.name));
  Finding& finding =
      scope_.root == kNone
          ? builder_.Report(ReaderRule::kUndefinedValue, source.whole,
                            Format("the root of {} has the id {}, which no op has", name, id))
          : builder_.Report(ReaderRule::kForeignValue, source.whole,
                            Format("the root of {} is {}, which belongs to another computation",
                                   name, Excerpt(module_.Text(module_.value_names[scope_.root]))));
  finding.computation = scope_.id;
  scope_.root = kNone;
  Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE | HLOCHECK_COMPUTATION_INCOMPLETE);
}

void OpDecoder::DecodeOp(OpId id) {
  const Message op(module_.Text(module_.op_sources[id].whole));
  const size_t first_finding = module_.findings.size();
  draft_.Clear();
  draft_.source = module_.op_sources[id];
  if (module_.value_names[id].empty()) {
    builder_.Report(ReaderRule::kName, draft_.source.whole, "an op has no name");
  }
  DecodeOpcode();
  DecodeOperands(id, op);
  DecodePredecessors(id, op);
  DecodeCallees(op);
  try {
    draft_.shape = shapes_.Decode(op.Bytes(of_op::kShape));
    attributes_.Decode(op, draft_);
    CheckCalleeCount(op);
    ReplaceIgnoredShape(op);
  } catch (const hlo::Abandoned&) {
    draft_.flags |= HLOCHECK_OP_MALFORMED;
  }
  if (draft_.opcode == opcode::kCall) hlo::ExpandComposite(builder_, draft_);
  if (draft_.opcode == opcode::kParameter) {
    scope_.parameters.emplace_back(op.Int(of_op::kParameterNumber), id);
  }

  module_.values[id].type = draft_.shape.type;
  module_.values[id].layout = draft_.shape.layout;
  module_.ops.push_back({draft_.opcode,
                         draft_.flags,
                         scope_.id,
                         builder_.AddIds(draft_.operands),
                         {id, 1},
                         builder_.AddIds(callees_),
                         builder_.AddEntries(draft_.attributes.entries),
                         kNone});
  scope_.ops.push_back(id);
  if (draft_.flags == 0 && module_.findings.size() == first_finding) repeats_.Offer(id);
  for (Finding& finding : std::span(module_.findings).subspan(first_finding)) {
    finding.op = id;
    finding.computation = scope_.id;
    if (finding.span.empty()) finding.span = draft_.source.whole;
  }
}

void OpDecoder::DecodeOpcode() {
  const std::string_view name = module_.Text(draft_.source.opcode);
  if (const Id known = FindOpcode(name); hlo::IsHloOpcode(known)) {
    draft_.opcode = static_cast<uint16_t>(known);
    return;
  }
  builder_.ReportUnknown(
      ReaderRule::kUnknownOpcode, draft_.source.opcode, name,
      name.empty() ? "the op has no opcode" : Format("unknown opcode {}", Excerpt(name)));
}

// The op that `user` means by `id`, or kNone if that cannot be used. One of another computation is
// kept, so that plugins can trace the leak.
OpId OpDecoder::Resolve(OpId user, int64_t id) {
  const OpId found = index_.FindOp(scope_.id, id);
  const Span where = draft_.source.whole;
  if (found != kNone && module_.values[found].computation != scope_.id) {
    draft_.flags |= HLOCHECK_OP_READS_FOREIGN;
    if (reported_.insert(uint64_t{user} << 32U | found).second) {
      hlo::ReportForeign(builder_, user, where, found);
    }
    return found;
  }
  if (found < user) return found;
  draft_.flags |= HLOCHECK_OP_MALFORMED;
  if (found == kNone) {
    if (missing_ids_.insert(id).second) {
      builder_.Report(ReaderRule::kUndefinedValue, where, Format("no op has the id {}", id));
    }
  } else if (reported_.insert(uint64_t{user} << 32U | found).second) {
    const std::string name = Excerpt(module_.Text(module_.value_names[found]));
    if (found != user && index_.computation(scope_.id).is_scheduled) {
      builder_.Report(ReaderRule::kSchedule, where,
                      Format("{} is scheduled after an op that needs it", name));
    } else {
      builder_.Report(ReaderRule::kUndefinedValue, where,
                      Format("{} {}", name,
                             found == user ? "depends on itself" : "is used before it is defined"));
    }
  }
  return kNone;
}

void OpDecoder::DecodeOperands(OpId id, const Message& op) {
  for (const int64_t operand : op.ReadInts(of_op::kOperandIds, ids_)) {
    const OpId found = Resolve(id, operand);
    draft_.operands.push_back(
        found != kNone ? found : builder_.AddValue({kUnknownType, kNone, kNone, scope_.id}, {}));
  }
  hlo::CheckOperandCount(builder_, draft_);
}

void OpDecoder::DecodePredecessors(OpId id, const Message& op) {
  if (op.ReadInts(of_op::kPredecessorIds, ids_).empty()) return;
  for (int64_t& predecessor : ids_) predecessor = Resolve(id, predecessor);
  std::erase(ids_, kNone);
  draft_.attributes.entries.push_back({key::kControlPredecessors, builder_.AddIntList(ids_)});
}

void OpDecoder::DecodeCallees(const Message& op) {
  callees_.clear();
  // These only repeat their start's.
  if (draft_.opcode == opcode::kAsyncUpdate || draft_.opcode == opcode::kAsyncDone) return;
  for (const int64_t id : op.ReadInts(of_op::kCalleeIds, ids_)) {
    const ComputationId callee = index_.FindComputation(id);
    if (callee != kNone) callees_.push_back(callee);
    if (callee < scope_.id) continue;
    if (callee == kNone) draft_.flags |= HLOCHECK_OP_MALFORMED;
    builder_.Report(
        ReaderRule::kUndefinedComputation, draft_.source.whole,
        callee == kNone
            ? Format("no computation has the id {}", id)
            : Format("{} {}", Excerpt(module_.EnclosingName(callee)),
                     callee == scope_.id ? "calls itself" : "is called before it is defined"));
  }
  // A proto has the body first.
  if (draft_.opcode == opcode::kWhile) std::ranges::reverse(callees_);
}

void OpDecoder::ReplaceIgnoredShape(const Message& op) {
  if (!hlo::IgnoresWrittenShape(draft_.opcode)) return;
  const TypeId written = draft_.shape.type;
  ignored_shapes_.Impose(draft_);
  // Of these two, XLA ignores the shape only in text.
  if ((draft_.opcode != opcode::kAfterAll && draft_.opcode != opcode::kAddDependency) ||
      hlo::AreCompatible(module_, written, draft_.shape.type)) {
    return;
  }
  const TypeId produced = std::exchange(draft_.shape, {}).type;
  Fail(builder_, ReaderRule::kShape, op,
       Format("{} declares {} but produces {}", Opcodes()[draft_.opcode].name,
              Excerpt(TypeText(module_, written)), Excerpt(TypeText(module_, produced))));
}

void OpDecoder::CheckCalleeCount(const Message& op) {
  if ((draft_.flags & HLOCHECK_OP_MALFORMED) != 0) return;
  int needed = CalleeCountOf(draft_.opcode);
  if (draft_.opcode == opcode::kConditional) {
    const Type& selector = module_.types[module_.values[draft_.operands[0]].type];
    needed = selector.element == element::kPred ? 2 : static_cast<int>(draft_.operands.size()) - 1;
  }
  if (needed == kVariadic || needed == std::ssize(callees_)) return;
  Fail(builder_, ReaderRule::kAttributeValue, op,
       Format("{} must call {} computation{}, but calls {}",
              Excerpt(module_.Text(draft_.source.opcode)), needed, needed == 1 ? "" : "s",
              callees_.size()));
}

}  // namespace hlocheck::proto
