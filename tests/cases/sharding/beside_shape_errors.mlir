sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // EXPECT error [sharding.rank]: the sharding has 1 dimension, but `tensor<8x6xf64>` has 2
  // EXPECT error [shape.result]: stablehlo.negate declares `tensor<8x6xf64>` but produces `tensor<8x6xf32>`; see negate (C1)
  %both_wrong = stablehlo.negate %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : (tensor<8x6xf32>) -> tensor<8x6xf64>
  // EXPECT error [shape.result]: stablehlo.negate declares `tensor<8xf32>` but produces `tensor<8x6xf32>`; see negate (C1)
  %only_the_type = stablehlo.negate %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}]>]>} : (tensor<8x6xf32>) -> tensor<8xf32>
  return %x : tensor<8x6xf32>
}
