// Who calls a fusion's body.
#include <hlocheck/sdk.h>

#include "owner.h"

namespace hlocheck::fusion {
namespace {

using namespace sdk;

const Rule kSharedBody({
    .name = "shared-body",
    .summary = "A body belongs to one fusion, and is not the entry computation.",
    .explanation = "Passes rewrite a body together with its fusion, which would break any other "
                   "user. Give each fusion a copy.",
    .example = "a = f32[4] fusion(x), kind=kLoop, calls=body\n"
               "b = f32[4] fusion(y), kind=kLoop, calls=body",
});

const Rule kCalledBody({
    .name = "called-body",
    .severity = Severity::kWarning,
    .summary = "Only its fusion calls a body.",
    .explanation = "XLA accepts another caller, but it gives a fusion's body no schedule and no "
                   "buffers, which that caller needs.",
    .example = "a = f32[4] fusion(x), kind=kLoop, calls=body\n"
               "b = f32[4] call(y), to_apply=body",
});

void CheckCallers(Computation body, Context& context) {
  const Op owner = context.state<Owners>().of(body);
  // A call that is wrong already may well name the wrong computation.
  if (!owner || !owner.passed()) return;
  if (body.is_entry()) {
    context
        .Report(kSharedBody, owner.opcode_place(), "the body `{}` is the entry computation", body)
        .Note(body.place(), "`{}` is defined here", body)
        .Help("give the fusion a copy of it, or make another computation the entry");
  }
  for (const Op caller : body.callers()) {
    if (caller == owner || !caller.passed()) continue;
    context
        .Report(caller.is("fusion"_op) ? kSharedBody : kCalledBody, caller.opcode_place(),
                "`{}` calls `{}`, which is the body of fusion `{}`", caller, body, owner)
        .Note(owner.place(), "`{}` owns it", owner)
        .Help("give each a copy of the computation");
  }
}

const ComputationCheck kCallersCheck(kSharedBody, CheckCallers);

}  // namespace
}  // namespace hlocheck::fusion
