sdy.mesh @mesh = <["x"=2, "y"=4, "z"=2]>
sdy.mesh @twin = <["x"=2, "y"=4, "z"=2]>
sdy.mesh @reversed = <["x"=2, "y"=4, "z"=2], device_ids=[15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]>

func.func @main(%a: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}, %bare: tensor<16x8xf32>) {
  %gathered = sdy.all_gather [{"y"}, {}] %a out_sharding=<@mesh, [{"x"}, {}]> : tensor<16x8xf32>
  %gathered_part = sdy.all_gather [{"y":(2)2}, {}] %a out_sharding=<@mesh, [{"x", "y":(1)2}, {}]> : tensor<16x8xf32>
  %sliced_back = sdy.all_slice [{"y":(2)2}, {}] %gathered_part out_sharding=<@mesh, [{"x", "y"}, {}]> : tensor<16x8xf32>
  %sliced_whole = sdy.all_slice [{}, {"x"}] %bare out_sharding=<@mesh, [{}, {"x"}]> : tensor<16x8xf32>
  %moved = sdy.all_to_all [{"y"}: 0->1] %a out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<16x8xf32>
  %permuted = sdy.collective_permute %a out_sharding=<@mesh, [{"y", "x"}, {}]> : tensor<16x8xf32>
  %reordered = sdy.collective_permute %a out_sharding=<@reversed, [{"x", "y"}, {}]> : tensor<16x8xf32>
  %partial = sdy.sharded_to_unreduced [{"y"}, {}] %a out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<16x8xf32>
  %more_partial = sdy.replicated_to_unreduced {"z"} %partial out_sharding=<@mesh, [{"x"}, {}], unreduced={"y", "z"}> : tensor<16x8xf32>
  %summed = sdy.all_reduce {"y"} %partial out_sharding=<@mesh, [{"x"}, {}]> : tensor<16x8xf32>
  %scattered = sdy.reduce_scatter [{}, {"y"}] %partial out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<16x8xf32>

  // EXPECT error [sharding.collective]: `sdy.all_gather` starts from its operand's sharding, but `%bare` has none
  %no_start = sdy.all_gather [{}, {}] %bare out_sharding=<@mesh, [{}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: dimension 0 of the operand is split over `{"x", "y"}`, which does not end in `{"x"}`
  %not_last = sdy.all_gather [{"x"}, {}] %a out_sharding=<@mesh, [{"y"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_gather` has 1 list of axes, but the sharding has 2 dimensions
  %one_list = sdy.all_gather [{"y"}] %a out_sharding=<@mesh, [{"x"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: the operand is on mesh `@mesh`, but the result is on mesh `@reversed`
  %other_mesh = sdy.all_gather [{"y"}, {}] %a out_sharding=<@reversed, [{"x"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.axes]: mesh `@mesh` has no axis `"w"`
  %unknown_axis = sdy.all_slice [{}, {"w"}] %a out_sharding=<@mesh, [{"x", "y"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_slice` leaves dimension 0 split over `{"x", "y"}`, but `out_sharding` has `{"x", "y", "z"}`
  %other_dimension = sdy.all_slice [{}, {"z"}] %a out_sharding=<@mesh, [{"x", "y", "z"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_to_all` moves no axes
  %moves_nothing = sdy.all_to_all [] %a out_sharding=<@mesh, [{"x", "y"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `0->2` names dimension 2, but `tensor<16x8xf32>` has 2 dimensions
  %no_such_target = sdy.all_to_all [{"y"}: 0->2] %a out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: dimension 0 is a source or a target twice
  %onto_itself = sdy.all_to_all [{"y"}: 0->0] %a out_sharding=<@mesh, [{"x", "y"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: dimension 0 has 8 tiles in the operand, but 4 in the result
  %fewer_tiles = sdy.collective_permute %a out_sharding=<@mesh, [{"x", "z"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: meshes `@mesh` and `@twin` differ only in name
  %renamed = sdy.collective_permute %a out_sharding=<@twin, [{"x", "y"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_reduce` cannot work along `"x"`, which splits the operand
  %still_split = sdy.all_reduce {"x"} %partial out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_reduce` cannot work along `"y"`, which stays unreduced in the result
  %still_partial = sdy.all_reduce {"y"} %partial out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.sharded_to_unreduced` leaves `{"y"}` unreduced, but `out_sharding` has `{}`
  %forgotten = sdy.sharded_to_unreduced [{"y"}, {}] %a out_sharding=<@mesh, [{"x"}, {}]> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.replicated_to_unreduced` cannot work along `"y"`, which is already unreduced
  %partial_twice = sdy.replicated_to_unreduced {"y"} %partial out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: `sdy.replicated_to_unreduced` cannot open or close dimension 1, or change its priority
  %opened = sdy.replicated_to_unreduced {"z"} %a out_sharding=<@mesh, [{"x", "y"}, {?}], unreduced={"z"}> : tensor<16x8xf32>
  // EXPECT error [sharding.collective]: the operand is on mesh `@mesh`, but the result is on mesh `@twin`
  %summed_on_twin = sdy.all_reduce {"y"} %partial out_sharding=<@twin, [{"x"}, {}]> : tensor<16x8xf32>
  return
}

func.func @operators(%greatest: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}], unreduced=max{"x"}>}) {
  %fine = sdy.all_reduce max {"x"} %greatest out_sharding=<@mesh, [{}]> : tensor<8xf32>
  // EXPECT error [sharding.collective]: `sdy.all_reduce` takes a `sum`, but the operand's unreduced axes wait for a `max`
  %summed = sdy.all_reduce {"x"} %greatest out_sharding=<@mesh, [{}]> : tensor<8xf32>
  // EXPECT error [sharding.collective]: the result's unreduced axes wait for a `sum`, but must wait for a `max`
  %changed = sdy.reshard %greatest <@mesh, [{}], unreduced={"x"}> : tensor<8xf32>
  return
}
