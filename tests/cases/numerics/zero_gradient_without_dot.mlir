// RUN: --set severity.numerics.zero-gradient=warning
// As JAX lowers it.

func.func public @main(%arg0: tensor<8x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> (tensor<f32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<4xf32>) -> tensor<1x4xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x4xf32>) -> tensor<8x4xf32>
  %2 = stablehlo.multiply %arg0, %1 : tensor<8x4xf32>
  %3 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<4xf32>) -> tensor<1x4xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x4xf32>) -> tensor<8x4xf32>
  %5 = stablehlo.add %2, %4 : tensor<8x4xf32>
  %6 = stablehlo.multiply %5, %5 : tensor<8x4xf32>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %7 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x4xf32>
  %8 = stablehlo.multiply %7, %5 : tensor<8x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %9 = stablehlo.reduce(%6 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x4xf32>, tensor<f32>) -> tensor<f32>
  %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
  %10 = stablehlo.divide %9, %cst_1 : tensor<f32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %cst_3 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
  %11 = stablehlo.divide %cst_2, %cst_3 : tensor<f32>
  %12 = stablehlo.broadcast_in_dim %11, dims = [] : (tensor<f32>) -> tensor<8x4xf32>
  %13 = stablehlo.multiply %12, %8 : tensor<8x4xf32>
  %14 = stablehlo.multiply %arg0, %13 : tensor<8x4xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %15 = stablehlo.reduce(%14 init: %cst_4) applies stablehlo.add across dimensions = [0] : (tensor<8x4xf32>, tensor<f32>) -> tensor<4xf32>
  %16 = stablehlo.reshape %15 : (tensor<4xf32>) -> tensor<1x4xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %17 = stablehlo.reduce(%16 init: %cst_5) applies stablehlo.add across dimensions = [0] : (tensor<1x4xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  // EXPECT warning [numerics.zero-gradient]: result 2, of type `tensor<4xf32>`, is 0 for every input: as a gradient it trains nothing
  %18 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4xf32>
  return %10, %17, %18 : tensor<f32>, tensor<4xf32>, tensor<4xf32>
}
