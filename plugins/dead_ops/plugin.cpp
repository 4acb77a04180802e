// Reports what a module does not need, with the edits that remove it.
#include <string>
#include <vector>

#include "obligations.h"
#include "removal_edits.h"
#include "rules.h"
#include "sweep.h"

namespace dead_ops {
namespace {

std::string OpText(Op op) {
  return op.name().empty() ? Format("this `{}`", op.spelling())
                           : Format("`{}`", NameOf(op.result()));
}

// "; 2 more ops and 1 computation would go with it", or nothing.
std::string Dependants(const Removal& removal) {
  const bool counts_itself = !removal.ops.empty() && removal.ops.front() == removal.op;
  const size_t ops = removal.ops.size() - (counts_itself ? 1 : 0);
  size_t callees = 0;
  for (const Computation callee : removal.computations) callees += callee.is_implicit() ? 0 : 1;
  if (ops + callees == 0) return "";
  const bool is_hlo = removal.op.module().is_hlo();
  return Format("; {}{}{} would go with it", ops != 0 ? Counted(ops, "more op") : "",
                ops != 0 && callees != 0 ? " and " : "",
                callees != 0 ? Counted(callees, is_hlo ? "computation" : "function") : "");
}

std::string UnreadOutputsText(const std::vector<bool>& unread) {
  std::vector<int64_t> indices;
  for (size_t i = 0; i < unread.size(); ++i) {
    if (unread[i]) indices.push_back(static_cast<int64_t>(i));
  }
  return indices.size() == 1 ? Format("output {}", indices[0]) : Format("outputs {}", indices);
}

std::string Complaint(const Sweep& sweep, const Removal& removal) {
  const Op op = removal.op;
  if (removal.rule == &kEmptyResult) {
    return Format("{} computes `{}`, which has no elements", OpText(op), op.type());
  }
  if (removal.rule == &kUnusedOutput) {
    return Format("nothing reads {} of fusion `{}`", UnreadOutputsText(sweep.TrimOf(op).outputs),
                  op);
  }
  return Format(op.results().empty() ? "{} has no result and no effect" : "nothing needs {}",
                OpText(op));
}

void ReportLostEffect(Op op, Op twin, Context& context) {
  context
      .Report(kLostEffect, op.place(),
              "this call of `{}` will be dropped: nothing needs its result, "
              "and it is not marked as having an effect",
              op.string("custom_call_target"_key))
      .Note(twin.place("custom_call_has_side_effect"_key), "this call of the same target is marked")
      .Help("add `{}` if the call must happen",
            op.module().is_hlo() ? "custom_call_has_side_effect=true" : "has_side_effect = true");
}

void ReportUnreachable(Computation computation, Context& context) {
  context
      .Report(
          kUnusedComputation, computation.place(), "{} `{}` is {}",
          computation.module().is_hlo() ? "computation" : "private function", NameOf(computation),
          computation.callers().empty() ? "never called" : "called only by code that never runs")
      .Fix(Edit::Erase(computation));
}

void CheckModule(Module module, Context& context) {
  // Text that could not be read may hold a use of anything.
  for (const Computation computation : module.computations()) {
    if (computation.is_incomplete()) return;
  }

  Obligations obligations(context);
  const Sweep sweep(context, obligations);
  for (const Op call : sweep.lost_effects()) {
    ReportLostEffect(call, obligations.MarkedTwin(call), context);
  }
  for (const Removal& removal : sweep.removals()) {
    Finding finding = context.Report(*removal.rule, removal.op.place(), "{}{}",
                                     Complaint(sweep, removal), Dependants(removal));
    ProposeEdits(sweep, removal, finding);
  }
  if (!HasEntryPoint(module)) return;
  for (const Computation computation : module.computations()) {
    if (sweep.IsReachable(computation) || computation.is_region() || computation.is_implicit())
      continue;
    ReportUnreachable(computation, context);
  }
}

const ModuleCheck kCheckModule(kUnusedOp, CheckModule);

}  // namespace
}  // namespace dead_ops

HLOCHECK_PLUGIN(
        .name = "dead-ops",
        .summary = "Ops, computations and outputs that nothing needs; `hlocheck fix` removes them.",
        .builds_on = {}, .runs_after = {"structure", "shape"})
