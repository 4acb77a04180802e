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

func.func public @mixture_underflows(%arg0: tensor<8x4xf32>, %arg1: tensor<4x4xf32>) -> (tensor<f32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<8x4xf32>) -> tensor<8x1x4xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<4x4xf32>) -> tensor<1x4x4xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<8x1x4xf32>) -> tensor<8x4x4xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x4x4xf32>) -> tensor<8x4x4xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<8x4x4xf32>
  %5 = stablehlo.multiply %4, %4 : tensor<8x4x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x4x4xf32>, tensor<f32>) -> tensor<8x4xf32>
  %7 = stablehlo.negate %6 : tensor<8x4xf32>
  // EXPECT warning [numerics.unshifted-exp]: these exponentials can all be 0 in `f32`, as no maximum is subtracted first
  %8 = stablehlo.exponential %7 : tensor<8x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %9 = stablehlo.reduce(%8 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<8x4xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_1 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %11 = stablehlo.divide %9, %10 : tensor<8xf32>
  %12 = stablehlo.log %11 : tensor<8xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %13 = stablehlo.reduce(%12 init: %cst_2) applies stablehlo.add across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %13 : tensor<f32>
}

func.func public @segment_softmax(%arg0: tensor<16xf32>, %arg1: tensor<16xi32>) -> (tensor<16xf32>) {
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %0 = stablehlo.exponential %arg0 : tensor<16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %3 = "stablehlo.scatter"(%1, %2, %0) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %12 = stablehlo.add %arg2, %arg3 : tensor<f32>
    stablehlo.return %12 : tensor<f32>
  }) : (tensor<4xf32>, tensor<16x1xi32>, tensor<16xf32>) -> tensor<4xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %4 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %5 = stablehlo.compare LT, %arg1, %4, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %c_0 = stablehlo.constant dense<4> : tensor<i32>
  %6 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %7 = stablehlo.add %arg1, %6 : tensor<16xi32>
  %8 = stablehlo.select %5, %7, %arg1 : tensor<16xi1>, tensor<16xi32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %10 = "stablehlo.gather"(%3, %9) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<16x1xi32>) -> tensor<16xf32>
  %11 = stablehlo.divide %0, %10 : tensor<16xf32>
  return %11 : tensor<16xf32>
}

func.func public @shifted_segment_softmax(%arg0: tensor<16xf32>, %arg1: tensor<16xi32>) -> (tensor<16xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %2 = "stablehlo.scatter"(%0, %1, %arg0) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %23 = stablehlo.maximum %arg2, %arg3 : tensor<f32>
    stablehlo.return %23 : tensor<f32>
  }) : (tensor<4xf32>, tensor<16x1xi32>, tensor<16xf32>) -> tensor<4xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %4 = stablehlo.compare LT, %arg1, %3, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %c_0 = stablehlo.constant dense<4> : tensor<i32>
  %5 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %6 = stablehlo.add %arg1, %5 : tensor<16xi32>
  %7 = stablehlo.select %4, %6, %arg1 : tensor<16xi1>, tensor<16xi32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %9 = "stablehlo.gather"(%2, %8) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<16x1xi32>) -> tensor<16xf32>
  %10 = stablehlo.subtract %arg0, %9 : tensor<16xf32>
  %11 = stablehlo.exponential %10 : tensor<16xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %12 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %13 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %14 = "stablehlo.scatter"(%12, %13, %11) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %23 = stablehlo.add %arg2, %arg3 : tensor<f32>
    stablehlo.return %23 : tensor<f32>
  }) : (tensor<4xf32>, tensor<16x1xi32>, tensor<16xf32>) -> tensor<4xf32>
  %c_2 = stablehlo.constant dense<0> : tensor<i32>
  %15 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %16 = stablehlo.compare LT, %arg1, %15, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %c_3 = stablehlo.constant dense<4> : tensor<i32>
  %17 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %18 = stablehlo.add %arg1, %17 : tensor<16xi32>
  %19 = stablehlo.select %16, %18, %arg1 : tensor<16xi1>, tensor<16xi32>
  %20 = stablehlo.broadcast_in_dim %19, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
  %21 = "stablehlo.gather"(%14, %20) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<16x1xi32>) -> tensor<16xf32>
  %22 = stablehlo.divide %11, %21 : tensor<16xf32>
  return %22 : tensor<16xf32>
}

func.func public @running_sum(%arg0: tensor<16xf32>, %arg1: tensor<16xf32>) -> (tensor<f32>) {
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %0 = stablehlo.exponential %arg0 : tensor<16xf32>
  %1 = call @running_sum.cumsum(%0) : (tensor<16xf32>) -> tensor<16xf32>
  %2 = stablehlo.log %1 : tensor<16xf32>
  %3 = stablehlo.subtract %arg0, %2 : tensor<16xf32>
  %4 = stablehlo.multiply %arg1, %3 : tensor<16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<16xf32>, tensor<f32>) -> tensor<f32>
  return %5 : tensor<f32>
}
func.func private @running_sum.cumsum(%arg0: tensor<16xf32>) -> tensor<16xf32> {
  %0 = call @running_sum.cumsum_0(%arg0) : (tensor<16xf32>) -> tensor<16xf32>
  return %0 : tensor<16xf32>
}
func.func private @running_sum.cumsum_0(%arg0: tensor<16xf32>) -> tensor<16xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
  %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[15, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 16>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }) : (tensor<16xf32>, tensor<f32>) -> tensor<16xf32>
  return %1 : tensor<16xf32>
}

func.func public @weighted_sum(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>) -> (tensor<4xf32>) {
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %0 = stablehlo.exponential %arg0 : tensor<4xf32>
  %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
  %2 = stablehlo.log %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

func.func public @textbook_sigmoid_gradient(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<8xf32>
  // EXPECT warning [numerics.unshifted-exp]: this exponential overflows `f32` above 88.72, and no maximum is subtracted first
  %1 = stablehlo.exponential %0 : tensor<8xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %3 = stablehlo.add %2, %1 : tensor<8xf32>
  %4 = stablehlo.multiply %3, %3 : tensor<8xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %6 = stablehlo.divide %5, %4 : tensor<8xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %8 = stablehlo.multiply %7, %6 : tensor<8xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %10 = stablehlo.multiply %8, %9 : tensor<8xf32>
  %11 = stablehlo.negate %10 : tensor<8xf32>
  %12 = stablehlo.multiply %11, %1 : tensor<8xf32>
  %13 = stablehlo.negate %12 : tensor<8xf32>
  return %13 : tensor<8xf32>
}
