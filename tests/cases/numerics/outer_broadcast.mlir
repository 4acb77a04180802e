// As JAX lowers them.

func.func public @gradient_of_squared_error(%arg0: tensor<4x1xf32>, %arg1: tensor<16x4xf32>, %arg2: tensor<16xf32>) -> (tensor<4x1xf32>) {
  %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [1] x [0] : (tensor<16x4xf32>, tensor<4x1xf32>) -> tensor<16x1xf32>
  %1 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  // EXPECT warning [numerics.outer-broadcast]: a (16, 1) column meets a (16,) vector, so this makes all 256 pairs instead of 16
  %4 = stablehlo.subtract %2, %3 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %6 = stablehlo.multiply %5, %4 : tensor<16x16xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %cst_1 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %7 = stablehlo.divide %cst_0, %cst_1 : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %9 = stablehlo.multiply %8, %6 : tensor<16x16xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %10 = stablehlo.reduce(%9 init: %cst_2) applies stablehlo.add across dimensions = [1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<16xf32>
  %11 = stablehlo.reshape %10 : (tensor<16xf32>) -> tensor<16x1xf32>
  %12 = stablehlo.dot_general %11, %arg1, contracting_dims = [0] x [0] : (tensor<16x1xf32>, tensor<16x4xf32>) -> tensor<1x4xf32>
  %13 = stablehlo.transpose %12, dims = [1, 0] : (tensor<1x4xf32>) -> tensor<4x1xf32>
  return %13 : tensor<4x1xf32>
}

func.func public @gradient_of_a_product(%arg0: tensor<4x1xf32>, %arg1: tensor<12x4xf32>, %arg2: tensor<12xf32>) -> (tensor<4x1xf32>) {
  %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [1] x [0] : (tensor<12x4xf32>, tensor<4x1xf32>) -> tensor<12x1xf32>
  %1 = call @gradient_of_a_product.softplus(%0) : (tensor<12x1xf32>) -> tensor<12x1xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<1.440000e+02> : tensor<f32>
  %3 = stablehlo.divide %cst, %cst_0 : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<12x12xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.reduce(%4 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<12x12xf32>, tensor<f32>) -> tensor<12xf32>
  %6 = stablehlo.reshape %5 : (tensor<12xf32>) -> tensor<12x1xf32>
  %7 = stablehlo.negate %4 : tensor<12x12xf32>
  %8 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x12xf32>) -> tensor<12x12xf32>
  // EXPECT warning [numerics.outer-broadcast]: a (12, 1) column meets a (12,) vector, so this makes all 144 pairs instead of 12
  %9 = stablehlo.multiply %7, %8 : tensor<12x12xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %10 = stablehlo.reduce(%9 init: %cst_2) applies stablehlo.add across dimensions = [1] : (tensor<12x12xf32>, tensor<f32>) -> tensor<12xf32>
  %11 = stablehlo.reshape %10 : (tensor<12xf32>) -> tensor<12x1xf32>
  %12 = call @gradient_of_a_product.softplus_0(%1, %6) : (tensor<12x1xf32>, tensor<12x1xf32>) -> tensor<12x1xf32>
  %13 = stablehlo.add %11, %12 : tensor<12x1xf32>
  %14 = stablehlo.dot_general %13, %arg1, contracting_dims = [0] x [0] : (tensor<12x1xf32>, tensor<12x4xf32>) -> tensor<1x4xf32>
  %15 = stablehlo.transpose %14, dims = [1, 0] : (tensor<1x4xf32>) -> tensor<4x1xf32>
  return %15 : tensor<4x1xf32>
}
func.func private @gradient_of_a_product.softplus(%arg0: tensor<12x1xf32>) -> tensor<12x1xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %1 = stablehlo.maximum %arg0, %0 : tensor<12x1xf32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %3 = stablehlo.subtract %arg0, %2 : tensor<12x1xf32>
  %4 = stablehlo.compare NE, %3, %3, FLOAT : (tensor<12x1xf32>, tensor<12x1xf32>) -> tensor<12x1xi1>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %6 = stablehlo.add %arg0, %5 : tensor<12x1xf32>
  %7 = stablehlo.abs %3 : tensor<12x1xf32>
  %8 = stablehlo.negate %7 : tensor<12x1xf32>
  %9 = stablehlo.exponential %8 : tensor<12x1xf32>
  %10 = stablehlo.log_plus_one %9 : tensor<12x1xf32>
  %11 = stablehlo.add %1, %10 : tensor<12x1xf32>
  %12 = stablehlo.select %4, %6, %11 : tensor<12x1xi1>, tensor<12x1xf32>
  %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<f32>
  %13 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %14 = stablehlo.compare EQ, %arg0, %13, FLOAT : (tensor<12x1xf32>, tensor<12x1xf32>) -> tensor<12x1xi1>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %15 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %16 = stablehlo.select %14, %15, %arg0 : tensor<12x1xi1>, tensor<12x1xf32>
  %cst_2 = stablehlo.constant dense<0x7F800000> : tensor<f32>
  %17 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %18 = stablehlo.compare EQ, %12, %17, FLOAT : (tensor<12x1xf32>, tensor<12x1xf32>) -> tensor<12x1xi1>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %19 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<12x1xf32>
  %20 = stablehlo.select %18, %19, %12 : tensor<12x1xi1>, tensor<12x1xf32>
  %21 = stablehlo.subtract %16, %20 : tensor<12x1xf32>
  %22 = stablehlo.exponential %21 : tensor<12x1xf32>
  return %22 : tensor<12x1xf32>
}
func.func private @gradient_of_a_product.softplus_0(%arg0: tensor<12x1xf32>, %arg1: tensor<12x1xf32>) -> tensor<12x1xf32> {
  %0 = stablehlo.multiply %arg1, %arg0 : tensor<12x1xf32>
  return %0 : tensor<12x1xf32>
}

func.func public @kept_axis(%arg0: tensor<16x4xf32>, %arg1: tensor<16x4xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>) {
  %0 = stablehlo.multiply %arg0, %arg1 : tensor<16x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<16x4xf32>, tensor<f32>) -> tensor<16xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %3 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  // EXPECT warning [numerics.outer-broadcast]: a (16, 1) column meets a (16,) vector, so this makes all 256 pairs instead of 16
  %6 = stablehlo.subtract %4, %5 : tensor<16x16xf32>
  %7 = stablehlo.multiply %6, %6 : tensor<16x16xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.reduce(%7 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_1 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %9 = stablehlo.divide %8, %cst_1 : tensor<f32>
  return %9 : tensor<f32>
}

// Sound.
func.func public @explicit_pairs(%arg0: tensor<4x1xf32>, %arg1: tensor<16x4xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>) {
  %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [1] x [0] : (tensor<16x4xf32>, tensor<4x1xf32>) -> tensor<16x1xf32>
  %1 = stablehlo.reshape %0 : (tensor<16x1xf32>) -> tensor<16xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %3 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %6 = stablehlo.subtract %4, %5 : tensor<16x16xf32>
  %7 = stablehlo.abs %6 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %9 = stablehlo.divide %8, %cst_0 : tensor<f32>
  return %9 : tensor<f32>
}

// Sound.
func.func public @pairs_of_one_column(%arg0: tensor<4x1xf32>, %arg1: tensor<16x4xf32>) -> (tensor<f32>) {
  %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [1] x [0] : (tensor<16x4xf32>, tensor<4x1xf32>) -> tensor<16x1xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<16x1xf32>) -> tensor<1x16xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %4 = stablehlo.subtract %2, %3 : tensor<16x16xf32>
  %5 = call @pairs_of_one_column.softplus(%4) : (tensor<16x16xf32>) -> tensor<16x16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %7 = stablehlo.divide %6, %cst_0 : tensor<f32>
  return %7 : tensor<f32>
}
func.func private @pairs_of_one_column.softplus(%arg0: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %1 = stablehlo.maximum %arg0, %0 : tensor<16x16xf32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %3 = stablehlo.subtract %arg0, %2 : tensor<16x16xf32>
  %4 = stablehlo.compare NE, %3, %3, FLOAT : (tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xi1>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %6 = stablehlo.add %arg0, %5 : tensor<16x16xf32>
  %7 = stablehlo.abs %3 : tensor<16x16xf32>
  %8 = stablehlo.negate %7 : tensor<16x16xf32>
  %9 = stablehlo.exponential %8 : tensor<16x16xf32>
  %10 = stablehlo.log_plus_one %9 : tensor<16x16xf32>
  %11 = stablehlo.add %1, %10 : tensor<16x16xf32>
  %12 = stablehlo.select %4, %6, %11 : tensor<16x16xi1>, tensor<16x16xf32>
  return %12 : tensor<16x16xf32>
}

// Sound.
func.func public @kernel(%arg0: tensor<16x1xf32>, %arg1: tensor<16xf32>) -> (tensor<f32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %3 = stablehlo.subtract %1, %2 : tensor<16x16xf32>
  %4 = stablehlo.multiply %3, %3 : tensor<16x16xf32>
  %5 = stablehlo.negate %4 : tensor<16x16xf32>
  %6 = stablehlo.exponential %5 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %8 = stablehlo.divide %7, %cst_0 : tensor<f32>
  return %8 : tensor<f32>
}

// Sound.
func.func public @square_gradient(%arg0: tensor<16xf32>) -> (tensor<16x16xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %1 = stablehlo.divide %cst, %cst_0 : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %3 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %4 = stablehlo.multiply %2, %3 : tensor<16x16xf32>
  %5 = stablehlo.negate %4 : tensor<16x16xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.reduce(%5 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<16xf32>
  %7 = stablehlo.reshape %6 : (tensor<16xf32>) -> tensor<16x1xf32>
  %cst_2 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
  %9 = stablehlo.divide %7, %8 : tensor<16x1xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %10 = stablehlo.reduce(%9 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<16x1xf32>, tensor<f32>) -> tensor<16xf32>
  %11 = stablehlo.broadcast_in_dim %10, dims = [0] : (tensor<16xf32>) -> tensor<16x16xf32>
  %12 = stablehlo.add %4, %11 : tensor<16x16xf32>
  return %12 : tensor<16x16xf32>
}

func.func public @reshaped_labels(%arg0: tensor<16x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x4xf32>, tensor<4xf32>) -> tensor<16xf32>
  %1 = stablehlo.reshape %arg2 : (tensor<16xf32>) -> tensor<16x1xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %4 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  // EXPECT warning [numerics.outer-broadcast]: a (16, 1) column meets a (16,) vector, so this makes all 256 pairs instead of 16
  %5 = stablehlo.subtract %3, %4 : tensor<16x16xf32>
  %6 = stablehlo.multiply %5, %5 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %8 = stablehlo.divide %7, %cst_0 : tensor<f32>
  return %8 : tensor<f32>
}

func.func public @kept_log_probabilities(%arg0: tensor<16x4xf32>, %arg1: tensor<16x4xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>, tensor<16x4xf32>) {
  %0:3 = call @kept_log_probabilities.log_softmax(%arg0) : (tensor<16x4xf32>) -> (tensor<16x4xf32>, tensor<16x4xf32>, tensor<16x1xf32>)
  %1 = stablehlo.multiply %0#0, %arg1 : tensor<16x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<16x4xf32>, tensor<f32>) -> tensor<16xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %4 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %6 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  // EXPECT warning [numerics.outer-broadcast]: a (16, 1) column meets a (16,) vector, so this makes all 256 pairs instead of 16
  %7 = stablehlo.multiply %5, %6 : tensor<16x16xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.reduce(%7 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_1 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %9 = stablehlo.divide %8, %cst_1 : tensor<f32>
  %10 = stablehlo.negate %9 : tensor<f32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %11 = stablehlo.negate %cst_2 : tensor<f32>
  %cst_3 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %12 = stablehlo.divide %11, %cst_3 : tensor<f32>
  %13 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
  %14 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %15 = stablehlo.multiply %13, %14 : tensor<16x16xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %16 = stablehlo.reduce(%15 init: %cst_4) applies stablehlo.add across dimensions = [1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<16xf32>
  %17 = stablehlo.reshape %16 : (tensor<16xf32>) -> tensor<16x1xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %18 = stablehlo.reduce(%17 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<16x1xf32>, tensor<f32>) -> tensor<16xf32>
  %19 = stablehlo.broadcast_in_dim %18, dims = [0] : (tensor<16xf32>) -> tensor<16x4xf32>
  %20 = stablehlo.multiply %19, %arg1 : tensor<16x4xf32>
  %21 = call @kept_log_probabilities.log_softmax_0(%0#1, %0#2, %20) : (tensor<16x4xf32>, tensor<16x1xf32>, tensor<16x4xf32>) -> tensor<16x4xf32>
  return %10, %21 : tensor<f32>, tensor<16x4xf32>
}
func.func private @kept_log_probabilities.log_softmax(%arg0: tensor<16x4xf32>) -> (tensor<16x4xf32>, tensor<16x4xf32>, tensor<16x1xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<16x4xf32>, tensor<f32>) -> tensor<16xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<16xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x4xf32>
  %5 = stablehlo.subtract %arg0, %4 : tensor<16x4xf32>
  %6 = stablehlo.exponential %5 : tensor<16x4xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<16x4xf32>, tensor<f32>) -> tensor<16xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %9 = stablehlo.log %8 : tensor<16x1xf32>
  %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x4xf32>
  %11 = stablehlo.subtract %5, %10 : tensor<16x4xf32>
  return %11, %6, %8 : tensor<16x4xf32>, tensor<16x4xf32>, tensor<16x1xf32>
}
func.func private @kept_log_probabilities.log_softmax_0(%arg0: tensor<16x4xf32>, %arg1: tensor<16x1xf32>, %arg2: tensor<16x4xf32>) -> tensor<16x4xf32> {
  %0 = stablehlo.negate %arg2 : tensor<16x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<16x4xf32>, tensor<f32>) -> tensor<16xf32>
  %2 = stablehlo.reshape %1 : (tensor<16xf32>) -> tensor<16x1xf32>
  %3 = stablehlo.divide %2, %arg1 : tensor<16x1xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<16x1xf32>, tensor<f32>) -> tensor<16xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<16xf32>) -> tensor<16x4xf32>
  %6 = stablehlo.multiply %5, %arg0 : tensor<16x4xf32>
  %7 = stablehlo.add %arg2, %6 : tensor<16x4xf32>
  return %7 : tensor<16x4xf32>
}

func.func public @fourier_features(%arg0: tensor<16x1xf32>, %arg1: tensor<16xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<16x16xf32>
  %4 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %6 = stablehlo.add %3, %5 : tensor<16x16xf32>
  %7 = stablehlo.sine %6 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
  %9 = stablehlo.divide %8, %cst_0 : tensor<f32>
  return %9 : tensor<f32>
}

func.func public @farthest_pair(%arg0: tensor<16x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<16xf32>) -> (tensor<f32>, tensor<f32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x4xf32>, tensor<4xf32>) -> tensor<16xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %5 = stablehlo.subtract %3, %4 : tensor<16x16xf32>
  %6 = stablehlo.multiply %5, %5 : tensor<16x16xf32>
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  %8 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x4xf32>, tensor<4xf32>) -> tensor<16xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
  %10 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %11 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x16xf32>
  %12 = stablehlo.broadcast_in_dim %10, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<16x16xf32>
  %13 = stablehlo.multiply %11, %12 : tensor<16x16xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %14 = stablehlo.reduce(%13 init: %cst_0) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<16x16xf32>, tensor<f32>) -> tensor<f32>
  return %7, %14 : tensor<f32>, tensor<f32>
}
