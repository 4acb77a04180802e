#include <array>

#include "core/support/format.h"
#include "host/tools/diff/comparison.h"
#include "tests/unit/bundled_engine.h"
#include "tests/unit/property.h"

namespace hlocheck {
namespace {

// It reads two earlier values, of which the first two are parameters.
struct GeneratedOp {
  size_t opcode;
  std::array<size_t, 2> operands;
};

constexpr std::array kComparedOpcodes{"add", "subtract", "divide", "power"};

// In any order that defines a value before its use. The root holds them all, so each edit counts.
Modules WrittenAnyhow(const std::vector<GeneratedOp>& ops, std::string_view prefix) {
  std::string text =
      Format("ENTRY e {{\n{0}0 = f32[] parameter(0)\n{0}1 = f32[] parameter(1)\n", prefix);
  std::vector<bool> is_written{true, true};
  is_written.resize(ops.size() + 2);
  for (size_t left = ops.size(); left > 0; --left) {
    size_t i = AnyIndex(ops.size());
    while (is_written[i + 2] || !is_written[ops[i].operands[0]] || !is_written[ops[i].operands[1]])
      i = (i + 1) % ops.size();
    is_written[i + 2] = true;
    text += Format("{0}{1} = f32[] {2}({0}{3}, {0}{4})\n", prefix, i + 2,
                   kComparedOpcodes[ops[i].opcode], ops[i].operands[0], ops[i].operands[1]);
  }
  text += Format("ROOT all = tuple({}0", prefix);
  for (size_t i = 0; i < ops.size(); ++i) text += Format(", {}{}", prefix, i + 2);
  return ReadModules(Input::FromBytes(text + ")\n}\n"));
}

}  // namespace

TEST_CASE("renaming and shuffling keep a program the same, and one edit does not") {
  Engine engine(BundledOptions());
  const Plan& plan = engine.PlanFor("m.hlo");
  CheckProperty([&] {
    std::vector<GeneratedOp> ops(1 + AnyIndex(12));
    for (size_t i = 0; i < ops.size(); ++i)
      ops[i] = {AnyIndex(kComparedOpcodes.size()), {AnyIndex(i + 2), AnyIndex(i + 2)}};
    const Modules before = WrittenAnyhow(ops, "a");
    RC_ASSERT(diff::Compare(before, WrittenAnyhow(ops, "b."), plan).is_same());

    GeneratedOp& edited = ops[AnyIndex(ops.size())];
    size_t& operand = edited.operands[AnyIndex(2)];
    if (AnyIndex(2) == 0) {
      edited.opcode = (edited.opcode + 1) % kComparedOpcodes.size();
    } else {
      operand = operand == 0 ? 1 : 0;
    }
    const size_t items = diff::Compare(before, WrittenAnyhow(ops, "b."), plan).items.size();
    RC_ASSERT(items >= 1 && items <= 4);
  });
}

}  // namespace hlocheck
