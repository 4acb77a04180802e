// As JAX lowers them.

func.func public @bias_of_python_numbers(%arg0: tensor<8x8xf16>, %arg1: tensor<8x8xi1>) -> (tensor<8x8xf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %0 = call @bias_of_python_numbers._where(%arg1, %cst, %cst_0) : (tensor<8x8xi1>, tensor<f32>, tensor<f32>) -> tensor<8x8xf32>
  // EXPECT warning [numerics.constant-overflow]: -1e+09 becomes -inf in `f16`, which ends at 65,504
  %1 = stablehlo.convert %0 : (tensor<8x8xf32>) -> tensor<8x8xf16>
  %2 = stablehlo.add %arg0, %1 : tensor<8x8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %3 = stablehlo.reduce(%2 init: %cst_1) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_2 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %4 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %5 = stablehlo.maximum %4, %3 : tensor<8xf16>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %8 = stablehlo.subtract %2, %7 : tensor<8x8xf16>
  %9 = stablehlo.exponential %8 : tensor<8x8xf16>
  %10 = stablehlo.convert %9 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %11 = stablehlo.reduce(%10 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %12 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %13 = stablehlo.convert %12 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %15 = stablehlo.divide %9, %14 : tensor<8x8xf16>
  return %15 : tensor<8x8xf16>
}
func.func private @bias_of_python_numbers._where(%arg0: tensor<8x8xi1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<8x8xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
  %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
  %2 = stablehlo.select %arg0, %0, %1 : tensor<8x8xi1>, tensor<8x8xf32>
  return %2 : tensor<8x8xf32>
}

func.func public @additive_mask(%arg0: tensor<8x8xf16>, %arg1: tensor<8x8xi1>) -> (tensor<8x8xf16>) {
  %0 = stablehlo.convert %arg1 : (tensor<8x8xi1>) -> tensor<8x8xf16>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f16>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %2 = stablehlo.subtract %1, %0 : tensor<8x8xf16>
  %cst_0 = stablehlo.constant dense<0x7C00> : tensor<f16>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  // EXPECT warning [numerics.constant-overflow]: this scales an infinite `f16` constant, so each result is infinite or NaN
  %4 = stablehlo.multiply %3, %2 : tensor<8x8xf16>
  %5 = stablehlo.subtract %arg0, %4 : tensor<8x8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %6 = stablehlo.reduce(%5 init: %cst_1) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_2 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %7 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %8 = stablehlo.maximum %7, %6 : tensor<8xf16>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %11 = stablehlo.subtract %5, %10 : tensor<8x8xf16>
  %12 = stablehlo.exponential %11 : tensor<8x8xf16>
  %13 = stablehlo.convert %12 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %14 = stablehlo.reduce(%13 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %15 = stablehlo.broadcast_in_dim %14, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %16 = stablehlo.convert %15 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %17 = stablehlo.broadcast_in_dim %16, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %18 = stablehlo.divide %12, %17 : tensor<8x8xf16>
  return %18 : tensor<8x8xf16>
}

func.func public @mean_by_hand(%arg0: tensor<512x512xf16>) -> (tensor<f16>) {
  %0 = stablehlo.convert %arg0 : (tensor<512x512xf16>) -> tensor<512x512xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<512x512xf32>, tensor<f32>) -> tensor<f32>
  %2 = stablehlo.convert %1 : (tensor<f32>) -> tensor<f16>
  %cst_0 = stablehlo.constant dense<0x7C00> : tensor<f16>
  // EXPECT warning [numerics.constant-overflow]: this divides by an infinite `f16` constant, so each result is 0 or NaN
  %3 = stablehlo.divide %2, %cst_0 : tensor<f16>
  return %3 : tensor<f16>
}

func.func public @replaced_infinity(%arg0: tensor<8x8xf16>) -> (tensor<f16>) {
  %cst = stablehlo.constant dense<1.000000e+06> : tensor<f32>
  %0 = call @replaced_infinity.nan_to_num(%arg0, %cst) : (tensor<8x8xf16>, tensor<f32>) -> tensor<8x8xf16>
  %1 = stablehlo.convert %0 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<f32>
  %3 = stablehlo.convert %2 : (tensor<f32>) -> tensor<f16>
  return %3 : tensor<f16>
}
func.func private @replaced_infinity.nan_to_num(%arg0: tensor<8x8xf16>, %arg1: tensor<f32>) -> tensor<8x8xf16> {
  %0 = stablehlo.compare NE, %arg0, %arg0, FLOAT : (tensor<8x8xf16>, tensor<8x8xf16>) -> tensor<8x8xi1>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %1 = call @replaced_infinity._where(%0, %cst, %arg0) : (tensor<8x8xi1>, tensor<f16>, tensor<8x8xf16>) -> tensor<8x8xf16>
  %cst_0 = stablehlo.constant dense<0x7C00> : tensor<f16>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %3 = stablehlo.compare EQ, %1, %2, FLOAT : (tensor<8x8xf16>, tensor<8x8xf16>) -> tensor<8x8xi1>
  // EXPECT warning [numerics.constant-overflow]: 1000000 becomes inf in `f16`, which ends at 65,504
  %4 = stablehlo.convert %arg1 : (tensor<f32>) -> tensor<f16>
  %5 = call @replaced_infinity._where(%3, %4, %1) : (tensor<8x8xi1>, tensor<f16>, tensor<8x8xf16>) -> tensor<8x8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %7 = stablehlo.compare EQ, %5, %6, FLOAT : (tensor<8x8xf16>, tensor<8x8xf16>) -> tensor<8x8xi1>
  %cst_2 = stablehlo.constant dense<-6.550400e+04> : tensor<f16>
  %8 = call @replaced_infinity._where(%7, %cst_2, %5) : (tensor<8x8xi1>, tensor<f16>, tensor<8x8xf16>) -> tensor<8x8xf16>
  return %8 : tensor<8x8xf16>
}
func.func private @replaced_infinity._where(%arg0: tensor<8x8xi1>, %arg1: tensor<f16>, %arg2: tensor<8x8xf16>) -> tensor<8x8xf16> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %1 = stablehlo.select %arg0, %0, %arg2 : tensor<8x8xi1>, tensor<8x8xf16>
  return %1 : tensor<8x8xf16>
}

// Sound.
func.func public @causal_mask(%arg0: tensor<8x8xf16>) -> (tensor<8x8xf16>) {
  %c = stablehlo.constant dense<true> : tensor<i1>
  %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i1>) -> tensor<8x8xi1>
  %1 = call @causal_mask.tril(%0) : (tensor<8x8xi1>) -> tensor<8x8xi1>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %2 = call @causal_mask._where(%1, %cst, %cst_0) : (tensor<8x8xi1>, tensor<f32>, tensor<f32>) -> tensor<8x8xf32>
  %3 = stablehlo.convert %2 : (tensor<8x8xf32>) -> tensor<8x8xf16>
  %4 = stablehlo.add %arg0, %3 : tensor<8x8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %5 = stablehlo.reduce(%4 init: %cst_1) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_2 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %6 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %7 = stablehlo.maximum %6, %5 : tensor<8xf16>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %10 = stablehlo.subtract %4, %9 : tensor<8x8xf16>
  %11 = stablehlo.exponential %10 : tensor<8x8xf16>
  %12 = stablehlo.convert %11 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %13 = stablehlo.reduce(%12 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %15 = stablehlo.convert %14 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %17 = stablehlo.divide %11, %16 : tensor<8x8xf16>
  return %17 : tensor<8x8xf16>
}
func.func private @causal_mask.tril(%arg0: tensor<8x8xi1>) -> tensor<8x8xi1> {
  %0 = stablehlo.iota dim = 0 : tensor<8x8xi32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
  %2 = stablehlo.add %0, %1 : tensor<8x8xi32>
  %3 = stablehlo.iota dim = 1 : tensor<8x8xi32>
  %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
  %c_0 = stablehlo.constant dense<false> : tensor<i1>
  %5 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i1>) -> tensor<8x8xi1>
  %6 = stablehlo.select %4, %arg0, %5 : tensor<8x8xi1>, tensor<8x8xi1>
  return %6 : tensor<8x8xi1>
}
func.func private @causal_mask._where(%arg0: tensor<8x8xi1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<8x8xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
  %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
  %2 = stablehlo.select %arg0, %0, %1 : tensor<8x8xi1>, tensor<8x8xf32>
  return %2 : tensor<8x8xf32>
}

// Sound.
func.func public @no_upper_bound(%arg0: tensor<8x8xf16>) -> (tensor<8x8xf16>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %cst = stablehlo.constant dense<1.000000e+09> : tensor<f32>
  %0 = call @no_upper_bound.clip(%arg0, %c, %cst) : (tensor<8x8xf16>, tensor<i32>, tensor<f32>) -> tensor<8x8xf16>
  %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<f16>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %2 = stablehlo.multiply %0, %1 : tensor<8x8xf16>
  return %2 : tensor<8x8xf16>
}
func.func private @no_upper_bound.clip(%arg0: tensor<8x8xf16>, %arg1: tensor<i32>, %arg2: tensor<f32>) -> tensor<8x8xf16> {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8x8xf16>
  %3 = stablehlo.convert %arg2 : (tensor<f32>) -> tensor<f16>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %5 = stablehlo.minimum %4, %2 : tensor<8x8xf16>
  return %5 : tensor<8x8xf16>
}

// Sound.
func.func public @top_k_sampling(%arg0: tensor<2x8x16xf16>) -> (tensor<2x8x16xf16>) {
  %values, %indices = chlo.top_k(%arg0, k = 3) : tensor<2x8x16xf16> -> (tensor<2x8x3xf16>, tensor<2x8x3xi32>)
  %0 = stablehlo.slice %values [0:2, 0:8, 2:3] : (tensor<2x8x3xf16>) -> tensor<2x8x1xf16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<2x8x1xf16>) -> tensor<2x8x16xf16>
  %2 = stablehlo.compare LT, %arg0, %1, FLOAT : (tensor<2x8x16xf16>, tensor<2x8x16xf16>) -> tensor<2x8x16xi1>
  %cst = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %3 = call @top_k_sampling._where(%2, %cst, %arg0) : (tensor<2x8x16xi1>, tensor<f32>, tensor<2x8x16xf16>) -> tensor<2x8x16xf16>
  %cst_0 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.maximum across dimensions = [2] : (tensor<2x8x16xf16>, tensor<f16>) -> tensor<2x8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f16>) -> tensor<2x8xf16>
  %6 = stablehlo.maximum %5, %4 : tensor<2x8xf16>
  %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<2x8xf16>) -> tensor<2x8x1xf16>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2] : (tensor<2x8x1xf16>) -> tensor<2x8x16xf16>
  %9 = stablehlo.subtract %3, %8 : tensor<2x8x16xf16>
  %10 = stablehlo.exponential %9 : tensor<2x8x16xf16>
  %11 = stablehlo.convert %10 : (tensor<2x8x16xf16>) -> tensor<2x8x16xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %12 = stablehlo.reduce(%11 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<2x8x16xf32>, tensor<f32>) -> tensor<2x8xf32>
  %13 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<2x8xf32>) -> tensor<2x8x1xf32>
  %14 = stablehlo.convert %13 : (tensor<2x8x1xf32>) -> tensor<2x8x1xf16>
  %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<2x8x1xf16>) -> tensor<2x8x16xf16>
  %16 = stablehlo.divide %10, %15 : tensor<2x8x16xf16>
  return %16 : tensor<2x8x16xf16>
}
func.func private @top_k_sampling._where(%arg0: tensor<2x8x16xi1>, %arg1: tensor<f32>, %arg2: tensor<2x8x16xf16>) -> tensor<2x8x16xf16> {
  %0 = stablehlo.convert %arg1 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<2x8x16xf16>
  %2 = stablehlo.select %arg0, %1, %arg2 : tensor<2x8x16xi1>, tensor<2x8x16xf16>
  return %2 : tensor<2x8x16xf16>
}

func.func public @scaled_loss_gradient(%arg0: tensor<8x4xf16>) -> (tensor<4xf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f16>
  %cst_0 = stablehlo.constant dense<0x7C00> : tensor<f16>
  %0 = stablehlo.multiply %cst, %cst_0 : tensor<f16>
  %1 = stablehlo.convert %0 : (tensor<f16>) -> tensor<f32>
  %cst_1 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
  %2 = stablehlo.divide %1, %cst_1 : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %4 = stablehlo.convert %3 : (tensor<8xf32>) -> tensor<8xf16>
  // EXPECT warning [numerics.constant-overflow]: this scales an infinite `f16` constant, so each result is infinite or NaN
  %5 = stablehlo.dot_general %4, %arg0, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8xf16>, tensor<8x4xf16>) -> tensor<4xf16>
  return %5 : tensor<4xf16>
}

func.func public @rotary_base(%arg0: tensor<8xf16>) -> (tensor<8xf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<8xf16>
  %cst = stablehlo.constant dense<8.000000e+00> : tensor<f16>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %2 = stablehlo.divide %0, %1 : tensor<8xf16>
  %cst_0 = stablehlo.constant dense<0x7C00> : tensor<f16>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<8xf16>
  // EXPECT warning [numerics.constant-overflow]: this takes powers of an infinite `f16` constant, so each result is 0, 1 or infinite
  %4 = stablehlo.power %3, %2 : tensor<8xf16>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f16>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %6 = stablehlo.divide %5, %4 : tensor<8xf16>
  %7 = stablehlo.multiply %arg0, %6 : tensor<8xf16>
  return %7 : tensor<8xf16>
}

func.func public @padded_queries(%arg0: tensor<8x8xf16>) -> (tensor<8x8xf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<8xi32>
  %c = stablehlo.constant dense<6> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8xi32>
  %2 = stablehlo.compare LT, %0, %1, SIGNED : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<8xi1>) -> tensor<8x1xi1>
  %4 = stablehlo.broadcast_in_dim %2, dims = [1] : (tensor<8xi1>) -> tensor<1x8xi1>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<8x1xi1>) -> tensor<8x8xi1>
  %6 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x8xi1>) -> tensor<8x8xi1>
  %7 = stablehlo.and %5, %6 : tensor<8x8xi1>
  %cst = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %8 = call @padded_queries._where(%7, %arg0, %cst) : (tensor<8x8xi1>, tensor<8x8xf16>, tensor<f32>) -> tensor<8x8xf16>
  %cst_0 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %9 = stablehlo.reduce(%8 init: %cst_0) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %11 = stablehlo.maximum %10, %9 : tensor<8xf16>
  %12 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %13 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %14 = stablehlo.subtract %8, %13 : tensor<8x8xf16>
  %15 = stablehlo.exponential %14 : tensor<8x8xf16>
  %16 = stablehlo.convert %15 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %17 = stablehlo.reduce(%16 init: %cst_2) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %18 = stablehlo.broadcast_in_dim %17, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %19 = stablehlo.convert %18 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %20 = stablehlo.broadcast_in_dim %19, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %21 = stablehlo.divide %15, %20 : tensor<8x8xf16>
  return %21 : tensor<8x8xf16>
}
func.func private @padded_queries._where(%arg0: tensor<8x8xi1>, %arg1: tensor<8x8xf16>, %arg2: tensor<f32>) -> tensor<8x8xf16> {
  // EXPECT warning [numerics.constant-overflow]: -1e+09 becomes -inf in `f16`, which ends at 65,504
  %0 = stablehlo.convert %arg2 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %2 = stablehlo.select %arg0, %arg1, %1 : tensor<8x8xi1>, tensor<8x8xf16>
  return %2 : tensor<8x8xf16>
}

func.func public @padded_keys(%arg0: tensor<8x8xf16>) -> (tensor<8x8xf16>, tensor<8x8xf16>, tensor<8x8xf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<8xi32>
  %c = stablehlo.constant dense<6> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8xi32>
  %2 = stablehlo.compare LT, %0, %1, SIGNED : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %cst = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %3 = call @padded_keys._where(%2, %arg0, %cst) : (tensor<8xi1>, tensor<8x8xf16>, tensor<f32>) -> tensor<8x8xf16>
  %cst_0 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_1 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %6 = stablehlo.maximum %5, %4 : tensor<8xf16>
  %7 = stablehlo.broadcast_in_dim %6, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %9 = stablehlo.subtract %3, %8 : tensor<8x8xf16>
  %10 = stablehlo.exponential %9 : tensor<8x8xf16>
  %11 = stablehlo.convert %10 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %12 = stablehlo.reduce(%11 init: %cst_2) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %13 = stablehlo.broadcast_in_dim %12, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %14 = stablehlo.convert %13 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %16 = stablehlo.divide %10, %15 : tensor<8x8xf16>
  %17 = stablehlo.iota dim = 0 : tensor<8xi32>
  %c_3 = stablehlo.constant dense<6> : tensor<i32>
  %18 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<8xi32>
  %19 = stablehlo.compare LT, %17, %18, SIGNED : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %20 = stablehlo.broadcast_in_dim %19, dims = [0] : (tensor<8xi1>) -> tensor<8x1xi1>
  %cst_4 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %21 = call @padded_keys._where_0(%20, %arg0, %cst_4) : (tensor<8x1xi1>, tensor<8x8xf16>, tensor<f32>) -> tensor<8x8xf16>
  %cst_5 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %22 = stablehlo.reduce(%21 init: %cst_5) applies stablehlo.maximum across dimensions = [0] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_6 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %23 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %24 = stablehlo.maximum %23, %22 : tensor<8xf16>
  %25 = stablehlo.broadcast_in_dim %24, dims = [1] : (tensor<8xf16>) -> tensor<1x8xf16>
  %26 = stablehlo.broadcast_in_dim %25, dims = [0, 1] : (tensor<1x8xf16>) -> tensor<8x8xf16>
  %27 = stablehlo.subtract %21, %26 : tensor<8x8xf16>
  %28 = stablehlo.exponential %27 : tensor<8x8xf16>
  %29 = stablehlo.convert %28 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %30 = stablehlo.reduce(%29 init: %cst_7) applies stablehlo.add across dimensions = [0] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %31 = stablehlo.broadcast_in_dim %30, dims = [1] : (tensor<8xf32>) -> tensor<1x8xf32>
  %32 = stablehlo.convert %31 : (tensor<1x8xf32>) -> tensor<1x8xf16>
  %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1] : (tensor<1x8xf16>) -> tensor<8x8xf16>
  %34 = stablehlo.divide %28, %33 : tensor<8x8xf16>
  %35 = stablehlo.iota dim = 0 : tensor<8x8xi32>
  %c_8 = stablehlo.constant dense<0> : tensor<i32>
  %36 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
  %37 = stablehlo.add %35, %36 : tensor<8x8xi32>
  %38 = stablehlo.iota dim = 1 : tensor<8x8xi32>
  %39 = stablehlo.compare GE, %37, %38, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
  %cst_9 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
  %40 = call @padded_keys._where_1(%39, %arg0, %cst_9) : (tensor<8x8xi1>, tensor<8x8xf16>, tensor<f32>) -> tensor<8x8xf16>
  %cst_10 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %41 = stablehlo.reduce(%40 init: %cst_10) applies stablehlo.maximum across dimensions = [1] : (tensor<8x8xf16>, tensor<f16>) -> tensor<8xf16>
  %cst_11 = stablehlo.constant dense<0xFC00> : tensor<f16>
  %42 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f16>) -> tensor<8xf16>
  %43 = stablehlo.maximum %42, %41 : tensor<8xf16>
  %44 = stablehlo.broadcast_in_dim %43, dims = [0] : (tensor<8xf16>) -> tensor<8x1xf16>
  %45 = stablehlo.broadcast_in_dim %44, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %46 = stablehlo.subtract %40, %45 : tensor<8x8xf16>
  %47 = stablehlo.exponential %46 : tensor<8x8xf16>
  %48 = stablehlo.convert %47 : (tensor<8x8xf16>) -> tensor<8x8xf32>
  %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %49 = stablehlo.reduce(%48 init: %cst_12) applies stablehlo.add across dimensions = [1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
  %50 = stablehlo.broadcast_in_dim %49, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %51 = stablehlo.convert %50 : (tensor<8x1xf32>) -> tensor<8x1xf16>
  %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1] : (tensor<8x1xf16>) -> tensor<8x8xf16>
  %53 = stablehlo.divide %47, %52 : tensor<8x8xf16>
  return %16, %34, %53 : tensor<8x8xf16>, tensor<8x8xf16>, tensor<8x8xf16>
}
func.func private @padded_keys._where(%arg0: tensor<8xi1>, %arg1: tensor<8x8xf16>, %arg2: tensor<f32>) -> tensor<8x8xf16> {
  %0 = stablehlo.convert %arg2 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xi1>) -> tensor<8x8xi1>
  %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %3 = stablehlo.select %1, %arg1, %2 : tensor<8x8xi1>, tensor<8x8xf16>
  return %3 : tensor<8x8xf16>
}
func.func private @padded_keys._where_0(%arg0: tensor<8x1xi1>, %arg1: tensor<8x8xf16>, %arg2: tensor<f32>) -> tensor<8x8xf16> {
  %0 = stablehlo.convert %arg2 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<8x1xi1>) -> tensor<8x8xi1>
  %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %3 = stablehlo.select %1, %arg1, %2 : tensor<8x8xi1>, tensor<8x8xf16>
  return %3 : tensor<8x8xf16>
}
func.func private @padded_keys._where_1(%arg0: tensor<8x8xi1>, %arg1: tensor<8x8xf16>, %arg2: tensor<f32>) -> tensor<8x8xf16> {
  %0 = stablehlo.convert %arg2 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<8x8xf16>
  %2 = stablehlo.select %arg0, %arg1, %1 : tensor<8x8xi1>, tensor<8x8xf16>
  return %2 : tensor<8x8xf16>
}
