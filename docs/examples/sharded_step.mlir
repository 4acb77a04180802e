sdy.mesh @mesh = <["data"=2, "model"=4]>

func.func @main(
    %w: tensor<4096x1022xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>} loc("params['w']"),
    %x: tensor<64x4096xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>} loc("x"))
    -> (tensor<64x1022xf32> {jax.result_info = "y", sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {"model"}]>}) {
  %y = stablehlo.dot %x, %w : (tensor<64x4096xf32>, tensor<4096x1022xf32>) -> tensor<64x1022xf32>
  return %y : tensor<64x1022xf32>
}
