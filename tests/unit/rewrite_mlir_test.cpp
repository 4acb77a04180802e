#include <limits>

#include "tests/unit/rewrite_harness.h"

namespace hlocheck {
namespace {

std::string InFunction(const std::string& ops) {
  return "func.func @f(%x: tensor<2xf32>, %m: tensor<2x2xf32>) {\n" + ops + "  return\n}\n";
}

// What `%a = abs(%x)` becomes when `parts` replace it.
std::string MlirReplacement(NewParts parts, const std::vector<const char*>& operands = {}) {
  const Editing m(InFunction("  %a = stablehlo.abs %x : tensor<2xf32>\n"));
  for (const char* operand : operands) parts.operands.push_back(m.value(operand));
  const std::string text = m.Apply({{m.With(EditKind::kReplaceOp, "a", std::move(parts))}});
  const size_t begin = text.find("%a = ") + 5;
  return text.substr(begin, text.find('\n', begin) - begin);
}

}  // namespace

TEST_CASE("a new MLIR op is in its custom form, or else generic") {
  CHECK(MlirReplacement({opcode::kAdd}, {"x", "x"}) == "stablehlo.add %x, %x : tensor<2xf32>");
  CHECK(MlirReplacement({opcode::kErf}, {"x"}) == "chlo.erf %x : tensor<2xf32> -> tensor<2xf32>");
  CHECK(MlirReplacement({opcode::kConcatenate, {}, {F32Array({4})}, {IntsNamed("dimensions", {0})}},
                        {"x", "x"}) ==
        "stablehlo.concatenate %x, %x, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>");
  CHECK(MlirReplacement({opcode::kCustomCall,
                         {},
                         {},
                         {StringNamed("custom_call_target", "a\"b"), IntNamed("acme.level", 2),
                          StringNamed("api_version", "API_VERSION_STATUS_RETURNING")}},
                        {"x"}) ==
        "stablehlo.custom_call @\"a\\22b\"(%x) {api_version = 2 : i32, acme.level = 2 : i64} : "
        "(tensor<2xf32>) -> tensor<2xf32>");
  CHECK(MlirReplacement(
            {opcode::kDot,
             {},
             {},
             {IntsNamed("lhs_contracting_dims", {1}), IntsNamed("rhs_contracting_dims", {0})}},
            {"m", "x"}) ==
        "stablehlo.dot_general %m, %x, contracting_dims = [1] x [0] : (tensor<2x2xf32>, "
        "tensor<2xf32>) -> tensor<2xf32>");
  CHECK(MlirReplacement({opcode::kReducePrecision,
                         {},
                         {},
                         {IntNamed("exponent_bits", 5), IntNamed("mantissa_bits", 2)}},
                        {"x"}) == "stablehlo.reduce_precision %x, format = e5m2 : tensor<2xf32>");
  const NewAttribute epsilon{"epsilon", HLOCHECK_ATTRIBUTE_FLOAT, {}, {0.5}};
  CHECK(MlirReplacement(
            {opcode::kBatchNormInference, {}, {}, {epsilon, IntNamed("feature_index", 0)}},
            {"x", "x", "x", "x", "x"})
            .starts_with("\"stablehlo.batch_norm_inference\"(%x, %x, %x, %x, %x) <{epsilon = 0.5 : "
                         "f32, feature_index = 0 : i64}> : (tensor<2xf32>, "));
}

TEST_CASE("MLIR constants are splats, lists or bits") {
  const auto constant = [](std::vector<double> elements) {
    return MlirReplacement({opcode::kConstant, {}, {}, {RealLiteral(std::move(elements))}});
  };
  CHECK(constant({1}) == "stablehlo.constant dense<1.0> : tensor<2xf32>");
  CHECK(constant({1e30, -std::numeric_limits<double>::infinity()}) ==
        "stablehlo.constant dense<[1.0e+30, 0xFF800000]> : tensor<2xf32>");
}

TEST_CASE("what StableHLO cannot say is refused") {
  CHECK_THROWS_WITH(
      MlirReplacement({opcode::kCopy}, {"x"}),
      "a fix of `test.rule` needs to write a new `copy` in StableHLO, which hlocheck cannot do");
  CHECK_THROWS_WITH(MlirReplacement({opcode::kNegate, {}, {}, {IntNamed("index", 0)}}, {"x"}),
                    "a fix of `test.rule` needs to write `index` on a `stablehlo.negate`, which "
                    "hlocheck cannot do");
}

TEST_CASE("an op that is inserted in MLIR has the indentation and line end of the next") {
  const Editing m(InFunction("\r\n\t%a = stablehlo.abs %x : tensor<2xf32> loc(\"a\")\r\n"));
  const NewParts sine{opcode::kSine, {m.value("x")}, {F32Array({2})}};
  CHECK(m.Apply({{m.With(EditKind::kInsertOp, "a", sine), m.ReplaceUses("x", m.inserted())}}) ==
        InFunction("\r\n\t%sine_1 = stablehlo.sine %x : tensor<2xf32>\r\n"
                   "\t%a = stablehlo.abs %sine_1 : tensor<2xf32> loc(\"a\")\r\n"));
}

TEST_CASE("attributes are set, added and removed in MLIR's custom forms") {
  const Editing m(InFunction(
      "  %t = stablehlo.transpose %m, dims = [0, 1] : (tensor<2x2xf32>) -> tensor<2x2xf32>\n"
      "  %s = stablehlo.slice %x [0:1] : (tensor<2xf32>) -> tensor<1xf32>\n"
      "  %c = stablehlo.compare LT, %x, %x {a.b = \"}\", c} : (tensor<2xf32>, tensor<2xf32>) -> "
      "tensor<2xi1>\n"
      "  %d = stablehlo.dot_general %m, %x, contracting_dims = [1] x [0] : (tensor<2x2xf32>, "
      "tensor<2xf32>) -> tensor<2xf32>\n"
      "  %k = stablehlo.custom_call @old() : () -> tensor<f32> loc(\"k\")\n"
      "  %n = stablehlo.constant dense<0.0> : tensor<f32>\n"));
  const NewAttribute effect{"custom_call_has_side_effect", HLOCHECK_ATTRIBUTE_BOOL, {1}};
  CHECK(
      m.Apply({{m.Set("t", {IntsNamed("dimensions", {1, 0})}),
                m.Set("s", {IntsNamed("slice_limits", {2}), IntsNamed("slice_strides", {2})}),
                m.Set("c", {StringNamed("direction", "GE"), StringNamed("type", "FLOAT"), {"a.b"}}),
                m.Set("d", {IntsNamed("lhs_contracting_dims", {0})}),
                m.Set("k", {StringNamed("custom_call_target", "new"), effect}),
                m.Set("n", {RealLiteral({2}), StringNamed("a.b", "c")})}}) ==
      InFunction(
          "  %t = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>\n"
          "  %s = stablehlo.slice %x [0:2:2] : (tensor<2xf32>) -> tensor<1xf32>\n"
          "  %c = stablehlo.compare GE, %x, %x {c, compare_type = #stablehlo<comparison_type "
          "FLOAT>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>\n"
          "  %d = stablehlo.dot_general %m, %x, contracting_dims = [0] x [0] : (tensor<2x2xf32>, "
          "tensor<2xf32>) -> tensor<2xf32>\n"
          "  %k = stablehlo.custom_call @new() {has_side_effect = true} : () -> tensor<f32> "
          "loc(\"k\")\n"
          "  %n = stablehlo.constant {a.b = \"c\"} dense<2.0> : tensor<f32>\n"));
}

TEST_CASE("a convolution's window is edited in place") {
  const auto convolution = [](const std::string& window) {
    return "func.func @f(%x: tensor<1x4x1xf32>) {\n  %c = stablehlo.convolution(%x, %x) "
           "dim_numbers "
           "= [b, 0, f]x[o, 0, i]->[b, 0, f], window = {" +
           window +
           "} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, "
           "tensor<1x4x1xf32>) -> tensor<1x1x1xf32>\n  return\n}\n";
  };
  const Editing m(convolution("stride = [1], pad = [[0, 0]]"));
  CHECK(
      m.Apply({{m.Set("c", {IntsNamed("window_strides", {2}), IntsNamed("padding_high", {1})})}}) ==
      convolution("stride = [2], pad = [[0, 1]]"));
  CHECK_THROWS_WITH(m.Apply({{m.Set("c", {IntNamed("input_batch_dimension", 2)})}}),
                    "a fix of `test.rule` needs to write `dimension_numbers` in the custom form of "
                    "`stablehlo.convolution`, which hlocheck cannot do");
}

TEST_CASE("a generic op's record is completed from what it had") {
  const auto dot = [](const std::string& lhs, const std::string& others) {
    return InFunction(
        "  %d = \"stablehlo.dot_general\"(%m, %x) <{dot_dimension_numbers = "
        "#stablehlo.dot<lhs_contracting_dimensions = " +
        lhs + ", rhs_contracting_dimensions = [0]>}>" + others +
        " : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2xf32>\n");
  };
  const Editing m(dot("[1]", ""));
  CHECK(m.Apply({{m.Set("d", {IntsNamed("lhs_contracting_dims", {0}), IntsNamed("a b", {})})}}) ==
        dot("[0]", " {\"a b\" = array<i64>}"));
}

TEST_CASE("dropping a result renumbers the others") {
  const Editing m(
      InFunction("  %a:3, %b:2 = \"acme.many\"(%x, %m) : (tensor<2xf32>, tensor<2x2xf32>) -> (i1, "
                 "i8, i16, i32, "
                 "i64)\n"
                 "  \"acme.use\"(%a#0, %a#2, %b#1) : (i1, i16, i64) -> ()\n"));
  CHECK(m.Apply({{m.On(EditKind::kDropResult, "a", 1), m.On(EditKind::kDropResult, "a", 3),
                  m.On(EditKind::kDropOperand, "a", 0)}}) ==
        InFunction("  %a:2, %b = \"acme.many\"(%m) : (tensor<2x2xf32>) -> (i1, i16, i64)\n"
                   "  \"acme.use\"(%a#0, %a#1, %b) : (i1, i16, i64) -> ()\n"));
  CHECK_THROWS_WITH(m.Apply({{m.On(EditKind::kDropResult, "a", 0)}}),
                    "a fix of `test.rule` erases `a`, which `acme.use` still reads");
}

TEST_CASE("a new type reaches the MLIR ops and functions that repeat it") {
  const auto retyped = [](const std::string& text) {
    const Editing m(text);
    return m.Apply({{m.With(EditKind::kSetType, "a", {.types = {F32Array({})}})}});
  };
  const auto custom = [](const std::string& type) {
    return "func.func @f(%x: tensor<f16>) -> (tensor<f16>, " + type +
           " {a.b = 1}) {\n  %a = stablehlo.convert %x : (tensor<f16>) -> " + type +
           "\n  %b = chlo.is_inf %a : " + type +
           " -> tensor<i1> loc(\"b\")\n  return %x, %a : tensor<f16>, " + type + "\n}\n";
  };
  CHECK(retyped(custom("tensor<f64>")) == custom("tensor<f32>"));
  const auto generic = [](const std::string& type) {
    return "\"func.func\"() <{function_type = () -> " + type +
           ", sym_name = \"f\"}> ({\n  %a = \"acme.make\"() : () -> " + type +
           "\n  \"func.return\"(%a) : (" + type + ") -> ()\n}) : () -> ()\n";
  };
  CHECK(retyped(generic("tensor<f64>")) == generic("tensor<f32>"));
}

TEST_CASE("a function loses the result that its return drops") {
  const Editing m("func.func @f(%x: tensor<f32>) -> tensor<f32> {\n  return %x : tensor<f32>\n}\n");
  CHECK(m.Apply({{Edit{EditKind::kDropOperand, 0}}}) ==
        "func.func @f(%x: tensor<f32>) -> () {\n  return\n}\n");
}

}  // namespace hlocheck
