// A plugin that proposes edits: it removes reshapes and converts that change nothing. It knows no
// file syntax, so the same code rewrites HLO and StableHLO.
#include <hlocheck/sdk.h>

#include <unordered_set>

namespace identity_ops {
namespace {

using namespace hlocheck::sdk;

const Rule kNoChange({
    .name = "no-change",
    .severity = Severity::kNote,
    .summary = "A reshape or a convert gives another type than it is given.",
    .explanation = "Its readers can as well read its operand, and `hlocheck fix` makes them.",
    .example = "x = f32[4] parameter(0)\n"
               "same = f32[4] convert(x)",
});

// The ops at either end of a control dependency, which erasing one would cut.
struct OrderedOps {
  explicit OrderedOps(Context& context) {
    for (const Op op : context.module().ops()) {
      for (const int64_t predecessor : op.ints("control_predecessors"_key)) {
        ids.insert({op.id(), static_cast<Id>(predecessor)});
      }
    }
  }

  std::unordered_set<Id> ids;
};

bool IsAsyncWork(Op op) {
  const List<Op> callers = op.computation().callers();
  return !callers.empty() && callers.front().is("async-start"_op);
}

bool HasSharding(Op op) {
  return op.attribute("sharding"_key) || op.attribute("mhlo.sharding"_key) ||
         op.attribute("sdy.sharding"_key);
}

void CheckChangesSomething(Op op, Context& context) {
  const Value input = op.operand(0);
  const Value output = op.result();
  if (input.type() != output.type() || input.layout() != output.layout()) return;
  // Shorthand has no text or name of its own, and a sharding moves the data.
  if (op.is_implicit() || (input.op() && input.op().is_implicit())) return;
  if (HasSharding(op) || IsAsyncWork(op)) return;
  if (context.state<OrderedOps>().ids.contains(op.id())) return;

  context
      .Report(kNoChange, op.place(), "`{}` changes nothing: `{}` is already `{}`", op, input,
              input.type())
      .Fix(Edit::ReplaceUses(output, input))
      .Fix(Edit::Erase(op));
}

const OpCheck kCheck(kNoChange, {"reshape", "convert"}, CheckChangesSomething);

}  // namespace
}  // namespace identity_ops

HLOCHECK_PLUGIN(.name = "identity-ops",
                .summary = "Removes reshapes and converts that change nothing.")
