#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kScannedLayers = R"hlo(HloModule step, is_scheduled=true, replica_count=4
is_running {
  state = (s32[], f32[16,64], f32[8,64]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  n = s32[] constant(12)
  ROOT more = pred[] compare(i, n), direction=LT
}
layer {
  state = (s32[], f32[16,64], f32[8,64]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  shard = f32[16,64] get-tuple-element(state), index=1
  x = f32[8,64] get-tuple-element(state), index=2
  w = f32[64,64] all-gather(shard), dimensions={0}, replica_groups={}
  y = f32[8,64] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0},
    metadata={op_name="step/<b>layer/dot" source_file="model.py" source_line=7}
  z = f32[8,64] tanh(y)
  one = s32[] constant(1)
  j = s32[] add(i, one)
  ROOT next = (s32[], f32[16,64], f32[8,64]) tuple(j, shard, z)
}
ENTRY main {
  shard = f32[16,64] parameter(0), metadata={op_name="<script>w"}
  x = f32[8,64] parameter(1)
  zero = s32[] constant(0)
  h = f32[8,64] copy(x)
  state = (s32[], f32[16,64], f32[8,64]) tuple(zero, shard, h)
  loop = (s32[], f32[16,64], f32[8,64]) while(state), condition=is_running, body=layer
  ROOT y = f32[8,64] get-tuple-element(loop), index=2
}
)hlo";

Outcome CostOf(std::string_view module, const std::string& flags = "--format json") {
  const Workspace here;
  here.Write("module.txt", module);
  return here.Run("hlocheck cost " + flags + " - < module.txt");
}

TEST_CASE("cost multiplies by trip counts, and finds the peak inside the loop") {
  const Outcome run = CostOf(kScannedLayers);
  CHECK(run.status == 0);
  CHECK(run.out.Has(R"("matmul_flops":{"f32":786432})"));
  CHECK(run.out.Has(R"("other_flops":6144)"));
  CHECK(run.out.Has(R"("collective_bytes":{"all-gather":49152})"));
  CHECK(run.out.Has(R"("kind":"all-gather","count":12,"group_size":4)"));
  CHECK(run.out.Has(R"("peak_bytes":26624,"peak_at":"model.py:7","peak_is_estimate":false)"));
  CHECK(run.out.Has(R"("unknown_trips":false)"));
}

TEST_CASE("cost groups by line, scope or op, and says when it cuts a list short") {
  CHECK(CostOf(kScannedLayers, "").out.Has("12     model.py:7\n"));
  CHECK(CostOf(kScannedLayers, "--by scope").out.Has("12     step/<b>layer\n"));
  CHECK(CostOf(kScannedLayers, "--by op").out.Has("12     y\n"));
  CHECK(CostOf(kScannedLayers, "--top 2").out.Has("at the peak (the largest 2 of 5)"));
  CHECK(CostOf(kScannedLayers, "--by layer").status == 2);
}

TEST_CASE("cost counts a clamp by its operand, whatever its bounds are") {
  CHECK(CostOf("ENTRY e {\n x = f32[100] parameter(0)\n b = f32[] parameter(1)\n"
               " y = f32[100] clamp(b, x, b)\n}")
            .out.Has(R"("other_flops":100,)"));
}

TEST_CASE("cost steps through ops that have no result") {
  const Outcome run = CostOf(R"(func.func @main(%x: tensor<100xf32>) {
  call @log(%x) : (tensor<100xf32>) -> ()
  return
}
func.func private @log(%x: tensor<100xf32>) {
  %0 = stablehlo.abs %x : tensor<100xf32>
  %1 = stablehlo.negate %0 : tensor<100xf32>
  stablehlo.custom_call @print(%0, %1) {has_side_effect = true} : (tensor<100xf32>, tensor<100xf32>) -> ()
  return
})");
  CHECK(run.out.Has(R"("peak_bytes":1200,)"));
}

TEST_CASE("cost keeps names as text on its page") {
  const Outcome run = CostOf(kScannedLayers, "--format html");
  CHECK(run.out.Has("&lt;script&gt;w"));
  CHECK(run.out.Has("&lt;b&gt;layer"));
  CHECK(!run.out.Has("<script"));
  CHECK(run.out.Has("26 KiB live at model.py:7"));
}

TEST_CASE("cost counts library calls, and names the other custom calls") {
  const Outcome run = CostOf(R"(HloModule m
ENTRY main {
  a = bf16[4,8] parameter(0)
  x = f16[1,6,6,2] parameter(1)
  k = f16[3,3,2,5] parameter(2)
  gemm = (bf16[4,4], s8[64]) custom-call(a, a), custom_call_target="__cublas$gemm",
    backend_config={"gemm_backend_config":{"dot_dimension_numbers":{"lhs_contracting_dimensions":["1"]}}}
  conv = (f16[1,4,4,5], u8[0]) custom-call(x, k), window={size=3x3}, dim_labels=b01f_01io->b01f,
    custom_call_target="__cudnn$convForward"
  y = f16[1,4,4,5] get-tuple-element(conv), index=0
  dk = (f16[3,3,2,5], u8[0]) custom-call(x, y), window={size=3x3}, dim_labels=b01f_01io->b01f,
    custom_call_target="__cudnn$convBackwardFilter"
  ROOT own = bf16[4,8] custom-call(a), custom_call_target="acme"
})");
  CHECK(run.out.Has(R"("matmul_flops":{"f16":5760,"bf16":256})"));
  CHECK(run.out.Has(R"("uncounted":[{"name":"acme","count":1,)"));
}

TEST_CASE("cost updates a donated cache in place, pads tiles, and keeps the host's memory apart") {
  const Outcome run = CostOf(R"(HloModule m, is_scheduled=true, input_output_alias={ {}: (0, {}) }
ENTRY main {
  cache = f32[1024,128] parameter(0)
  row = f32[1,128]{1,0:T(8,128)} parameter(1)
  i = s32[] parameter(2)
  offloaded = f32[4096]{0:S(5)} parameter(3)
  ROOT updated = f32[1024,128] dynamic-update-slice(cache, row, i, i)
})");
  CHECK(run.out.Has(R"("peak_bytes":528388,)"));
  CHECK(run.out.Has(R"("other_spaces":{"host":16384})"));
}

TEST_CASE("cost is exact on a diamond of calls that is too deep to inline") {
  const std::string type = "tensor<2x2xf32>";
  const std::string signature = "(%x: " + type + ") -> " + type + " {\n";
  const std::string end = "return %1 : " + type + "\n}\n";
  std::string module = "func.func private @f0" + signature + "%1 = stablehlo.dot %x, %x : (" +
                       type + ", " + type + ") -> " + type + "\n" + end;
  for (int level = 1; level <= 40; ++level) {
    const auto call = [&](const char* result, const char* operand) {
      module.append(result).append(" = call @f").append(std::to_string(level - 1));
      module.append(operand).append(" : (").append(type).append(") -> ").append(type).append("\n");
    };
    module += level == 40 ? "func.func @main" : "func.func private @f" + std::to_string(level);
    module += signature;
    call("%0", "(%x)");
    call("%1", "(%0)");
    module += end;
  }
  const Outcome run = CostOf(module);
  CHECK(run.out.Has(R"("matmul_flops":{"f32":17592186044416})"));
  CHECK(!run.out.Has(R"("peak_bytes":null)"));
}

TEST_CASE("cost gives no figures for a module with an error") {
  const Outcome run = CostOf(
      "HloModule m\nENTRY main {\n  a = f32[2] parameter(0)\n  ROOT b = f32[3] negate(a)\n}");
  CHECK(run.status == 1);
  CHECK(run.out.empty());
  CHECK(run.err.Has("a module with errors has no cost"));
}

}  // namespace
}  // namespace hlocheck::testing
