// In HLO, a loop's state and a conditional's result keep one sharding wherever they are annotated.
#include <unordered_set>
#include <vector>

#include "fault.h"
#include "grid.h"

namespace hlocheck::sharding {
namespace {

const Rule kControlFlow({
    .name = "control-flow",
    .summary = "A loop's state, or a conditional's result, has one sharding throughout.",
    .explanation = "For a `while` that is the op, its body's parameter and root, and its "
                   "condition's parameter. For a `conditional` it is the op and its branches' "
                   "roots. Any of them may have no sharding.",
    .example = "step {\n"
               "  ROOT state = f32[8] parameter(0), sharding={devices=[2]<=[2]}\n"
               "}\n"
               "loop = f32[8] while(x), condition=test, body=step, sharding={replicated}",
});

// Pairs of attributes, since many ops can share one wide tuple's sharding.
struct AlikeShardings {
  std::unordered_set<uint64_t> pairs;
};

Sharding ElementOrWhole(Sharding sharding, size_t index) {
  return sharding.is_tuple() ? sharding.elements()[index] : sharding;
}

MaybeFault CompareShardings(Op op, Op first, Op second) {
  const Sharding a = Sharding::Read(first.attribute("sharding"_key), first.computation());
  const Sharding b = Sharding::Read(second.attribute("sharding"_key), second.computation());
  const auto count_of = [](Sharding whole) {
    return whole.is_tuple() ? whole.elements().size() : 1;
  };
  if (a.is_tuple() && b.is_tuple() && count_of(a) != count_of(b)) return {};
  const size_t count = count_of(a.is_tuple() ? a : b);
  for (size_t i = 0; i < count; ++i) {
    if (PlacesAlike(ElementOrWhole(a, i), ElementOrWhole(b, i))) continue;
    return Fault(kControlFlow, "{}the {} is sharded `{}` at `{}`, but `{}` at `{}` in `{}`",
                 count > 1 ? Format("element {} of ", i) : "",
                 op.is("while"_op) ? "loop's state" : "conditional's result", ElementOrWhole(a, i),
                 first, ElementOrWhole(b, i), second, second.computation())
        .Note(second.place("sharding"_key), Format("`{}` is sharded here", second))
        .Help("give them one sharding, and reshard with a `copy` where another is needed");
  }
  return {};
}

void CheckControlFlow(Op op, Context& context) {
  if (!op.module().is_hlo()) return;
  Op first;
  // False once there is a finding.
  const auto compare = [&](Op other) {
    const Attribute written = other ? other.attribute("sharding"_key) : Attribute();
    if (!written || !other.passed()) return true;
    if (!first) first = other;
    const Attribute wanted = first.attribute("sharding"_key);
    if (written == wanted) return true;
    std::unordered_set<uint64_t>& alike = context.state<AlikeShardings>().pairs;
    if (alike.contains(PairOf(wanted.id(), written.id()))) return true;
    if (!Holds(CompareShardings(op, first, other), context, op.place("sharding"_key))) return false;
    alike.insert(PairOf(wanted.id(), written.id()));
    return true;
  };
  compare(op);
  if (op.is("while"_op)) {
    if (op.callees().size() != 2 || !compare(op.callee(1).root())) return;
    for (const Computation callee : op.callees()) {
      if (!callee.parameters().empty() && !compare(callee.parameters().front().op())) return;
    }
    return;
  }
  for (const Computation branch : op.callees()) {
    if (!compare(branch.root())) return;
  }
}

const OpCheck kControlFlowCheck(kControlFlow, {"while", "conditional"}, CheckControlFlow);

}  // namespace
}  // namespace hlocheck::sharding
