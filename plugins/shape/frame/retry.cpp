#include "retry.h"

#include <algorithm>

#include "allowed_types.h"

namespace shape {
namespace {

bool Try(const CheckedOp& op, OpRule rule, Attempt& attempt) {
  if (op.is_hlo()) return rule(op);
  const bool holds = RunOnAllowedTypes(op, rule);
  if (attempt.faults.empty()) return holds;
  // An error says more than a warning about the same op, and one warning is enough.
  const auto is_advice = [](const Fault& fault) { return fault.rule == &kSpecification; };
  const auto first = std::ranges::find_if(attempt.faults, is_advice);
  const auto from = holds && first != attempt.faults.end() ? first + 1 : first;
  attempt.faults.erase(std::remove_if(from, attempt.faults.end(), is_advice), attempt.faults.end());
  return holds;
}

void Conclude(Op op, Context& context, const Attempt& attempt) {
  if (attempt.correction) {
    Workspace& workspace = context.state<Workspace>();
    workspace.corrections.Record(op.result(attempt.corrected_result), *attempt.correction);
    if (attempt.correction->is_binding) workspace.passed_ops.Abandon(context);
  }
  for (const Fault& fault : attempt.faults) {
    Finding finding = context.Report(*fault.rule, fault.place, "{}", fault.message);
    for (const auto& [place, text] : fault.notes) finding.Note(place, "{}", text);
    finding.Help("{}", fault.help);
  }
}

// An attempt that failed only at its result got past all that the other one can have tripped on.
bool ReachedResult(const Attempt& attempt) {
  return !attempt.faults.empty() && attempt.faults.back().rule == &kResult;
}

// The type that the entry layout, or else its computation's signature, gives an HLO parameter.
Type StatedType(Op parameter) {
  const Computation home = parameter.computation();
  if (home.has_bad_signature()) return {};
  const Attribute layout = parameter.module().attribute("entry_computation_layout"_key);
  const Key key = "parameter_types"_key;
  const Attribute types = home.is_entry() && layout ? layout[key] : home.attribute(key);
  if (types.size() != home.parameters().size()) return {};
  return types[static_cast<size_t>(parameter.integer("parameter_number"_key))].type();
}

// Suspects each parameter that a failing op reads and that is stated to have another type, so that
// its later users are excused. Gives whether one has an error already, which excuses this op too.
bool SuspectParameters(Op op, Corrections& corrections) {
  bool is_reported = false;
  for (const Value value : op.operands()) {
    const Op source = value.op();
    if (!source || !source.is("parameter"_op) || corrections.Find(value) != nullptr) continue;
    const Type stated = StatedType(source);
    if (!stated || !stated.is_known() || stated == value.type()) continue;
    corrections.Record(value, {Shape(stated)});
    is_reported = is_reported || !source.passed();
  }
  return is_reported;
}

void NoteCorrection(Fault& fault, Value value) {
  const bool is_parameter = value.op() && value.op().is("parameter"_op);
  fault.Note(value.place(), "this goes by what {}, not by what it declares",
             Format(is_parameter ? "the signature says of `{}`" : "`{}` produces", NameOf(value)));
}

// For an op whose first attempt has failed.
void Retry(Op op, Context& context, Workspace& workspace, OpRule rule, const Attempt& first) {
  // Until a parameter has earned an error, it is what it declares.
  if (!SuspectParameters(op, workspace.corrections) && !first.corrected) {
    return Conclude(op, context, first);
  }
  Attempt second{.uses_corrections = true};
  if (Try(CheckedOp(op, context, workspace, second), rule, second)) {
    return Conclude(op, context, second);
  }
  if (second.met_unknown) return;
  if (!ReachedResult(second)) return Conclude(op, context, first);
  if (second.corrected) NoteCorrection(second.faults.back(), second.corrected);
  Conclude(op, context, second);
}

}  // namespace

bool CheckWithRetry(Op op, Context& context, Workspace& workspace, OpRule rule) {
  Attempt first;
  const bool holds = Try(CheckedOp(op, context, workspace, first), rule, first);
  if (holds && first.faults.empty() && !first.correction) return true;
  if (first.met_unknown) return false;
  if (holds) {
    Conclude(op, context, first);
  } else {
    Retry(op, context, workspace, rule, first);
  }
  return false;
}

}  // namespace shape
