// RUN: --set severity.numerics.unit-axis=warning
// As JAX lowers them.

// One finding, though a softmax has two statistics.
func.func public @softmax(%arg0: tensor<4x1xf32>) -> (tensor<4x1xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  // EXPECT warning [numerics.unit-axis]: `tensor<4x1xf32>` is normalised over axis 1, which has one element, so its values are lost
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<4xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %4 = stablehlo.subtract %arg0, %3 : tensor<4x1xf32>
  %5 = stablehlo.exponential %4 : tensor<4x1xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %7 = stablehlo.broadcast_in_dim %6, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %8 = stablehlo.divide %5, %7 : tensor<4x1xf32>
  return %8 : tensor<4x1xf32>
}

// x * rsqrt(mean(x * x) + eps)
func.func public @rms_norm(%arg0: tensor<4x1xf32>) -> (tensor<4x1xf32>) {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<4x1xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  // EXPECT warning [numerics.unit-axis]: `tensor<4x1xf32>` is normalised over axis 1, which has one element, so its values are lost
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
  %4 = stablehlo.divide %2, %3 : tensor<4x1xf32>
  %cst_1 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
  %6 = stablehlo.add %4, %5 : tensor<4x1xf32>
  %7 = stablehlo.rsqrt %6 : tensor<4x1xf32>
  %8 = stablehlo.multiply %arg0, %7 : tensor<4x1xf32>
  return %8 : tensor<4x1xf32>
}

// Sound: the transpose of a broadcast sums over an axis of size 1.
func.func public @gradient(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<4xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %5 = stablehlo.subtract %arg0, %4 : tensor<4x3xf32>
  %6 = stablehlo.exponential %5 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %10 = stablehlo.divide %6, %9 : tensor<4x3xf32>
  %11 = stablehlo.multiply %8, %8 : tensor<4x1xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %12 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
  %13 = stablehlo.divide %12, %11 : tensor<4x1xf32>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %14 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %15 = stablehlo.multiply %10, %14 : tensor<4x3xf32>
  %16 = stablehlo.multiply %14, %arg0 : tensor<4x3xf32>
  %17 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %18 = stablehlo.multiply %16, %17 : tensor<4x3xf32>
  %19 = stablehlo.multiply %18, %6 : tensor<4x3xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %20 = stablehlo.reduce(%19 init: %cst_4) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  %21 = stablehlo.reshape %20 : (tensor<4xf32>) -> tensor<4x1xf32>
  %22 = stablehlo.negate %21 : tensor<4x1xf32>
  %23 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %24 = stablehlo.divide %16, %23 : tensor<4x3xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %25 = stablehlo.reduce(%22 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %26 = stablehlo.broadcast_in_dim %25, dims = [0] : (tensor<4xf32>) -> tensor<4x3xf32>
  %27 = stablehlo.add %24, %26 : tensor<4x3xf32>
  %28 = stablehlo.multiply %27, %6 : tensor<4x3xf32>
  %29 = stablehlo.add %15, %28 : tensor<4x3xf32>
  return %29 : tensor<4x3xf32>
}
