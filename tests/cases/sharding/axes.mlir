sdy.mesh @mesh = <["x"=2, "y"=8]>

func.func @main(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %both = sdy.reshard %a <@mesh, [{"y", "x"}, {?}p1]> : tensor<8x8xf32>
  %parts = sdy.reshard %a <@mesh, [{"y":(4)2, "y":(1)2}, {"y":(2)2}], replicated={"x"}> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: mesh `@mesh` has no axis `"z"`
  %unknown = sdy.reshard %a <@mesh, [{"z"}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: axis `"x"` is used twice
  %repeated = sdy.reshard %a <@mesh, [{"x"}, {}], replicated={"x"}> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: the unreduced axes `{"y", "x"}` are not in the order of mesh `@mesh`
  %out_of_order = sdy.reshard %a <@mesh, [{}, {}], unreduced={"y", "x"}> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: `"y"` and `"y":(2)2` overlap
  %part_and_whole = sdy.reshard %a <@mesh, [{"y"}, {"y":(2)2}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: `"y":(1)4` and `"y":(2)4` overlap
  %overlapping = sdy.reshard %a <@mesh, [{"y":(1)4}, {"y":(2)4}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: `"y":(1)2` and `"y":(2)4` are neighbouring parts of one axis
  %neighbours = sdy.reshard %a <@mesh, [{"y":(1)2, "y":(2)4}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: `"y":(1)3` is no part of an axis of size 8, which 1 x 3 does not divide
  %no_divisor = sdy.reshard %a <@mesh, [{"y":(1)3}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: the pre-size of `"y":(0)2` must be at least 1
  %no_pre_size = sdy.reshard %a <@mesh, [{"y":(0)2}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: the size of `"y":(2)1` must be at least 2
  %no_size = sdy.reshard %a <@mesh, [{"y":(2)1}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: `"y":(1)8` is the whole axis
  %whole_part = sdy.reshard %a <@mesh, [{"y":(1)8}, {}]> : tensor<8x8xf32>
  // EXPECT error [sharding.axes]: dimension 0 has a priority, but it is closed and has no axes
  %idle_priority = sdy.reshard %a <@mesh, [{}p0, {}]> : tensor<8x8xf32>
  return %a : tensor<8x8xf32>
}
