// A call of a StableHLO function, which goes by the signature that the function declares.
#include "../frame/rules.h"

namespace shape {
namespace {

void CheckFunctionCall(Op op, Context& context) {
  if (context.module().is_hlo()) return context.Vouch();
  const CallSignature signature{context, kSignature, op, op.callee(), "callee"};
  if (signature.CheckOperandCount(kSignature) && !signature.CheckOperandTypes()) return;
  signature.CheckResults();
}

const OpCheck kFunctionCall(kSignature, {"call"}, CheckFunctionCall);

}  // namespace
}  // namespace shape
