// How the ops of a fusion's body use each other.
#include <hlocheck/sdk.h>

#include <unordered_set>

#include "owner.h"

namespace hlocheck::fusion {
namespace {

using namespace sdk;

const Rule kUsedRoot({
    .name = "used-root",
    .summary = "Nothing in a fusion's body reads the root.",
    .explanation = "The root is the last thing that a fusion computes. Usually `ROOT` is on the "
                   "wrong line; to return several values, make the root a tuple of them.",
    .example = "body {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "  minus = f32[4] negate(x)\n"
               "}",
});

const Rule kUnusedValue({
    .name = "unused-value",
    .summary = "Every op of a fusion's body but the root has a user.",
    .explanation = "A fusion is emitted as one expression, from the root down. That holds for "
                   "parameters too, and a control dependency is not a use.",
    .example = "body {\n"
               "  x = f32[4] parameter(0)\n"
               "  y = f32[4] parameter(1)\n"
               "  ROOT minus = f32[4] negate(x)\n"
               "}",
});

const Rule kUnusedEffect({
    .name = "unused-effect",
    .severity = Severity::kOff,
    .summary = "In a fusion's body, even an op with an effect has a user.",
    .explanation = "Today's XLA lets such an op go unused. Older releases reject it.",
    .example = "body {\n"
               "  x = f32[4] parameter(0)\n"
               "  log = () custom-call(x), custom_call_target=\"log\", "
               "custom_call_has_side_effect=true\n"
               "  ROOT minus = f32[4] negate(x)\n"
               "}",
});

// Returns the ops that depend on the root: that they are unused is the same mistake.
std::unordered_set<Id> CheckRootIsUnused(Computation body, Op owner, Context& context) {
  std::unordered_set<Id> dependents;
  const Op root = body.root();
  if (root.result().users().empty()) return dependents;
  for (const Op op : body.ops()) {
    for (size_t i = 0; i < op.operands().size(); ++i) {
      const Op producer = op.operand(i).op();
      if (producer == root && dependents.empty()) {
        context
            .Report(kUsedRoot, op.operand_place(i), "`{}` reads `{}`, the root of fusion `{}`", op,
                    root, owner)
            .Note(root.place(), "the root is here")
            .Help("move `ROOT` to the last op, or return both values in a tuple");
      }
      if (producer == root || dependents.contains(producer.id())) dependents.insert(op.id());
    }
  }
  return dependents;
}

void ReportUnused(Op op, Op owner, Context& context) {
  Finding finding = context.Report(HasOwnEffect(op) ? kUnusedEffect : kUnusedValue, op.place(),
                                   "nothing in fusion `{}` reads `{}`", owner, op);
  const auto number = static_cast<size_t>(op.integer("parameter_number"_key, -1));
  if (number < owner.operands().size()) {
    finding.Note(owner.operand_place(number), "it receives this operand")
        .Help("remove the parameter and the operand, and renumber the later parameters");
  } else {
    finding.Help("remove it, or return it from the fusion's root");
  }
}

void CheckUses(Computation body, Context& context) {
  const Op owner = context.state<Owners>().of(body);
  if (!owner || !body.root() || body.is_incomplete()) return;
  const std::unordered_set<Id> dependents = CheckRootIsUnused(body, owner, context);
  for (const Op op : body.ops()) {
    if (op == body.root() || !op.result().users().empty()) continue;
    if (!dependents.contains(op.id())) ReportUnused(op, owner, context);
  }
}

const ComputationCheck kUsesCheck(kUnusedValue, CheckUses);

}  // namespace
}  // namespace hlocheck::fusion
