// What compilers of other releases and for other back ends write.
#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kTiledNarrowing = R"(HloModule step
ENTRY main {
  w = f32[16,256]{1,0:T(8,128)} parameter(0)
  ROOT out = bf16[16,256]{1,0:T(8,128)(2,1)} negate(w)
}
)";

constexpr std::string_view kLayoutMismatch = R"(
body {
  p = f32[2,3]{0,1} parameter(0)
  ROOT n = f32[2,3]{0,1} negate(p)
}
ENTRY main {
  x = f32[2,3]{1,0} parameter(0)
  ROOT f = f32[2,3]{1,0} fusion(x), kind=kLoop, calls=body
}
)";

TEST_CASE("tiles mean a TPU, unless the profile says otherwise") {
  const Workspace here;
  here.Write("step.hlo", kTiledNarrowing);
  CHECK(here.Run("hlocheck step.hlo").status == 0);
  CHECK(here.Run("hlocheck step.hlo -v").out.Has("`target.mixed-precision = true`: it has tiled"));
  CHECK(here.Run("hlocheck step.hlo --format json")
            .out.Has(R"("mixed-precision":{"value":true,"inferred":"it has tiled)"));
  const Outcome stated =
      here.Run("hlocheck step.hlo --set target.mixed-precision=false --format json");
  CHECK(stated.status == 1);
  CHECK(stated.out.Has(R"("mixed-precision":{"value":false,"inferred":null})"));
}

TEST_CASE("layouts must agree in a compiler's output, known by its name or its header") {
  const Workspace here;
  const std::string body(kLayoutMismatch);
  here.Write("plain.hlo", "HloModule m, is_scheduled=true" + body);
  here.Write("module_0001.m.cpu_after_optimizations.txt", "HloModule m" + body);
  here.Write("compiled.hlo",
             "HloModule m, is_scheduled=true, "
             "entry_computation_layout={(f32[2,3]{1,0})->f32[2,3]{1,0}}" +
                 body);
  CHECK(here.Run("hlocheck plain.hlo").status == 0);
  CHECK(here.Run("hlocheck module_0001*").out.Has("[fusion.signature]"));
  CHECK(here.Run("hlocheck compiled.hlo").out.Has("[fusion.signature]"));
  CHECK(here.Run("hlocheck compiled.hlo --set target.layout-sensitive=false").status == 0);
}

TEST_CASE("each module of a file has its own findings, shards and fixes") {
  const Workspace here;
  here.Write("two.hlo", std::string(kCleanModule) + std::string(kWrongShapeModule));
  const Outcome run = here.Run("hlocheck two.hlo --format json");
  CHECK(run.out.Has(R"({"name":"wrong","line":6,"ops":2,)"));
  CHECK(run.out.Has(R"("line":9,"column":16,"op":"minus","computation":"main","module":1)"));

  here.Write("dead.hlo", std::string(kDeadOpModule) + "// -----\n" + std::string(kDeadOpModule));
  CHECK(here.Run("hlocheck shards dead.hlo").out.Has("module 2 of 2, `dead`:"));
  CHECK(here.Run("hlocheck shards dead.hlo --format json").out.Count(R"("totals")") == 2);
  CHECK(here.Run("hlocheck fix dead.hlo").out.Has("removed 2 ops"));
  CHECK(here.Read("dead.hlo").Count("unused") == 0);
  CHECK(here.Read("dead.hlo").Count("negate") == 2);
}

TEST_CASE("joined MLIR files keep their own aliases, and a marker may be just a comment") {
  const Workspace here;
  const std::string module = R"(#loc1 = loc("x")
module {
  func.func @main(%x: tensor<f32> loc(#loc1)) -> tensor<f32> {
    return %x : tensor<f32> loc(#loc2)
  }
}
#loc2 = loc("y")
)";
  here.Write("joined.mlir", module + module);
  CHECK(here.Run("hlocheck joined.mlir").out == "no findings in 1 file (2 ops)\n");
  here.Write("marked.mlir", R"(func.func private @f()
// -----
func.func @main() {
  call @f() : () -> ()
  return
}
)");
  CHECK(here.Run("hlocheck marked.mlir").out == "no findings in 1 file (2 ops)\n");
}

TEST_CASE("unchecked ops are counted by dialect, and a folder's foreign MLIR is skipped") {
  const Workspace here;
  const std::string head =
      "func.func @main(%x: tensor<f32>) -> tensor<f32> {\n"
      "  %0 = math.sin %x : tensor<f32>\n"
      "  %1 = arith.addf %0, %0 : tensor<f32>\n";
  here.Write("dump/emitter.mlir", head + "  return %1 : tensor<f32>\n}\n");
  CHECK(here.Run("hlocheck dump").status == 2);
  here.Write("dump/ours.mlir",
             head + "  %2 = stablehlo.abs %1 : tensor<f32>\n  return %2 : tensor<f32>\n}\n");
  CHECK(
      here.Run("hlocheck dump").out ==
      "no findings in 1 file (4 ops); 2 ops not checked (1 arith, 1 math); 1 other file skipped\n");
  CHECK(here.Run("hlocheck dump/emitter.mlir --format json --isolate")
            .out.Has(R"("unchecked":{"arith":1,"math":1})"));
}

TEST_CASE("an op with no line of its own has that of its call") {
  const Workspace here;
  here.Write("m.mlir", R"mlir(func.func @main(%x: tensor<2xf32>) -> tensor<3xf32> {
  %0 = call @_where(%x) : (tensor<2xf32>) -> tensor<3xf32> loc("train.py":12:4)
  return %0 : tensor<3xf32>
}
func.func private @_where(%x: tensor<2xf32>) -> tensor<3xf32> {
  %0 = stablehlo.reshape %x : (tensor<2xf32>) -> tensor<3xf32> loc("jit(_where)")
  return %0 : tensor<3xf32>
}
)mlir");
  CHECK(here.Run("hlocheck m.mlir").out.Has("from train.py:12\n"));
}

TEST_CASE("a dump that ends before its entry gets one error, wherever it is cut") {
  const std::string dump =
      "HloModule m, input_output_alias={ {}: (1, {}, may-alias) }, "
      "entry_computation_layout={(f32[2]{0}, f32[4]{0})->f32[4]{0}}\n\n"
      "%a (x: f32[3]) -> f32[3] {\n  %x = f32[3]{0} parameter(0)\n"
      "  ROOT %y = f32[3]{0} negate(%x)\n}\n\n"
      "%b (x: f32[3]) -> s32[3] {\n  %x = f32[3]{0} parameter(0)\n"
      "  ROOT %y = s32[3]{0} convert(%x)\n}\n";
  const Workspace here;
  const size_t first = dump.find("%a");
  for (size_t size = first; size <= dump.size(); ++size) {
    here.Write("cuts/" + std::to_string(size) + ".hlo", dump.substr(0, size));
  }
  const std::string count = std::to_string(dump.size() - first + 1);
  CHECK(here.Run("hlocheck cuts --format concise | tail -n 1")
            .out.Has(count + " errors in " + count));
}

TEST_CASE("blame follows a module through nameless dumps and a TPU's last stages") {
  const Workspace here;
  here.Write("d/module_0003.jit_f.before_optimizations.txt", kCleanModule);
  here.Write("d/module_0003.0000.long.after_pipeline-start.before_cse.txt", kCleanModule);
  here.Write("d/module_0003.jit_f.after_optimizations_before_buffer_assignment.txt", kCleanModule);
  here.Write("d/module_0003.jit_f.after_optimizations_after_buffer_assignment.txt", kCleanModule);
  here.Write("d/module_0003.jit_f.after_codegen.txt", kWrongShapeModule);
  const Outcome run = here.Run("hlocheck blame d --format json");
  CHECK(run.status == 1);
  CHECK(run.out.Has(R"("modules":[{"module":"d/module_0003.jit_f","dumps":5,)"));
  CHECK(
      run.out.Has("between the stage `after_optimizations_after_buffer_assignment` and the stage "
                  "`after_codegen`"));
}

}  // namespace
TEST_CASE("a name that is cut short, or has a strange space, is no newer release's") {
  const Workspace here;
  for (const std::string op :
       {"mul(x.1, x.1)", "abs(x.1), shard={replicated}",
        "abs(x.1), metadata={op_name=\"a\"},\xc2\xa0sharding={replicated}"}) {
    CAPTURE(op);
    here.Write("m.hlo",
               "HloModule jit_f\nENTRY main {\n  x.1 = f32[4] parameter(0)\n  ROOT y.2 = f32[4] " +
                   op + "\n}\n");
    CHECK(here.Run("hlocheck m.hlo").status == 1);
  }
}

}  // namespace hlocheck::testing
