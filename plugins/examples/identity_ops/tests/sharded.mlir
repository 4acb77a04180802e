sdy.mesh @mesh = <["x"=2]>

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.reshape %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
