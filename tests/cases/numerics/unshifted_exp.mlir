// RUN: --set severity.numerics.unshifted-exp=warning
// As JAX lowers them.

// exp(x) / sum(exp(x))
func.func public @softmax(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %1 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %5 = stablehlo.divide %0, %4 : tensor<4x3xf32>
  return %5 : tensor<4x3xf32>
}

// grad(log1p(exp(x)))
func.func public @softplus(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %0 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %4 = stablehlo.divide %3, %2 : tensor<4x3xf32>
  %5 = stablehlo.multiply %4, %0 : tensor<4x3xf32>
  return %5 : tensor<4x3xf32>
}

// Sound: 1 / (1 + exp(-x)) goes to 0.
func.func public @sigmoid(%arg0: tensor<4x3xf32>) -> (tensor<f32>, tensor<4x3xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<4x3xf32>
  %1 = stablehlo.exponential %0 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %3 = stablehlo.add %2, %1 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %5 = stablehlo.divide %4, %3 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %7 = stablehlo.subtract %6, %5 : tensor<4x3xf32>
  %8 = stablehlo.multiply %5, %7 : tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %9 = stablehlo.reduce(%5 init: %cst_2) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<f32>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %11 = stablehlo.multiply %10, %8 : tensor<4x3xf32>
  return %9, %11 : tensor<f32>, tensor<4x3xf32>
}

// Sound: where(x > 20, x, log1p(exp(x))), with no gradient.
func.func public @threshold(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<2.000000e+01> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %2 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  %3 = stablehlo.log_plus_one %2 : tensor<4x3xf32>
  %4 = call @threshold._where(%1, %arg0, %3) : (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %4 : tensor<4x3xf32>
}
func.func private @threshold._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>, %arg2: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<4x3xi1>, tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// Sound: the exponent is never positive.
func.func public @kernel(%arg0: tensor<4x3xf32>) -> (tensor<4x4xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<4x3xf32>) -> tensor<4x1x3xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<4x3xf32>) -> tensor<1x4x3xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<4x1x3xf32>) -> tensor<4x4x3xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x4x3xf32>) -> tensor<4x4x3xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<4x4x3xf32>
  %5 = stablehlo.multiply %4, %4 : tensor<4x4x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<4x4x3xf32>, tensor<f32>) -> tensor<4x4xf32>
  %7 = stablehlo.negate %6 : tensor<4x4xf32>
  %8 = stablehlo.exponential %7 : tensor<4x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %9 = stablehlo.reduce(%8 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<f32>
  %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %11 = stablehlo.divide %8, %10 : tensor<4x4xf32>
  return %11 : tensor<4x4xf32>
}
