func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %peak = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  %row = stablehlo.broadcast_in_dim %peak, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
  %peaks = stablehlo.broadcast_in_dim %row, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<2x3xf32>
  %shifted = stablehlo.subtract %x, %peaks : tensor<2x3xf32>
  %powers = stablehlo.exponential %shifted : tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %total = stablehlo.reduce(%powers init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  %totals = stablehlo.broadcast_in_dim %total, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  // EXPECT note [mark-softmax.unmarked]: `y` is a softmax of `x`
  %y = stablehlo.divide %powers, %totals : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}
