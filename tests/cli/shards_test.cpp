#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kShardedStep = R"(HloModule step, num_partitions=4
ENTRY main {
  w = f32[1025,256] parameter(0), sharding={devices=[4,1]<=[4]}, metadata={op_name="params[\'w\']"}
  rest = (s4[16]{0:E(4)}, token[], f32[<=6]) parameter(1),
    sharding={{devices=[2,2]<=[4] last_tile_dim_replicate}, {replicated}, {devices=[4]<=[4]}}
  updated = f32[1025,256] negate(w), sharding={replicated}
  ROOT all = (f32[1025,256], f32[1025,256]) tuple(updated, w)
}
)";

constexpr std::string_view kShardyStep = R"(sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @main(%w: tensor<8x12xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y":(2)2}]>} loc("w"),
                %batch: tensor<?x4xi8> {mhlo.sharding = "{devices=[2,4]<=[8]}"},
                %any: tensor<*xf32>)
    -> (tensor<8x12xf32> {jax.result_info = "out", sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>},
        tensor<8x12xf32>) {
  %0 = sdy.reshard %w <@mesh, [{"y", "x"}, {}]> : tensor<8x12xf32>
  return %0, %0 : tensor<8x12xf32>, tensor<8x12xf32>
}
)";

TEST_CASE("shards lists each array under its framework's name, and adds them up") {
  const Workspace here;
  here.Write("step.hlo", kShardedStep);
  const Outcome run = here.Run("hlocheck shards step.hlo | tr -s ' '");
  CHECK(run.err.empty());
  CHECK(run.out.Has(
      "parameter 0 params['w'] f32[1025,256] {devices=[4,1]<=[4]} f32[257,256] 257.0 KiB\n"));
  CHECK(run.out.Has(
      "parameter 1 {0} rest s4[16] {devices=[2,2]<=[4] last_tile_dim_replicate} s4[8] 4 B\n"));
  CHECK(run.out.Has("parameter 1 {2} rest f32[<=6] {devices=[4]<=[4]} f32[<=2] 8 B\n"));
  CHECK(run.out.Has("result 0 {0} updated f32[1025,256] {replicated} f32[1025,256] 1.0 MiB\n"));
  CHECK(run.out.Has("result 0 {1} w f32[1025,256] {devices=[4,1]<=[4]} f32[257,256] 257.0 KiB\n"));
  CHECK(run.out.Has(
      "parameters: 257.0 KiB per device, of 1.0 MiB\nresults: 1.3 MiB per device, of 2.0 MiB\n"));
}

TEST_CASE("shards gives Shardy's attributes and strings one form in JSON") {
  const Workspace here;
  here.Write("step.mlir", kShardyStep);
  const Outcome run = here.Run("hlocheck shards --format json - < step.mlir");
  CHECK(run.status == 0);
  CHECK(run.out.Has(R"("name":"w","element_type":"f32","global_shape":[8,12],)"));
  CHECK(run.out.Has(
      R"("sharding_kind":"tiled","local_shape":[4,6],"global_bytes":384,"local_bytes":96)"));
  CHECK(run.out.Has(
      R"("local_shape":[null,1],"global_bytes":null,"local_bytes":null,"unsized":"dynamic")"));
  CHECK(run.out.Has(
      R"("local_shape":null,"global_bytes":null,"local_bytes":null,"unsized":"unranked")"));
  CHECK(run.out.Has(R"("name":"out")"));
  CHECK(run.out.Has(R"("sharding_kind":"replicated","local_shape":[8,12])"));
  CHECK(run.out.Has(R"("sharding_kind":"tiled","local_shape":[1,12])"));
  CHECK(run.out.Has(R"("totals":{"parameters":{"global_bytes":384,"local_bytes":96,"unsized":2},)"
                    R"("results":{"global_bytes":768,"local_bytes":432,"unsized":0}})"));
}

TEST_CASE("shards lines up long names, and takes no op's type for a name") {
  const Workspace here;
  const std::string path(70, 'p');
  here.Write(
      "m.hlo",
      "HloModule m\nENTRY main {\n"
      "  a = f32[] parameter(0), metadata={op_name=\"" +
          path +
          "\"}\n"
          "  b = f32[] parameter(1), metadata={op_name=\"" +
          path +
          "\"}\n"
          "  c = f32[] parameter(2), metadata={op_name=\"" +
          path +
          "\"}\n"
          "  ROOT d = f32[] parameter(3), metadata={op_type=\"data\" op_name=\"data\"}\n}\n");
  CHECK(
      here.Run("hlocheck shards m.hlo").out.Has("parameter 3  d" + std::string(71, ' ') + "f32[]"));
}

TEST_CASE("shards does not divide the types of a partitioned module again") {
  const Workspace here;
  here.Write("after.hlo", R"(HloModule after, num_partitions=4
ENTRY main.7_spmd {
  w = f32[2,6] parameter(0), sharding={devices=[4,1]<=[4]}
  ROOT minus = f32[2,6] negate(w)
})");
  const Outcome run = here.Run("hlocheck shards after.hlo | tr -s ' '");
  CHECK(run.out.Has("parameter 0 w f32[8,6] {devices=[4,1]<=[4]} f32[2,6] 48 B\n"));
  CHECK(run.out.Has("result 0 minus - none f32[2,6] 48 B\n"));
  CHECK(run.out.Has("already partitioned"));
}

TEST_CASE("shards reports the errors that put its list in doubt, and no others") {
  const Workspace here;
  here.Write("rank.hlo",
             "ENTRY main {\n  ROOT x = f32[8,6] parameter(0), sharding={devices=[2]0,1}\n}");
  const Outcome wrong_rank = here.Run("hlocheck shards rank.hlo");
  CHECK(wrong_rank.status == 1);
  CHECK(wrong_rank.out.Has("(bad-sharding)"));
  CHECK(wrong_rank.err.Has("sharding.rank"));

  here.Write("shape.hlo", kWrongShapeModule);
  CHECK(here.Run("hlocheck shards shape.hlo").status == 0);

  here.Write("notes.hlo", "some notes");
  const Outcome no_module = here.Run("hlocheck shards notes.hlo");
  CHECK(no_module.status == 1);
  CHECK(no_module.out.empty());
  CHECK(no_module.err.Has("syntax.not-a-module"));
}

TEST_CASE("shards refuses what it cannot list") {
  const Workspace here;
  here.Write("step.hlo", kShardedStep);
  here.Write("library.mlir", "func.func @f() { return }\nfunc.func @g() { return }");
  for (const std::string words :
       {"", "step.hlo step.hlo", "absent.hlo", ".", "library.mlir", "--format sarif step.hlo"}) {
    CAPTURE(words);
    const Outcome run = here.Run("hlocheck shards " + words);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
  }
}

}  // namespace
TEST_CASE("a shape error does not hide a sharding error of the same op") {
  const Workspace here;
  here.Write("m.hlo", R"(HloModule m, num_partitions=2
ENTRY main {
  x = f32[4] parameter(0)
  ROOT a = f64[4] negate(x), sharding={devices=[2,1,1]<=[2]}
})");
  for (const std::string flags : {"", "--select sharding", "--ignore shape"}) {
    CHECK(here.Run("hlocheck m.hlo " + flags).out.Has("[sharding.rank]"));
  }
  CHECK(here.Run("hlocheck shards m.hlo").status == 1);
}

TEST_CASE("--top lists the largest, and totals all") {
  const Workspace here;
  here.Write("m.hlo",
             "ENTRY e {\n  small = f32[1] parameter(0)\n  ROOT large = f32[9] parameter(1)\n}\n");
  const std::string query = "'[.parameters[].name, .totals.parameters.local_bytes]'";
  CHECK(here.Run("hlocheck shards m.hlo --top 1 --format json | jq -jc " + query).out ==
        R"(["large",40])");
}

TEST_CASE("no profile takes the list away from shards") {
  const Workspace here;
  here.Write("step.hlo", kShardedStep);
  const Output whole = here.Run("hlocheck shards step.hlo").out;
  here.Write("hlocheck.toml", "select = ['shape']\n[plugins.shards]\ntop = 1\n");
  CHECK(here.Run("hlocheck shards step.hlo").out == whole);
}

TEST_CASE("a profile can add the shards plugin's tables to a check") {
  const Workspace here;
  here.Write("step.mlir", kShardyStep);
  here.Write("hlocheck.toml", "[plugins.shards]\n");
  CHECK(here.Run("hlocheck step.mlir").out.Has("What each device holds\n  array "));
  CHECK(here.Run("hlocheck step.mlir --isolate --format json | "
                 "jq -jc '.files[0].modules[0].tables.shards.parameters[1].local_shape'")
            .out == "[null,1]");
  CHECK(here.Run("hlocheck step.mlir --set plugins.shards.top=-1").err.Has("is negative"));
}

}  // namespace hlocheck::testing
