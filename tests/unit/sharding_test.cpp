#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "core/analysis/sharding/shard_table.h"
#include "core/formats/read.h"
#include "core/ir/abi_views.h"

namespace hlocheck {
namespace {

using Numbers = std::vector<int64_t>;

Numbers NumbersAt(const hlocheck_array& array) {
  return {ItemsOf<int64_t>(array).begin(), ItemsOf<int64_t>(array).end()};
}

struct ShardedModule {
  explicit ShardedModule(const std::string& text)
      : module(ReadModule(Input::FromBytes(text))), table(*module) {
    REQUIRE(module->findings.empty());
  }

  std::span<const LeafShard> Of(std::string_view name) {
    ValueId value = 0;
    while (module->Text(module->value_names.at(value)) != name) ++value;
    return table.OfValue(value);
  }

  std::unique_ptr<Module> module;
  ShardTable table;
};

TEST_CASE("every spelling of a sharding comes to one form") {
  ShardedModule hlo(R"(ENTRY main {
    iota = f32[9,4] parameter(0), sharding={devices=[2,1,4]<=[8] last_tile_dim_replicate}
    listed = f32[9,4] parameter(1), sharding={devices=[2,1,4]0,1,2,3,4,5,6,7 last_tile_dims={replicated}}
    ROOT named = f32[9,4] parameter(2), sharding={mesh['x'=2,'y'=4], [{'x'}, {}]}
  })");
  ShardedModule mlir(R"(sdy.mesh @mesh = <["x"=2, "y"=4]>
    func.func @main(
      %string: tensor<9x4xf32> {mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"},
      %axis: tensor<9x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>},
      %part: tensor<9x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y":(2)2}, {}]>}) { return })");
  for (const std::span<const LeafShard> shards :
       {hlo.Of("iota"), hlo.Of("listed"), hlo.Of("named"), mlir.Of("string"), mlir.Of("axis"),
        mlir.Of("part")}) {
    REQUIRE(shards.size() == 1);
    const hlocheck_sharding& sharding = *shards[0].sharding;
    CHECK(sharding.kind == HLOCHECK_SHARDING_TILED);
    CHECK(NumbersAt(sharding.grid) == Numbers{2, 1, 4});
    REQUIRE(sharding.subgroups.count == 1);
    CHECK(ItemsOf<uint32_t>(sharding.subgroups)[0] == HLOCHECK_SHARDING_REPLICATED);
    CHECK(NumbersAt(shards[0].local_dims) == Numbers{5, 4});
    CHECK(shards[0].local_bytes == 80);
    CHECK(shards[0].global_bytes == 144);
  }
}

TEST_CASE("a manual computation's body does not divide by the manual axes again") {
  ShardedModule mlir(R"(sdy.mesh @mesh = <["x"=2, "y"=4]>
    func.func @main(%a: tensor<16xf32>) {
      %out = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x", "y"}]>]
          out_shardings=[<@mesh, [{"x", "y"}]>] manual_axes={"x"} (%mine: tensor<8xf32>) {
        sdy.return %mine : tensor<8xf32>
      } : (tensor<16xf32>) -> tensor<16xf32>
      return
    })");
  CHECK(NumbersAt(mlir.Of("out")[0].local_dims) == Numbers{2});
  CHECK(NumbersAt(mlir.Of("mine")[0].local_dims) == Numbers{2});
  CHECK(ItemsOf<uint32_t>(mlir.Of("mine")[0].sharding->subgroups)[0] == HLOCHECK_SHARDING_MANUAL);
}

TEST_CASE("a tuple that aliases make exponential is not walked") {
  std::string text = "!t0 = tensor<4xf32>\n";
  for (int i = 1; i <= 40; ++i) {
    const std::string inner = "!t" + std::to_string(i - 1);
    text.append("!t").append(std::to_string(i)).append(" = tuple<").append(inner).append(", ");
    text.append(inner).append(">\n");
  }
  ShardedModule mlir(text + "func.func @main(%huge: !t40, %small: !t2) { return }");
  REQUIRE(mlir.Of("huge").size() == 1);
  CHECK(mlir.Of("huge")[0].extent == HLOCHECK_EXTENT_NO_ARRAY);
  REQUIRE(mlir.Of("small").size() == 4);
  CHECK(NumbersAt(mlir.Of("small")[2].index) == Numbers{1, 0});
}

}  // namespace
}  // namespace hlocheck
