// Ops that repeat an earlier one.
#include <doctest/doctest.h>

#include <filesystem>

#include "tests/unit/bundled_engine.h"
#include "tests/unit/copying.h"

namespace hlocheck::testing {
namespace {

// Of each op: its precedent, or -1.
std::vector<int> PrecedentsIn(std::string_view text) {
  const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text));
  CHECK(module->findings.empty());
  std::vector<int> precedents;
  for (const Op& op : module->ops) precedents.push_back(static_cast<int>(op.precedent));
  return precedents;
}

std::vector<std::string> RulesBrokenBy(std::string_view text) {
  Engine engine(BundledOptions());
  const Plan& plan = engine.PlanFor("-");
  CHECK(EffectOfCopying(text, plan) == "");
  std::vector<std::string> rules;
  for (const Finding& finding : RunPlugins(*ReadModule(Input::FromBytes(text)), plan).findings) {
    if (finding.severity != Severity::kNote) rules.emplace_back(finding.rule->id);
  }
  return rules;
}

std::string RepeatsFixture(const std::string& ending) {
  return std::string(Input::FromPath(HLOCHECK_SOURCE_DIR "/tests/binary/repeats" + ending).bytes());
}

constexpr std::string_view kReducers = R"(HloModule m
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT c = f32[] add(a, b)
}
most {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT c = f32[] maximum(a, b)
}
count {
  a = s32[] parameter(0)
  b = s32[] parameter(1)
  ROOT c = s32[] add(a, b)
}
)";

}  // namespace

TEST_CASE("copying changes nothing about any test module in which every line repeats") {
  Engine engine(BundledOptions({"strict", "compiled"}));
  Engine plain(BundledOptions());
  size_t copies = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(HLOCHECK_SOURCE_DIR "/tests/cases")) {
    if (file.path().extension() != ".hlo" && file.path().extension() != ".mlir") continue;
    CAPTURE(file.path());
    const std::string text = WithTwinLines(Input::FromPath(file.path()).bytes());
    CHECK(EffectOfCopying(text, (text.size() % 2 == 0 ? plain : engine).PlanFor("-")) == "");
    const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text));
    copies += module->ops.size() - std::ranges::count(module->ops, kNone, &Op::precedent);
  }
  CHECK(copies > 1000);
}

TEST_CASE("an HLO op has a precedent whatever its names, but not with other types or attributes") {
  CHECK(PrecedentsIn(std::string(kReducers) + R"(ENTRY main {
  %x = f32[4] parameter(0)
  %y = f32[4] parameter(1)
  %z = f32[2] parameter(2)
  %r.1 = f32[4] all-reduce(%x), channel_id=1, to_apply=%sum, metadata={op_name="a"}
  %r.2 = f32[4] all-reduce(%y), channel_id=22, to_apply=%most, metadata={op_name="b\'"}
  %r.3 = f32[4] all-reduce(%y), channel_id=0, to_apply=%sum, metadata={op_name="a"}
  %r.4 = f32[4] all-reduce(%y), channel_id=3, to_apply=%count, metadata={op_name="a"}
  %r.5 = f32[4] all-reduce(%z), channel_id=4, to_apply=%sum, metadata={op_name="a"}
  %t = (f32[4], f32[4]) tuple(f32[4] %x, /*index=1*/f32[4] %y)
  %u = (f32[4], f32[4]) tuple(f32[4] %y, f32[4] %x)
  %e.1 = f32[4] get-tuple-element(%t), index=0
  %e.2 = f32[4] get-tuple-element(%u), index=1
  %e.3 = f32[4] get-tuple-element(%u), index=0
  ROOT %e.4 = f32[4] get-tuple-element(%t), index=1
})") == std::vector{-1, 0, -1, 0,  0,  -1, -1, 6,  -1,  // The reducers.
                    -1, 9, -1, -1, 12, -1, -1, -1, -1, 17, -1, -1, 19, 20});
}

TEST_CASE("a StableHLO op has a precedent whatever its names and location") {
  CHECK(PrecedentsIn(R"(func.func @main(%x: tensor<4xf32>, %arg1: tensor<4xf32>) {
  %0 = stablehlo.add %x, %x : tensor<4xf32> loc(#a)
  %cst_1 = stablehlo.add %0, %arg1 : tensor<4xf32> loc(#loc2)
  %2 = stablehlo.multiply %cst_1, %x : tensor<4xf32> loc(#a)
  return
}
#a = loc("a")
#loc2 = loc("b")
)") == std::vector{-1, 0, -1, -1});
}

TEST_CASE("an op in a proto has a precedent whatever its name, id, metadata and callee") {
  // A proto leaves out a parameter's number if that is 0.
  CHECK(PrecedentsIn(RepeatsFixture(".pb")) ==
        std::vector{-1, -1, -1, 0,  1,  -1, -1, -1, -1,  // The reducers.
                    -1, -1, -1, 10, 11, -1, -1, -1, -1, -1, 16, 18, -1, -1, -1, -1});
}

TEST_CASE("an op in bytecode has a precedent whatever its operands and regions compute") {
  const std::vector expected{-1, -1, 0, -1, -1, -1, 5, -1, -1, -1, 7, -1, 9, -1, 1};
  CHECK(PrecedentsIn(RepeatsFixture(".plain.mlirbc")) == expected);
  CHECK(PrecedentsIn(RepeatsFixture(".1.17.0.mlirbc")) == expected);
}

// A small step turns an id or an index into its neighbour's, and so one op into a near twin.
TEST_CASE("copying changes nothing about a binary file, whichever of its bytes is changed") {
  Engine engine(BundledOptions());
  const Plan& plan = engine.PlanFor("-");
  for (const std::string ending : {".pb", ".plain.mlirbc", ".1.17.0.mlirbc"}) {
    CAPTURE(ending);
    const std::string whole = RepeatsFixture(ending);
    CHECK(EffectOfCopying(whole, plan) == "");
    // Bytecode's numbers have a marker in their lowest bit.
    const int step = ending == ".pb" ? 1 : 2;
    for (size_t at = 0; at < whole.size(); ++at) {
      CAPTURE(at);
      for (const int change : {-step, step}) {
        std::string bytes = whole;
        bytes[at] = static_cast<char>(bytes[at] + change);
        REQUIRE(EffectOfCopying(bytes, plan) == "");
      }
    }
  }
}

TEST_CASE("a line that looks like a right one is still checked") {
  using Rules = std::vector<std::string>;
  const auto after_right_lines = [](std::string_view line) {
    return RulesBrokenBy(std::string(kReducers) + R"(ENTRY main {
  x = f32[4] parameter(0)
  y = f32[4,2] parameter(1)
  zero = f32[] constant(0)
  t = (f32[4]) tuple(x)
  r.1 = f32[] reduce(x, zero), dimensions={0}, to_apply=sum
  r.2 = f32[] reduce(x, zero), dimensions={0}, to_apply=sum
  e.1 = f32[4] get-tuple-element(t), index=0
  ROOT e.2 = f32[4] get-tuple-element(t), index=0
  )" + std::string(line) +
                         "\n}\n");
  };
  CHECK(after_right_lines("r.3 = f32[] reduce(x, zero), dimensions={0}, to_apply=most").empty());
  CHECK(after_right_lines("r.3 = f32[] reduce(y, zero), dimensions={0}, to_apply=sum") ==
        Rules{"shape.result"});
  CHECK(after_right_lines("r.3 = f32[] reduce(x, zero), dimensions={0}, to_apply=count") ==
        Rules{"shape.signature"});
  CHECK(after_right_lines("r.1 = f32[] reduce(x, zero), dimensions={0}, to_apply=sum") ==
        Rules{"syntax.redefinition"});
  CHECK(after_right_lines("f32 = f32[] reduce(x, zero), dimensions={0}, to_apply=sum") ==
        Rules{"syntax.name"});
  CHECK(after_right_lines("e.3 = f32[4] get-tuple-element(t), index=1") ==
        Rules{"shape.attribute"});
  CHECK(after_right_lines("ROOT e.3 = f32[4] get-tuple-element(t), index=0") ==
        Rules{"syntax.redefinition"});
  CHECK(after_right_lines("e.3 = f32[4] get-tuple-element(t), index=0\n, index=0") ==
        Rules{"syntax.repeated-attribute"});
  CHECK(after_right_lines("z = f32[4] parameter(1)") == Rules{"structure.parameter-number"});
}

TEST_CASE("a StableHLO line that looks like an earlier one is still checked") {
  using Rules = std::vector<std::string>;
  const auto in_functions = [](std::string_view first, std::string_view second) {
    return RulesBrokenBy(
        Format("func.func @f(%x: tensor<f32>) {{\n  {}\n  return\n}}\n"
               "func.func @g(%x: tensor<f32>) {{\n  {}\n  return\n}}\n",
               first, second));
  };
  CHECK(in_functions("%0 = stablehlo.negate %x : tensor<f32>",
                     "%0:99999999999 = stablehlo.negate %x : tensor<f32>") ==
        Rules{"syntax.result-count"});
  const std::string unknown = "%0 = stablehlo.negate %x {x = #stablehlo.new<a>} : tensor<f32>";
  CHECK(in_functions(unknown, unknown) == Rules(2, "syntax.unknown-attribute"));
  const std::string branch =
      "\"acme.br\"(%x)[^bb1] : (tensor<f32>) -> ()\n  \"acme.end\"() : () -> ()";
  CHECK(std::ranges::count(in_functions(branch + "\n^bb1:", branch), "syntax.region") == 1);
}

TEST_CASE("repeated calls of a wrong result get no findings of their own") {
  std::string text = "func.func private @f(tensor<f32>)\n";
  text += "func.func @main(%x: tensor<4xf32>, %z: tensor<f32>) {\n";
  for (int i = 0; i < 4; ++i) {
    text += Format(
        "  %{0} = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : "
        "(tensor<4xf32>, tensor<f32>) -> tensor<2xf32>\n  call @f(%{0}) : (tensor<2xf32>) -> ()\n",
        i);
  }
  CHECK(RulesBrokenBy(text + "  return\n}\n") == std::vector<std::string>(4, "shape.result"));
}

TEST_CASE("a line is not compared with bytes before the start of the file") {
  CHECK_FALSE(
      RulesBrokenBy("{\na = b(x)\n}\nENTRY e {\n ROOT a = f32[] parameter(0)\n}\n").empty());
}

TEST_CASE("a comment among repeated lines is still heeded") {
  CHECK(RulesBrokenBy(R"(HloModule m
ENTRY main {
  x = f32[4] parameter(0)
  a = f32[5] negate(x)
  b = f32[5] negate(x)
  // hlocheck: ignore[shape]
  c = f32[5] negate(x)
  d = f32[5] negate(x)
})")
            .size() == 3);
}

}  // namespace hlocheck::testing
