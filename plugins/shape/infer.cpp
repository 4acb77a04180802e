#include "infer.h"

namespace shape {
namespace {

void Conclude(Op op, Context& context, const Attempt& attempt) {
  if (attempt.revision) context.state<Workspace>().ledger.Record(op.result(), *attempt.revision);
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

}  // namespace

void RunRule(Op op, Context& context, OpRule rule) {
  // The rules have XLA's meaning, which StableHLO does not share throughout.
  if (!op.module().is_hlo()) return;
  Workspace& workspace = context.state<Workspace>();
  Attempt first;
  const bool holds = rule(Subject(op, context, workspace, first));
  if (holds && first.faults.empty() && !first.revision) return;
  if (first.met_unknown) return;
  if (holds || !first.corrected) return Conclude(op, context, first);

  Attempt second{.uses_corrections = true};
  if (rule(Subject(op, context, workspace, second))) return Conclude(op, context, second);
  if (second.met_unknown) return;
  if (!ReachedResult(second)) return Conclude(op, context, first);
  second.faults.back().Note(second.corrected.place(),
                            "this goes by what `{}` produces, not by what it declares",
                            second.corrected.name());
  Conclude(op, context, second);
}

}  // namespace shape
