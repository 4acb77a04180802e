// Cycles of calls, which HLO forbids.
#include <hlocheck/sdk.h>

#include <string>
#include <unordered_set>
#include <vector>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kRecursion({
    .name = "recursion",
    .summary = "No HLO computation calls itself, directly or through others.",
    .explanation = "That holds for fusions' bodies and composites' decompositions too. Write the "
                   "repetition as a `while` loop.",
    .example = "again {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT more = f32[4] call(x), to_apply=again\n"
               "}",
    .replaces = {"syntax.undefined-computation"},
});

Computation NamedHome(Op op) {
  Computation home = op.computation();
  while (home.is_implicit() && home.parent()) home = home.parent();
  return home;
}

// HLO defines a callee before its callers, so every cycle has a call that breaks this order.
std::vector<Call> CallsOutOfOrder(Module module) {
  std::vector<Call> calls;
  for (const Computation callee : module.computations()) {
    if (callee.is_implicit()) continue;
    for (const Op caller : callee.callers()) {
      if (NamedHome(caller).id() <= callee.id()) calls.push_back({caller, callee});
    }
  }
  return calls;
}

void CheckRecursion(Module module, Context& context) {
  if (!module.is_hlo()) return;
  const std::vector<Call> suspects = CallsOutOfOrder(module);
  if (suspects.empty()) return;
  const CallCycles cycles(module);
  std::unordered_set<Id> explained_groups;
  std::unordered_set<Id> reported_ops;
  for (const Call& call : suspects) {
    const auto& [op, callee] = call;
    if (!cycles.IsRecursive(call) || !reported_ops.insert(op.id()).second) continue;
    const std::string way = callee == op.computation()
                                ? "the computation that it is in"
                                : Format("which leads back to `{}`", op.computation());
    Finding finding = context.Report(kRecursion, op.opcode_place(),
                                     "{} recurses: it calls `{}`, {}", op.opcode(), callee, way);
    finding.Help("HLO has no recursion; use a `while` loop");
    if (explained_groups.insert(cycles.group(callee)).second) {
      NoteCalls(finding, cycles.WayBack(call));
    }
  }
}

const ModuleCheck kRecursionCheck(kRecursion, CheckRecursion);

}  // namespace
}  // namespace hlocheck::structure
