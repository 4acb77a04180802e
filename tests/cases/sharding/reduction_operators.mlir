sdy.mesh @mesh = <["x"=2, "y"=2]>
func.func @main(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}], unreduced=max{"x"}>}) -> tensor<8xf32> {
  %barred = sdy.propagation_barrier %x allowed_direction=NONE : tensor<8xf32>
  %kept = sdy.reshard %barred <@mesh, [{"y"}], unreduced=max{"x"}> : tensor<8xf32>
  // EXPECT error [sharding.collective]: the result's unreduced axes wait for a `min`, but must wait for a `max`
  %changed = sdy.reshard %barred <@mesh, [{}], unreduced=min{"x"}> : tensor<8xf32>
  // EXPECT error [sharding.collective]: `"y"` can become unreduced only as a `sum`, but the operand's unreduced axes wait for a `max`
  %added = sdy.sharding_constraint %x <@mesh, [{}], unreduced=max{"x", "y"}> : tensor<8xf32>
  // EXPECT error [sharding.collective]: `sdy.replicated_to_unreduced` makes the terms of a `sum`, but `out_sharding` has `max`
  %spread = sdy.replicated_to_unreduced {"y"} %x out_sharding=<@mesh, [{}], unreduced=max{"x", "y"}> : tensor<8xf32>
  return %x : tensor<8xf32>
}
