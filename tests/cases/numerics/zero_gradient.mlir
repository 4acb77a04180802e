// RUN: --set severity.numerics.zero-gradient=warning
// As JAX lowers them.

// w - rate * grad(x @ round(w))
func.func public @main(%arg0: tensor<3x3xf32>, %arg1: tensor<4x3xf32>, %arg2: tensor<f32>) -> (tensor<3x3xf32>, tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
  %1 = stablehlo.convert %arg2 : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
  %3 = stablehlo.multiply %2, %0 : tensor<3x3xf32>
  // EXPECT warning [numerics.zero-gradient]: result 0, of type `tensor<3x3xf32>`, is updated with a gradient that is 0 for every input
  %4 = stablehlo.subtract %arg0, %3 : tensor<3x3xf32>
  %5 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x3xf32>, tensor<3x3xf32>) -> tensor<4x3xf32>
  return %4, %5 : tensor<3x3xf32>, tensor<4x3xf32>
}
