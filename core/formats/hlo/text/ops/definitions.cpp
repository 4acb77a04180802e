#include <vector>

#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::hlo {

[[gnu::flatten]] OpId CodeReader::Commit(Draft& draft) {
  const auto id = static_cast<OpId>(module_.ops.size());
  AttributeList& list = draft.attributes;
  const Range callees{static_cast<uint32_t>(module_.ids.size()),
                      static_cast<uint32_t>(list.callees.size())};
  if (!draft.unresolved.empty() || !list.callees.empty() ||
      list.seen.Has(RowOf("control-predecessors"))) {
    CommitReferences(draft, id);
  }
  if (draft.opcode == opcode::kParameter && !list.entries.empty()) {
    // Its number is the first thing read.
    scope_->parameters.emplace_back(module_.attributes[list.entries.front().value].integer, id);
  }

  draft.source.whole.end = in_.last_end();
  draft.source.origin = list.metadata;
  draft.source.first_operand = static_cast<uint32_t>(module_.operand_spans.size());
  for (const Span& span : draft.operand_spans) module_.operand_spans.push_back(span);
  // Until the references are resolved, each op has one value, with the same id.
  builder_.AddValue({draft.shape.type, draft.shape.layout, id, scope_->id}, draft.name);
  builder_.AddOp({draft.opcode,
                  draft.flags,
                  scope_->id,
                  builder_.AddIds(draft.operands),
                  {id, 1},
                  callees,
                  builder_.AddEntries(list.entries)},
                 draft.source);
  scope_->ops.push_back(id);
  return id;
}

// Stores the op's callees and control predecessors, and notes each name that is not defined yet.
void CodeReader::CommitReferences(Draft& draft, OpId op) {
  AttributeList& list = draft.attributes;
  const auto refer = [&](Reference::Kind kind, Span name, size_t index) {
    references_.push_back({kind, name, static_cast<uint32_t>(index), op});
  };
  for (const Reference& operand : draft.unresolved) {
    refer(operand.kind, operand.name, operand.index);
  }
  for (const Callee& callee : list.callees) {
    if (callee.id == kNone) refer(Reference::kCallee, callee.name, &callee - list.callees.data());
    module_.ids.push_back(callee.id);
  }
  for (Entry& entry : list.entries) {
    if (entry.key != key::kControlPredecessors) continue;
    std::vector<int64_t> ops;
    for (const Span name : list.predecessors) {
      ops.push_back(scope_->names.Find(name));
      if (ops.back() == kNone) refer(Reference::kPredecessor, name, ops.size() - 1);
    }
    entry.value = builder_.AddIntList(ops);
  }
}

void CodeReader::Define(OpId op, bool is_root) {
  const OpId namesake = scope_->names.Add(op);
  if (namesake != kNone || (is_root && scope_->root != kNone)) ReportRedefinition(op, namesake);
  if (is_root) scope_->root = op;
}

// With no `namesake`, it is the root that is defined again.
void CodeReader::ReportRedefinition(OpId op, OpId namesake) {
  const Span name = module_.value_names[op];
  const auto redefines = [&](OpId earlier, std::string message) {
    in_.Report(ReaderRule::kRedefinition, name, std::move(message))
        .notes.push_back({module_.value_names[earlier], "the first is here"});
    Flag(HLOCHECK_COMPUTATION_INCOMPLETE);
  };
  if (namesake == kNone) {
    redefines(scope_->root, Format("{} is a second `ROOT`", in_.Quote(name)));
    return Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE);
  }
  redefines(namesake, Format("{} is already defined", in_.Quote(name)));
  // Its users may mean either one.
  Value& value = module_.values[op];
  if (value.type != module_.values[namesake].type) value = {kUnknownType, kNone, op, scope_->id};
}

}  // namespace hlocheck::hlo
