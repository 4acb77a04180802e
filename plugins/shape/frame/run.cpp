#include "run.h"

#include "region_order.h"
#include "retry.h"

namespace shape {
namespace {

void RunRuleNow(Op op, Context& context, OpRule rule) {
  Workspace& workspace = context.state<Workspace>();
  if (CheckWithRetry(op, context, workspace, rule)) workspace.passed_ops.Add(op);
}

void RunOwnersBefore(Id next, WaitingOwners& waiting, Context& context) {
  while (const std::optional<WaitingOwners::Owner> owner = waiting.TakeEndedBefore(next)) {
    RunRuleNow(owner->op, context, owner->rule);
  }
}

void RunLastOwners(Module module, Context& context) {
  if (module.is_stablehlo()) RunOwnersBefore(kNone, context.state<WaitingOwners>(), context);
}

const ModuleCheck kLastOwners(kSignature, RunLastOwners);

}  // namespace

void RunRule(Op op, Context& context, OpRule rule) {
  WaitingOwners* waiting = op.module().is_stablehlo() ? &context.state<WaitingOwners>() : nullptr;
  if (waiting != nullptr) RunOwnersBefore(op.id(), *waiting, context);
  if (context.state<Workspace>().passed_ops.HasPrecedentOf(op)) return context.Vouch();
  if (waiting == nullptr || !waiting->Add(op, rule)) RunRuleNow(op, context, rule);
}

}  // namespace shape
