sdy.mesh @mesh = <["x"=2, "y"=2]>
sdy.mesh @renamed = <["p"=2, "q"=2]>
sdy.mesh @one = <[], device_ids=[1]>

func.func @main(%a: tensor<4x4x4x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}, {}, {}]>}, %lone: tensor<4xf32> {sdy.sharding = #sdy.sharding<@one, []>}) {
  // EXPECT error [sharding.collective]: source dimension 0 comes after 1
  %unordered = sdy.all_to_all [{"y"}: 1->3, {"x"}: 0->2] %a out_sharding=<@mesh, [{}, {}, {"x"}, {"y"}]> : tensor<4x4x4x4xf32>
  // EXPECT error [sharding.collective]: `sdy.replicated_to_unreduced` names no axes
  %no_axes = sdy.replicated_to_unreduced {} %a out_sharding=<@mesh, [{"x"}, {"y"}, {}, {}]> : tensor<4x4x4x4xf32>
  // EXPECT error [sharding.collective]: the operand's mesh has the axes `["x"=2, "y"=2]`, but the result's has `["p"=2, "q"=2]`
  %other_axes = sdy.collective_permute %a out_sharding=<@renamed, [{"p"}, {"q"}, {}, {}]> : tensor<4x4x4x4xf32>
  // EXPECT error [sharding.collective]: the operand's sharding has 0 dimensions, but the result's has 1
  %from_one = sdy.all_slice [{"x"}] %lone out_sharding=<@mesh, [{"x"}]> : tensor<4xf32>
  return
}
