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

// Has a kernel do it, which also gives a scratch array that is laid out as the operand is.
std::vector<Edit> Kernel(Op op) {
  const Value input = op.operand(0);
  const NewType scratch(op.module().element("u8"_element), input.type().dims(),
                        NewLayout::Like(input.layout()));
  const NewAttribute config = NewAttribute::Dictionary(
      "backend_config"_key,
      {NewAttribute::Dictionary(Key::Named("tile"), {{Key::Named("rows"), 8}})});
  return {Edit::Insert(op, std::vector<NewType>{scratch, {op.type(), op.result().layout()}},
                       {"custom-call"_op,
                        {input},
                        {{"custom_call_target"_key, "minus"},
                         {"api_version"_key, "API_VERSION_TYPED_FFI"},
                         config}}),
          Edit::ReplaceUses(op.result(), Edit::Inserted(op.module(), 1)), Edit::Erase(op)};
}

std::vector<Edit> Script(std::string_view name, Op op) {
  if (name == "kernel") return Kernel(op);
  if (name == "outline-and-erase") return {Edit::Outline({op}, {"call"_op}), Edit::Erase(op)};
  if (name == "outline-nothing") return {Edit::Outline({}, {"call"_op})};
  if (name == "outline-to-map") return {Edit::Outline({op}, {"map"_op})};
  if (name == "outline-nameless") return {Edit::Outline({op}, NewOp::Composite(""))};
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
