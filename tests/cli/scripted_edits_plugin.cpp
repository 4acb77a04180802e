// Proposes the edits that its `script` option names, on each `negate` of a module.
#include <hlocheck/sdk.h>

#include <csignal>
#include <vector>

namespace scripted_edits {
namespace {

using namespace hlocheck::sdk;

const Rule kEdit({.name = "edit",
                  .severity = Severity::kNote,
                  .summary = "Nothing is edited.",
                  .aliases = {"former-edit"}});
const Option kScript({.name = "script",
                      .type = OptionType::kString,
                      .summary = "What to propose."});

// Turns `-x` into `broadcast(0) - x`.
std::vector<Edit> Subtraction(Op op) {
  const Value zero = Edit::Inserted(op.module(), 0);
  const Value zeros = Edit::Inserted(op.module(), 1);
  return {Edit::Insert(op, {op.type().element(), {}}, NewOp::Constant(0)),
          Edit::Insert(op, op.type(), {"broadcast"_op, {zero}, {{"dimensions"_key, Ints()}}}),
          Edit::Replace(op, {"subtract"_op, {zeros, op.operand(0)}})};
}

std::vector<Edit> Script(std::string_view name, Op op) {
  const Value input = op.operand(0);
  if (name == "subtract" || name == "kill") return Subtraction(op);
  if (name == "conflict") return {Edit::DropOperand(op, 0), Edit::SetOperand(op, 0, input)};
  if (name == "dangle") return {Edit::Erase(op)};
  if (name == "break") return {Edit::Replace(op, {"not"_op, {input}})};
  if (name == "idle") return {Edit::SetOperand(op, 0, input)};
  if (name == "bad-id") return {Edit::SetOperand(op, 0, Edit::Inserted(op.module()))};
  return {Edit::Insert(op, input.type(), {"abs"_op, {input}}),
          Edit::SetOperand(op, 0, Edit::Inserted(op.module()))};
}

void ProposeEdits(Op op, Context& context) {
  const std::string_view script = context.option(kScript).string();
  // This script dies while the result of its edits is being checked.
  if (op.is("subtract"_op)) {
    if (script == "kill") std::raise(SIGKILL);
    return;
  }
  Finding finding = context.Report(kEdit, op.place(), "`{}` is to be edited", op);
  for (const Edit& edit : Script(script, op)) finding.Fix(edit);
}

const OpCheck kCheck(kEdit, {"negate", "subtract"}, ProposeEdits);

}  // namespace
}  // namespace scripted_edits

HLOCHECK_PLUGIN(.name = "scripted-edits",
                .summary = "Proposes edits, some of them faulty, for tests.")
