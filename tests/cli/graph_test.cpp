#include "tests/cli/harness.h"

namespace hlocheck::testing {

TEST_CASE("a graph frames the composite, and has its leak in red") {
  const Workspace here;
  const Outcome run =
      here.Run("hlocheck graph $SOURCE/docs/examples/composite_leak.hlo --around %shifted");
  CHECK(run.status == 0);
  CHECK(run.out.Has("composite demo.scale: scale"));
  CHECK(run.out.Has("<b>bias</b><br/>parameter<br/>f32[8,128]"));
  CHECK(run.out.Has(R"([composite.captured-value]</font>> penwidth=3 color="#c62828")"));
  CHECK(run.out.Count("leak\"]") == 1);
  CHECK(run.out.Has(R"(n4 -> n2 [color="#c62828")"));
  CHECK(here.Run("hlocheck graph $SOURCE/docs/examples/composite_leak.hlo").out == run.out);
}

TEST_CASE("a graph goes as far as --depth, and counts the neighbours that it leaves out") {
  const Workspace here;
  const std::string command =
      "hlocheck graph $SOURCE/docs/examples/faulty.hlo --around activated --depth ";
  const Output alone = here.Run(command + "0").out;
  CHECK(alone.Count("<b>") == 1);
  CHECK(alone.Has("2 more neighbours"));
  const Output near = here.Run(command + "1").out;
  CHECK(near.Count("<b>") == 4);
  CHECK(near.Has("fusion activated: fused_tanh"));

  std::string hub = "ENTRY main {\n  x = f32[] parameter(0)\n";
  for (int i = 0; i < 500; ++i) hub += "  y." + std::to_string(i) + " = f32[] abs(x)\n";
  here.Write("hub.hlo", hub + "  wrong = f32[2] abs(x)\n}\n");
  const Output crowded = here.Run("hlocheck graph hub.hlo --around x").out;
  CHECK(crowded.Has("469 more neighbours"));
  CHECK(crowded.Has("<b>wrong</b>"));
}

TEST_CASE("a graph of StableHLO nests regions, and tells namesakes apart") {
  const Workspace here;
  here.Write("m.mlir", R"(func.func @main(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.if"(%p) ({
    %1 = func.call @twice(%x) : (tensor<f32>) -> tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }, {
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @twice(%y: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.add %y, %y : tensor<f32>
  return %0 : tensor<f32>
})");
  CHECK(here.Run("hlocheck graph m.mlir --around 0").err.Has("as in `main/0` or `twice/0`"));
  const Output out = here.Run("hlocheck graph m.mlir --around @main/%0").out;
  CHECK(out.Count("\n    subgraph") == 2);
  CHECK(out.Has("region of stablehlo.if"));
  CHECK(out.Has("<b>%x</b><br/>tensor&lt;f32&gt;"));
  CHECK_FALSE(out.Has("leak"));
}

TEST_CASE("-o draws a picture by its name, and says when it cannot") {
  const Workspace here;
  here.Write("m.hlo", kWrongShapeModule);
  here.Run("for kind in dot svg png; do hlocheck graph m.hlo --around minus -o g.$kind; done");
  CHECK(here.Read("g.dot").starts_with("digraph"));
  CHECK(here.Read("g.svg").Has(">minus</text>"));
  CHECK(here.Read("g.png").starts_with("\x89PNG"));

  const Outcome without = here.Run("PATH=$BUILD/host hlocheck graph m.hlo -o g.svg");
  CHECK(without.status == 2);
  CHECK(without.err.Has("needs Graphviz"));
  CHECK(here.Read("g.svg").Has(">minus</text>"));
  CHECK(here.Run("hlocheck graph m.hlo -o m.hlo").err.Has("would overwrite"));
  CHECK(here.Run("hlocheck graph m.hlo --around minsu").err.Has("did you mean `minus`?"));
  CHECK(here.Run("hlocheck graph -").err.Has("has no op to draw: the file is empty"));
}

}  // namespace hlocheck::testing
