#include "core/support/error.h"
#include "core/support/format.h"
#include "tests/unit/rewrite_harness.h"

namespace hlocheck {
namespace {

std::string RefusalToOutline(std::string_view text, const std::vector<std::string>& names) {
  const Editing editing(text);
  try {
    return editing.Apply({{editing.Outline(names)}});
  } catch (const Error& error) {
    return std::string(error.what()).substr(std::string_view("a fix of `test.rule` ").size());
  }
}

}  // namespace

TEST_CASE("outlined HLO keeps the names, shardings, comments and thread that it had") {
  const Editing editing(R"(HloModule m

// The work.
%work {
  %x = f32[4]{0:S(1)} parameter(0)
  %y = f32[4] parameter(1)
  %one = f32[] constant(1)
  %ones = f32[4] broadcast(%one), dimensions={}
  %a = f32[4] add(f32[4]{0:S(1)} %x, %ones), sharding={replicated} // hlocheck: ignore[numerics]
  %early = f32[4] multiply(%a, %ones)
  ROOT %b = f32[4] subtract(%a, %y), metadata={op_name="b"}
}, execution_thread="side"
)");
  const NewParts composite{opcode::kComposite,
                           {editing.value("y")},
                           {},
                           {DictionaryNamed("composite_attributes", {StringNamed("mode", "\"")}),
                            IntNamed("composite_version", 2),
                            DictionaryNamed("frontend_attributes", {IntNamed("unit", 3)})}};
  CHECK(editing.Apply({{editing.Outline({"b", "a", "ones", "one"}, composite)}}) == R"(HloModule m

%acme_op_1 {
  %input_2 = f32[4] parameter(0)
  %input_3 = f32[4]{0:S(1)} parameter(1)
  %constant_4 = f32[] constant(1)
  %broadcast_5 = f32[4] broadcast(%constant_4), dimensions={}
  // hlocheck: ignore[numerics]
  %add_7 = f32[4] add(f32[4]{0:S(1)} %input_3, %broadcast_5), sharding={replicated}
  %subtract_6 = f32[4] subtract(%add_7, %input_2), metadata={op_name="b"}
  ROOT %tuple_8 = (f32[4], f32[4]) tuple(%subtract_6, %add_7)
}, execution_thread="side"

// The work.
%work {
  %x = f32[4]{0:S(1)} parameter(0)
  %y = f32[4] parameter(1)
  %one = f32[] constant(1)
  %ones = f32[4] broadcast(%one), dimensions={}
  %composite_9 = (f32[4], f32[4]) call(%y, %x), to_apply=%acme_op_1, is_composite=true, frontend_attributes={composite.attributes={mode = "\22"},composite.name="acme.op",composite.version="2",unit="3"}, metadata={op_name="b"}
  ROOT %b = f32[4] get-tuple-element(%composite_9), index=0, metadata={op_name="b"}
  %a = f32[4] get-tuple-element(%composite_9), index=1, sharding={replicated}
  %early = f32[4] multiply(%a, %ones)
}, execution_thread="side"
)");
}

TEST_CASE("a constant that two outlines share goes into both, and line ends stay as they are") {
  const Editing editing(
      "ENTRY e {\r\n  c = f32[] constant(2)\r\n  a = f32[] abs(c)\r\n  b = f32[] add(a, "
      "c)\r\n}\r\n");
  CHECK(editing.Apply({{editing.Outline({"c", "a"}, {opcode::kFusion})},
                       {editing.Outline({"c", "b"})},
                       {editing.Outline({"a", "b"})},
                       {editing.Outline({"c"})}}) ==
        "fused_1 {\r\n  c = f32[] constant(2)\r\n  ROOT abs_2 = f32[] abs(c)\r\n}\r\n\r\n"
        "outlined_3 {\r\n  input_4 = f32[] parameter(0)\r\n  constant_5 = f32[] constant(2)\r\n"
        "  ROOT add_6 = f32[] add(input_4, constant_5)\r\n}\r\n\r\n"
        "ENTRY e {\r\n  a = f32[] fusion(), kind=kLoop, calls=fused_1\r\n"
        "  ROOT b = f32[] call(a), to_apply=outlined_3\r\n}\r\n");
}

TEST_CASE("outlined StableHLO passes in what regions capture, and gives only the results read") {
  const Editing editing(R"(module {
  func.func @main(%x: tensor<f32>, %i: tensor<i32>) -> tensor<f32> {
    %two:2 = "stablehlo.case"(%i) ({
      %late = stablehlo.abs %x : tensor<f32>
      stablehlo.return %x, %late : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>) loc("here")
    %late = stablehlo.negate %two#1 : tensor<f32>
    return %late : tensor<f32>
  } // The end.
})");
  CHECK(editing.Apply({{editing.Outline({"two"}, {opcode::kComposite})}}) == R"(module {
  func.func @main(%x: tensor<f32>, %i: tensor<i32>) -> tensor<f32> {
    %composite_1 = stablehlo.composite "acme.op" %i, %x {decomposition = @acme_op_2} : (tensor<i32>, tensor<f32>) -> tensor<f32> loc("here")
    %late = stablehlo.negate %composite_1 : tensor<f32>
    return %late : tensor<f32>
  } // The end.
  func.func private @acme_op_2(%input_3: tensor<i32>, %input_4: tensor<f32>) -> tensor<f32> {
    %two:2 = "stablehlo.case"(%input_3) ({
      %late_5 = stablehlo.abs %input_4 : tensor<f32>
      stablehlo.return %input_4, %late_5 : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>) loc("here")
    func.return %two#1 : tensor<f32>
  }
})");
}

TEST_CASE("a set that cannot be outlined is refused, with the op and the reason") {
  constexpr std::string_view kHlo = R"(
logs {
  v = f32[] parameter(0)
  ROOT logged = f32[] custom-call(v), custom_call_target="log", custom_call_has_side_effect=true
}
ENTRY e {
  x = f32[] parameter(0)
  a = f32[] abs(x)
  between = f32[] negate(a)
  b = f32[] add(a, between)
  first = f32[] call(b), to_apply=logs
  second = f32[] collective-permute(x), source_target_pairs={{0,1}}
  third = f32[] collective-permute(x), source_target_pairs={{1,0}}
  c = f32[] abs(x)
  after = f32[] abs(c), control-predecessors={x}
  nested = f32[] abs(f32[] negate(x))
  start = (f32[], f32[], u32[]) copy-start(x)
  ROOT d = f32[] copy-done(start)
  z = f32[] abs(x)
})";
  const std::pair<std::vector<std::string>, std::string_view> refusals[] = {
      {{"x", "a"}, "`x`: it is a parameter"},
      {{"logged", "a"}, "`logged`: it is not in the same computation or region as `a`"},
      {{"a", "b"}, "`b`: it reads `between`, which is not outlined but depends on an op that is"},
      {{"first"}, "`first`: it may have an effect"},
      {{"after"}, "`after`: it has a control dependency"},
      {{"c", "z"}, "`z`: `after` would have to move after it, but has a control dependency"},
      {{"b", "c"}, "`c`: `first` would move after `second`, and their order matters"},
      {{"second", "c"}, "`c`: `second` would move after `third`, and their order matters"},
      {{"nested"}, "`nested`: it is written in shorthand"},
      {{"start"}, "`start`: it is a step of an asynchronous op"},
  };
  for (const auto& [names, reason] : refusals) {
    CHECK(RefusalToOutline(kHlo, names) == Format("cannot outline {}", reason));
  }
  CHECK(RefusalToOutline(kHlo, {"second", "third"}).starts_with("\nlogs {"));
  CHECK(RefusalToOutline("%c = stablehlo.constant dense<1> : tensor<i32>", {"c"}) ==
        "cannot outline `c`: it is in no named computation or function");

  const Editing editing(kHlo);
  CHECK_THROWS_WITH(
      editing.Apply({{editing.Outline({"a"}, {opcode::kCall, {editing.value("b")}})}}),
      doctest::Contains("` is not one that the ops read from outside"));
}

}  // namespace hlocheck
