// One program in HLO and in StableHLO: the same fault in each breaks the same rule.
#include <string>
#include <string_view>

#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kProgramAsHlo = R"(HloModule program
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT both = f32[] add(a, b)
}
ENTRY main {
  x = f32[4,6] parameter(0)
  w = f32[6,2] parameter(1)
  ids = s32[3] parameter(2)
  image = f32[1,8,4] parameter(3)
  kernel = f32[3,4,6] parameter(4)
  half = bf16[4,6] parameter(5)
  zero = f32[] constant(0)
  doubled = f32[4,6] add(x, x)
  scaled = f32[4,6] multiply(x, x)
  root = f32[4,6] sqrt(x)
  turned = f32[6,4] transpose(x), dimensions={1,0}
  flat = f32[24] reshape(x)
  wide = f32[5,4,6] broadcast(x), dimensions={1,2}
  part = f32[2,6] slice(x), slice={[1:3], [0:6]}
  padded = f32[5,6] pad(x, zero), padding=1_0x0_0
  joined = f32[8,6] concatenate(x, x), dimensions={0}
  product = f32[4,2] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}
  sums = f32[4] reduce(x, zero), dimensions={1}, to_apply=sum
  rows = f32[3,6] gather(x, ids), offset_dims={1}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1,6}
  ROOT filtered = f32[1,3,6] convolution(image, kernel), window={size=3 stride=2}, dim_labels=b0f_0io->b0f
}
)";

constexpr std::string_view kProgramAsMlir = R"(
func.func @main(%x: tensor<4x6xf32>, %w: tensor<6x2xf32>, %ids: tensor<3xi32>,
    %image: tensor<1x8x4xf32>, %kernel: tensor<3x4x6xf32>, %half: tensor<4x6xbf16>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %doubled = stablehlo.add %x, %x : tensor<4x6xf32>
  %scaled = stablehlo.multiply %x, %x : tensor<4x6xf32>
  %root = stablehlo.sqrt %x : tensor<4x6xf32>
  %turned = stablehlo.transpose %x, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %flat = stablehlo.reshape %x : (tensor<4x6xf32>) -> tensor<24xf32>
  %wide = stablehlo.broadcast_in_dim %x, dims = [1, 2] : (tensor<4x6xf32>) -> tensor<5x4x6xf32>
  %part = stablehlo.slice %x [1:3, 0:6] : (tensor<4x6xf32>) -> tensor<2x6xf32>
  %padded = stablehlo.pad %x, %zero, low = [1, 0], high = [0, 0], interior = [0, 0]
      : (tensor<4x6xf32>, tensor<f32>) -> tensor<5x6xf32>
  %joined = stablehlo.concatenate %x, %x, dim = 0
      : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<8x6xf32>
  %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
      : (tensor<4x6xf32>, tensor<6x2xf32>) -> tensor<4x2xf32>
  %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  %rows = "stablehlo.gather"(%x, %ids) <{slice_sizes = array<i64: 1, 6>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0],
      start_index_map = [0], index_vector_dim = 1>}>
      : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x6xf32>
  %filtered = stablehlo.convolution(%image, %kernel)
      dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]}
      {feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<1x8x4xf32>, tensor<3x4x6xf32>) -> tensor<1x3x6xf32>
  return
}
)";

struct TextChange {
  std::string Apply(std::string_view text) const {
    return std::string(text).replace(text.find(from), from.size(), to);
  }

  std::string_view from;
  std::string_view to;
};

struct PlantedFault {
  std::string op;
  std::string rule;
  TextChange in_hlo;
  TextChange in_mlir;
};

Outcome CheckProgram(const std::string& name, std::string_view text) {
  const Workspace workspace;
  workspace.Write(name, text);
  return workspace.Run("hlocheck --ignore dead-ops --format json " + name);
}

}  // namespace

TEST_CASE("the program is valid in both formats") {
  CHECK(CheckProgram("program.hlo", kProgramAsHlo).status == 0);
  CHECK(CheckProgram("program.mlir", kProgramAsMlir).status == 0);
}

TEST_CASE("one fault breaks one rule, whichever format the program is in") {
  const PlantedFault faults[] = {
      {"doubled",
       "shape.operand",
       {"add(x, x)", "add(x, w)"},
       {"add %x, %x : tensor<4x6xf32>",
        "add %x, %w : (tensor<4x6xf32>, tensor<6x2xf32>) -> tensor<4x6xf32>"}},
      {"scaled",
       "shape.mixed-precision",
       {"multiply(x, x)", "multiply(x, half)"},
       {"multiply %x, %x : tensor<4x6xf32>",
        "multiply %x, %half : (tensor<4x6xf32>, tensor<4x6xbf16>) -> tensor<4x6xf32>"}},
      {"root",
       "shape.element-type",
       {"f32[4,6] sqrt(x)", "s32[3] sqrt(ids)"},
       {"sqrt %x : tensor<4x6xf32>", "sqrt %ids : tensor<3xi32>"}},
      {"turned", "shape.dimension-list", {"{1,0}", "{1,1}"}, {"dims = [1, 0]", "dims = [1, 1]"}},
      {"flat", "shape.result", {"f32[24]", "f32[25]"}, {"24xf32", "25xf32"}},
      {"wide", "shape.result", {"{1,2}", "{0,2}"}, {"dims = [1, 2]", "dims = [0, 2]"}},
      {"part", "shape.attribute", {"[1:3]", "[3:5]"}, {"[1:3,", "[3:5,"}},
      {"padded", "shape.result", {"1_0x", "2_0x"}, {"low = [1, 0]", "low = [2, 0]"}},
      {"joined",
       "shape.dimension-list",
       {"x), dimensions={0}", "x), dimensions={2}"},
       {"dim = 0", "dim = 2"}},
      {"product",
       "shape.operand",
       {"rhs_contracting_dims={0}", "rhs_contracting_dims={1}"},
       {"[1] x [0]", "[1] x [1]"}},
      {"sums",
       "shape.dimension-list",
       {"zero), dimensions={1}", "zero), dimensions={1,1}"},
       {"dimensions = [1]", "dimensions = [1, 1]"}},
      {"rows",
       "shape.attribute",
       {"slice_sizes={1,6}", "slice_sizes={2,6}"},
       {"i64: 1, 6", "i64: 2, 6"}},
      {"filtered", "shape.window", {"stride=2", "stride=0"}, {"stride = [2]", "stride = [0]"}},
  };
  for (const PlantedFault& fault : faults) {
    CAPTURE(fault.op);
    for (const Outcome& outcome :
         {CheckProgram("program.hlo", fault.in_hlo.Apply(kProgramAsHlo)),
          CheckProgram("program.mlir", fault.in_mlir.Apply(kProgramAsMlir))}) {
      CHECK(outcome.out.Count("\"rule\"") == 1);
      CHECK(outcome.out.Has('"' + fault.rule + '"'));
      CHECK(outcome.out.Has('"' + fault.op + '"'));
    }
  }
}

}  // namespace hlocheck::testing
