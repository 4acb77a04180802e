#include "tests/unit/rewrite_harness.h"

namespace hlocheck {
namespace {

std::string InEntry(const std::string& ops) {
  return "ENTRY e {\n  x = f32[2] parameter(0)\n" + ops + "}\n";
}

const char* const kChainOfThree =
    "  a = f32[2] abs(x)\n"
    "  b = f32[2] abs(a)\n"
    "  ROOT c = f32[2] abs(b)\n";

}  // namespace

TEST_CASE("erasing keeps line ends, comments and whatever shares the line") {
  const Editing m(
      "\xef\xbb\xbf"
      "ENTRY e {\r\n"
      "\ta = f32[] constant(1),\r\n"
      "\t    metadata={op_name=\"é\"}  \r\n"
      "  b = f32[] constant(2)  // why\r\n"
      "  c = f32[] constant(3) ROOT r = f32[] constant(4) d = f32[] constant(5)\r\n"
      "}");
  CHECK(m.Apply({{m.Erase("a"), m.Erase("b")}, {m.Erase("c"), m.Erase("d")}}) ==
        "\xef\xbb\xbf"
        "ENTRY e {\r\n  // why\r\n  ROOT r = f32[] constant(4)\r\n}");
}

TEST_CASE("replacements chain through erased values, and the root moves") {
  const Editing m(InEntry(kChainOfThree));
  CHECK(m.Apply({{m.ReplaceUses("b", m.value("a")), m.Erase("b")},
                 {m.ReplaceUses("c", m.value("b")), m.Erase("c")}}) ==
        InEntry("  ROOT a = f32[2] abs(x)\n"));
}

TEST_CASE("an inserted op can read the value that it replaces") {
  const Editing m(
      "ENTRY %e {\r\n\t%copy_1 = f32[2] parameter(0)\r\n\tROOT %r = f32[2] abs(f32[2] "
      "%copy_1)\r\n}");
  const NewParts copy{opcode::kCopy, {m.value("copy_1")}, {F32Array({2})}};
  CHECK(
      m.Apply({{m.With(EditKind::kInsertOp, "r", copy), m.ReplaceUses("copy_1", m.inserted())}}) ==
      "ENTRY %e {\r\n\t%copy_1 = f32[2] parameter(0)\r\n\t%copy_2 = f32[2] copy(%copy_1)\r\n"
      "\tROOT %r = f32[2] abs(f32[2] %copy_2)\r\n}");
}

TEST_CASE("a new type reaches the operands and signatures that repeat it") {
  const Editing m(
      "ENTRY %e (x: f32[2]) -> f32[2] {\n"
      "  %x = f32[2]{0} parameter(0)\n"
      "  ROOT %r = f32[2]{0} abs(f32[2]{0} %x)\n}");
  const NewParts longer{.types = {F32Array({3})}};
  CHECK(m.Apply(
            {{m.With(EditKind::kSetType, "x", longer), m.With(EditKind::kSetType, "r", longer)}}) ==
        "ENTRY %e (x: f32[3]) -> f32[3] {\n"
        "  %x = f32[3] parameter(0)\n"
        "  ROOT %r = f32[3] abs(f32[3] %x)\n}");
}

TEST_CASE("index comments stay true when items are dropped") {
  const Editing m(
      InEntry("  y = s8[] parameter(1)\n  t = (f32[2], s8[], /*index=2*/f32[2], s8[]) tuple(x, y, "
              "/*index=2*/x, y)\n"));
  CHECK(m.Apply({{m.On(EditKind::kDropOperand, "t"), m.On(EditKind::kDropResult, "t")}}) ==
        InEntry("  y = s8[] parameter(1)\n  t = (s8[], f32[2], /*index=2*/s8[]) tuple(y, x, "
                "/*index=2*/y)\n"));
}

TEST_CASE("attributes are set, added and removed in HLO's own spelling") {
  const Editing m(
      InEntry("  s = f32[1] slice(x), slice={[0:1]}\n"
              "  c = pred[2] compare(x, x), direction=LT, sharding={replicated}, "
              "metadata={op_name=\"a, b\"}\n"
              "  k = f32[2] custom-call(x), custom_call_target=\"old\"\n"));
  const NewAttribute effect{"custom_call_has_side_effect", HLOCHECK_ATTRIBUTE_BOOL, {1}};
  CHECK(m.Apply({{m.Set("s", {IntsNamed("slice_limits", {2}), IntsNamed("slice_strides", {2})}),
                  m.Set("c", {StringNamed("direction", "GE"), {"sharding"}}),
                  m.Set("k", {StringNamed("custom_call_target", "a\"b"), effect})}}) ==
        InEntry("  s = f32[1] slice(x), slice={[0:2:2]}\n"
                "  c = pred[2] compare(x, x), direction=GE, metadata={op_name=\"a, b\"}\n"
                "  k = f32[2] custom-call(x), custom_call_target=\"a\\042b\", "
                "custom_call_has_side_effect=true\n"));
}

TEST_CASE("a replaced op keeps its name, sharding and metadata") {
  const Editing m(
      InEntry("  b = f32[2,2] broadcast(x), dimensions={0}, sharding={replicated}, "
              "metadata={op_name=\"b\"}\n"));
  const auto constant = [&](std::vector<double> elements) {
    return m.Apply({{m.With(EditKind::kReplaceOp, "b",
                            {opcode::kConstant, {}, {}, {RealLiteral(std::move(elements))}})}});
  };
  CHECK(constant({1, 0.5, -2, 1e30}) ==
        InEntry("  b = f32[2,2] constant({ {1.0, 0.5}, {-2.0, 1.0e+30} }), sharding={replicated}, "
                "metadata={op_name=\"b\"}\n"));
  CHECK_THROWS_WITH(constant({1, 2, 3}),
                    "a fix of `test.rule` needs to write a constant of type `f32[2,2]` from 3 of "
                    "its elements, which hlocheck cannot do");
}

TEST_CASE("a finding that clashes with an earlier one waits, whole") {
  const Editing m(InEntry(kChainOfThree));
  const auto become = [&](const char* name, Id opcode) {
    return m.With(EditKind::kReplaceOp, name, {opcode, {m.value("x")}});
  };
  CHECK(m.Apply({{become("a", opcode::kSine)},
                 {become("b", opcode::kTan), become("a", opcode::kTan)}}) ==
        InEntry("  a = f32[2] sine(x)\n  b = f32[2] abs(a)\n  ROOT c = f32[2] abs(b)\n"));
}

TEST_CASE("a finding that erases what another needs waits, and so do those that rely on it") {
  const Editing m(InEntry("  a = f32[2] abs(x)\n  b = f32[2] abs(a)\n  ROOT c = f32[2] abs(x)\n"));
  CHECK(m.Apply({{m.Erase("a")}, {m.Erase("b")}}) == InEntry("  ROOT c = f32[2] abs(x)\n"));
  CHECK(m.Apply({{m.Erase("a")},
                 {m.Erase("b")},
                 {m.On(EditKind::kSetOperand, "c", 0, m.value("b"))}}) == InEntry(kChainOfThree));
}

TEST_CASE("two values do not replace each other") {
  const Editing m(
      InEntry("  a = f32[2] abs(x)\n  b = f32[2] abs(x)\n  ROOT c = f32[2] add(a, b)\n"));
  CHECK(m.Apply({{m.ReplaceUses("b", m.value("a")), m.Erase("b")},
                 {m.ReplaceUses("a", m.value("b")), m.Erase("a")}}) ==
        InEntry("  a = f32[2] abs(x)\n  ROOT c = f32[2] add(a, a)\n"));
}

TEST_CASE("edits that cannot be made name their rule and the cause") {
  const Editing m(InEntry(kChainOfThree));
  CHECK_THROWS_WITH(m.Apply({{m.Erase("a")}}),
                    "a fix of `test.rule` erases `a`, which `b` still reads");
  CHECK_THROWS_WITH(m.Apply({{m.ReplaceUses("a", m.value("a"))}}),
                    "a fix of `test.rule` replaces `a` by itself");
  CHECK_THROWS_WITH(m.Apply({{m.ReplaceUses("b", m.value("a")), m.ReplaceUses("b", m.value("x"))}}),
                    "a fix of `test.rule` replaces `b` twice");
  CHECK_THROWS_WITH(m.Apply({{m.Erase("a"), m.On(EditKind::kDropOperand, "a")}}),
                    "a fix of `test.rule` both erases and changes `a`");
}

TEST_CASE("an ignore comment goes with its op, and never passes to another") {
  const Editing m(R"(ENTRY main {
  x = f32[4] parameter(0)  // hlocheck: ignore[stays]
  a = f32[4] abs(x)  // hlocheck: ignore[beside]
  // hlocheck: ignore[far]
  // A remark.
  // hlocheck: ignore[near]
  b = f32[4] abs(x)
  // hlocheck: ignore[above]
  c = f32[4] abs(x)  // Another.
  d = f32[4] abs(x) e = f32[4] abs(x)  // hlocheck: ignore[shared]
  // hlocheck: ignore[root]
  ROOT r = f32[4] negate(x)
})");
  const NewParts copy{opcode::kCopy, {m.value("x")}, {F32Array({4})}};
  CHECK(m.Apply({{m.Erase("a"), m.Erase("b"), m.Erase("c"), m.Erase("d")},
                 {m.With(EditKind::kInsertOp, "r", copy)}}) == R"(ENTRY main {
  x = f32[4] parameter(0)  // hlocheck: ignore[stays]
  // A remark.
  // Another.
  e = f32[4] abs(x)  // hlocheck: ignore[shared]
  copy_1 = f32[4] copy(x)
  // hlocheck: ignore[root]
  ROOT r = f32[4] negate(x)
})");
}

}  // namespace hlocheck
