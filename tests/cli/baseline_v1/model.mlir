func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %cst_0 = stablehlo.constant dense<1.0> : tensor<f32>
  %7 = stablehlo.abs %arg0 : tensor<4xf32>
  return %arg0 : tensor<4xf32>
}
