#include "infer.h"

#include <algorithm>

#include "ports.h"

namespace shape {
namespace {

bool Try(const Subject& op, OpRule rule, Attempt& attempt) {
  if (op.is_hlo()) return rule(op);
  const bool holds = RunBetweenPorts(op, rule);
  if (attempt.faults.empty()) return holds;
  // An error says more than a warning about the same op, and one warning is enough.
  const auto is_advice = [](const Fault& fault) { return fault.rule == &kSpecification; };
  const auto first = std::ranges::find_if(attempt.faults, is_advice);
  const auto from = holds && first != attempt.faults.end() ? first + 1 : first;
  attempt.faults.erase(std::remove_if(from, attempt.faults.end(), is_advice), attempt.faults.end());
  return holds;
}

void Conclude(Op op, Context& context, const Attempt& attempt) {
  if (attempt.revision) {
    context.state<Workspace>().ledger.Record(op.result(attempt.revised_result), *attempt.revision);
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

}  // namespace

void RunRule(Op op, Context& context, OpRule rule) {
  Workspace& workspace = context.state<Workspace>();
  Attempt first;
  const bool holds = Try(Subject(op, context, workspace, first), rule, first);
  if (holds && first.faults.empty() && !first.revision) return;
  if (first.met_unknown) return;
  if (holds || !first.corrected) return Conclude(op, context, first);

  Attempt second{.uses_corrections = true};
  if (Try(Subject(op, context, workspace, second), rule, second)) return Conclude(op, context, second);
  if (second.met_unknown) return;
  if (!ReachedResult(second)) return Conclude(op, context, first);
  second.faults.back().Note(second.corrected.place(),
                            "this goes by what `{}` produces, not by what it declares",
                            NameOf(second.corrected));
  Conclude(op, context, second);
}

}  // namespace shape
