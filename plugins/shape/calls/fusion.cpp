// MHLO's fusion. HLO's has a plugin of its own.
#include "../guards/aliasing.h"
#include "../guards/family.h"

namespace shape {
namespace {

bool RequireFusedSignature(const CheckedOp& op) {
  const Callee body(op, 0, "body");
  // A body with no arguments reads the values around it.
  if (body.parameter_count() != 0 && !body.RequireParameterCount(op.input_count())) return false;
  for (size_t i = 0; i < body.parameter_count(); ++i) {
    if (!body.RequireArgument(i, op.input(i))) return false;
  }
  const bool is_packed = op.results().size() == 1 && op.declared().is_tuple() &&
                         (body.result_count() != 1 || !body.result().is_tuple());
  const auto returned = [&](size_t i) { return body.result(i); };
  return is_packed ? op.Produces(op.TupleOf(body.result_count(), returned))
                   : op.ProducesEach(body.result_count(), returned);
}

// The verifier looks only at its aliases. The rest shows when it is lowered to HLO.
bool CheckMhloFusion(const CheckedOp& op) {
  if (!RequireAliasedParts(op) || !RequireAliasedShapes(op, kExact)) return false;
  if (!op.callee().is_incomplete()) RequireFusedSignature(op.Advising());
  return true;
}

void CheckFusion(Op op, Context& context) {
  if (context.module().is_hlo()) return context.Vouch();
  RunRule(op, context, CheckMhloFusion);
}

const OpCheck kFusion(kAlias, {"fusion"}, CheckFusion);

}  // namespace
}  // namespace shape
