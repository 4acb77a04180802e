// Each element is divided by the sum of its column's row, so this is no softmax.
func.func @main(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %peak = stablehlo.reduce(%x init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %peaks = stablehlo.broadcast_in_dim %peak, dims = [0] : (tensor<3xf32>) -> tensor<3x3xf32>
  %shifted = stablehlo.subtract %x, %peaks : tensor<3x3xf32>
  %powers = stablehlo.exponential %shifted : tensor<3x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %total = stablehlo.reduce(%powers init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  %totals = stablehlo.broadcast_in_dim %total, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %y = stablehlo.divide %powers, %totals : tensor<3x3xf32>
  return %y : tensor<3x3xf32>
}
