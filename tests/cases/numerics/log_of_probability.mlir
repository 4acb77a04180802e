// As JAX lowers them.

// grad(log(softmax(x)[y])), of which only a division is left.
func.func public @picked(%arg0: tensor<4x3xf32>, %arg1: tensor<4xi32>) -> (tensor<4x3xf32>) {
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
  %c = stablehlo.constant dense<0> : tensor<i32>
  %14 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4xi32>
  %15 = stablehlo.compare LT, %arg1, %14, SIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %c_3 = stablehlo.constant dense<3> : tensor<i32>
  %16 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<4xi32>
  %17 = stablehlo.add %arg1, %16 : tensor<4xi32>
  %18 = stablehlo.select %15, %17, %arg1 : tensor<4xi1>, tensor<4xi32>
  %19 = stablehlo.broadcast_in_dim %18, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
  %20 = "stablehlo.gather"(%10, %19) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 1>}> : (tensor<4x3xf32>, tensor<4x1xi32>) -> tensor<4x1xf32>
  %21 = stablehlo.reshape %20 : (tensor<4x1xf32>) -> tensor<4xf32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %22 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4xf32>
  // EXPECT warning [numerics.log-of-probability]: dividing by a softmax is infinite once a logit is 89 below the largest; the gradient of its log does this
  %23 = stablehlo.divide %22, %21 : tensor<4xf32>
  %24 = stablehlo.broadcast_in_dim %23, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %25 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %c_6 = stablehlo.constant dense<2> : tensor<1xi32>
  %c_7 = stablehlo.constant dense<2147483647> : tensor<i32>
  %26 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<1xi32>
  %27 = stablehlo.minimum %c_6, %26 : tensor<1xi32>
  %28 = stablehlo.broadcast_in_dim %27, dims = [1] : (tensor<1xi32>) -> tensor<4x1xi32>
  %c_8 = stablehlo.constant dense<0> : tensor<i32>
  %29 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<4x1xi32>
  %30 = stablehlo.clamp %29, %19, %28 : tensor<4x1xi32>
  %31 = "stablehlo.scatter"(%25, %30, %24) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = true}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %44 = stablehlo.add %arg2, %arg3 : tensor<f32>
    stablehlo.return %44 : tensor<f32>
  }) : (tensor<4x3xf32>, tensor<4x1xi32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  %32 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %33 = stablehlo.multiply %31, %32 : tensor<4x3xf32>
  %34 = stablehlo.multiply %33, %6 : tensor<4x3xf32>
  %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %35 = stablehlo.reduce(%34 init: %cst_9) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  %36 = stablehlo.reshape %35 : (tensor<4xf32>) -> tensor<4x1xf32>
  %37 = stablehlo.negate %36 : tensor<4x1xf32>
  %38 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x3xf32>
  %39 = stablehlo.divide %31, %38 : tensor<4x3xf32>
  %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %40 = stablehlo.reduce(%37 init: %cst_10) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %41 = stablehlo.broadcast_in_dim %40, dims = [0] : (tensor<4xf32>) -> tensor<4x3xf32>
  %42 = stablehlo.add %39, %41 : tensor<4x3xf32>
  %43 = stablehlo.multiply %42, %6 : tensor<4x3xf32>
  return %43 : tensor<4x3xf32>
}

// log1p(-sigmoid(x))
func.func public @complement(%arg0: tensor<4x3xf32>) -> (tensor<f32>) {
  %0 = stablehlo.negate %arg0 : tensor<4x3xf32>
  %1 = stablehlo.exponential %0 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %3 = stablehlo.add %2, %1 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %5 = stablehlo.divide %4, %3 : tensor<4x3xf32>
  %6 = stablehlo.negate %5 : tensor<4x3xf32>
  // EXPECT warning [numerics.log-of-probability]: the log of 1 minus a sigmoid is infinite once its logit is above 17
  %7 = stablehlo.log_plus_one %6 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.reduce(%7 init: %cst_1) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<f32>
  return %8 : tensor<f32>
}

// log(y * p + (1 - y) * (1 - p))
func.func public @bernoulli(%arg0: tensor<4x3xf32>, %arg1: tensor<4x3xf32>) -> (tensor<f32>, tensor<4x3xf32>) {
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
  %9 = stablehlo.multiply %arg1, %5 : tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %11 = stablehlo.subtract %10, %arg1 : tensor<4x3xf32>
  %12 = stablehlo.negate %arg0 : tensor<4x3xf32>
  %13 = stablehlo.exponential %12 : tensor<4x3xf32>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %14 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %15 = stablehlo.add %14, %13 : tensor<4x3xf32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %16 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %17 = stablehlo.divide %16, %15 : tensor<4x3xf32>
  %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %18 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %19 = stablehlo.subtract %18, %17 : tensor<4x3xf32>
  %20 = stablehlo.multiply %17, %19 : tensor<4x3xf32>
  %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %21 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %22 = stablehlo.subtract %21, %17 : tensor<4x3xf32>
  %23 = stablehlo.multiply %11, %22 : tensor<4x3xf32>
  %24 = stablehlo.add %9, %23 : tensor<4x3xf32>
  // EXPECT warning [numerics.log-of-probability]: the log of 1 minus a sigmoid is infinite once its logit is above 17
  %25 = stablehlo.log %24 : tensor<4x3xf32>
  %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %26 = stablehlo.reduce(%25 init: %cst_7) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<f32>
  %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %27 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %28 = stablehlo.divide %27, %24 : tensor<4x3xf32>
  %29 = stablehlo.multiply %11, %28 : tensor<4x3xf32>
  %30 = stablehlo.negate %29 : tensor<4x3xf32>
  %31 = stablehlo.multiply %30, %20 : tensor<4x3xf32>
  %32 = stablehlo.multiply %arg1, %28 : tensor<4x3xf32>
  %33 = stablehlo.multiply %32, %8 : tensor<4x3xf32>
  %34 = stablehlo.add %31, %33 : tensor<4x3xf32>
  return %26, %34 : tensor<f32>, tensor<4x3xf32>
}

// Sound: where(p > 0, p * log(p), 0), with no gradient.
func.func public @guarded(%arg0: tensor<4x3xf32>) -> (tensor<f32>) {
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
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %12 = stablehlo.compare GT, %10, %11, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %13 = stablehlo.log %10 : tensor<4x3xf32>
  %14 = stablehlo.multiply %10, %13 : tensor<4x3xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %15 = call @guarded._where(%12, %14, %c) : (tensor<4x3xi1>, tensor<4x3xf32>, tensor<i32>) -> tensor<4x3xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %16 = stablehlo.reduce(%15 init: %cst_3) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<f32>
  return %16 : tensor<f32>
}
func.func private @guarded._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>, %arg2: tensor<i32>) -> tensor<4x3xf32> {
  %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.select %arg0, %arg1, %1 : tensor<4x3xi1>, tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}

// Sound: the logits are clipped.
func.func public @bounded(%arg0: tensor<4x3xf32>) -> (tensor<f32>, tensor<4x3xf32>) {
  %c = stablehlo.constant dense<-10> : tensor<i32>
  %c_0 = stablehlo.constant dense<10> : tensor<i32>
  %0:3 = call @bounded.clip(%arg0, %c, %c_0) : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>)
  %1 = stablehlo.negate %0#0 : tensor<4x3xf32>
  %2 = stablehlo.exponential %1 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %4 = stablehlo.add %3, %2 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %6 = stablehlo.divide %5, %4 : tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %7 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %8 = stablehlo.subtract %7, %6 : tensor<4x3xf32>
  %9 = stablehlo.multiply %6, %8 : tensor<4x3xf32>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %11 = stablehlo.subtract %10, %6 : tensor<4x3xf32>
  %12 = stablehlo.log %11 : tensor<4x3xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %13 = stablehlo.reduce(%12 init: %cst_4) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<f32>
  %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %14 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %15 = stablehlo.divide %14, %11 : tensor<4x3xf32>
  %16 = stablehlo.negate %15 : tensor<4x3xf32>
  %17 = stablehlo.multiply %16, %9 : tensor<4x3xf32>
  %18 = call @bounded.clip_0(%0#1, %0#2, %17) : (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %13, %18 : tensor<f32>, tensor<4x3xf32>
}
func.func private @bounded.clip(%arg0: tensor<4x3xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>) {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<4x3xf32>
  %3 = stablehlo.compare EQ, %arg0, %2, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %6 = stablehlo.select %3, %4, %5 : tensor<4x3xi1>, tensor<4x3xf32>
  %7 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %8 = stablehlo.compare EQ, %7, %2, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %11 = stablehlo.select %8, %9, %10 : tensor<4x3xi1>, tensor<4x3xf32>
  %12 = stablehlo.divide %6, %11 : tensor<4x3xf32>
  %13 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %14 = stablehlo.broadcast_in_dim %13, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %15 = stablehlo.minimum %14, %2 : tensor<4x3xf32>
  %16 = stablehlo.compare EQ, %2, %15, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %17 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %18 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %19 = stablehlo.select %16, %17, %18 : tensor<4x3xi1>, tensor<4x3xf32>
  %20 = stablehlo.broadcast_in_dim %13, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %21 = stablehlo.compare EQ, %20, %15, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_5 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %22 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %23 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %24 = stablehlo.select %21, %22, %23 : tensor<4x3xi1>, tensor<4x3xf32>
  %25 = stablehlo.divide %19, %24 : tensor<4x3xf32>
  return %15, %12, %25 : tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>
}
func.func private @bounded.clip_0(%arg0: tensor<4x3xf32>, %arg1: tensor<4x3xf32>, %arg2: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = stablehlo.multiply %arg2, %arg1 : tensor<4x3xf32>
  %1 = stablehlo.multiply %0, %arg0 : tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// Sound: a learned scale.
func.func public @scale(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.slice %arg0 [0:1, 0:1] : (tensor<4x3xf32>) -> tensor<1x1xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x1xf32>) -> tensor<f32>
  %2 = stablehlo.negate %1 : tensor<f32>
  %3 = stablehlo.exponential %2 : tensor<f32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.add %cst, %3 : tensor<f32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.divide %cst_0, %4 : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %7 = stablehlo.divide %arg0, %6 : tensor<4x3xf32>
  return %7 : tensor<4x3xf32>
}

func.func public @clipped_to_unit(%arg0: tensor<8x5xf32>, %arg1: tensor<8x5xf32>) -> (tensor<f32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<8xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %5 = stablehlo.subtract %arg0, %4 : tensor<8x5xf32>
  %6 = stablehlo.exponential %5 : tensor<8x5xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %10 = stablehlo.divide %6, %9 : tensor<8x5xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_2 = stablehlo.constant dense<1> : tensor<i32>
  %11 = call @clipped_to_unit.clip(%10, %c, %c_2) : (tensor<8x5xf32>, tensor<i32>, tensor<i32>) -> tensor<8x5xf32>
  // EXPECT warning [numerics.log-of-probability]: the log of a softmax is infinite once a logit is 89 below the largest
  %12 = stablehlo.log %11 : tensor<8x5xf32>
  %13 = stablehlo.multiply %arg1, %12 : tensor<8x5xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %14 = stablehlo.reduce(%13 init: %cst_3) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<f32>
  %15 = stablehlo.negate %14 : tensor<f32>
  return %15 : tensor<f32>
}
func.func private @clipped_to_unit.clip(%arg0: tensor<8x5xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<8x5xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8x5xf32>
  %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %5 = stablehlo.minimum %4, %2 : tensor<8x5xf32>
  return %5 : tensor<8x5xf32>
}

func.func public @epsilon_of_zero(%arg0: tensor<8x5xf32>) -> (tensor<8x5xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<8xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %5 = stablehlo.subtract %arg0, %4 : tensor<8x5xf32>
  %6 = stablehlo.exponential %5 : tensor<8x5xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %10 = stablehlo.divide %6, %9 : tensor<8x5xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %12 = stablehlo.add %10, %11 : tensor<8x5xf32>
  // EXPECT warning [numerics.log-of-probability]: the log of a softmax is infinite once a logit is 89 below the largest
  %13 = stablehlo.log %12 : tensor<8x5xf32>
  return %13 : tensor<8x5xf32>
}

func.func public @stick_breaking(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<8xf32>
  %1 = stablehlo.exponential %0 : tensor<8xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %3 = stablehlo.add %2, %1 : tensor<8xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %5 = stablehlo.divide %4, %3 : tensor<8xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %7 = stablehlo.subtract %6, %5 : tensor<8xf32>
  %8 = call @stick_breaking.cumprod(%7) : (tensor<8xf32>) -> tensor<8xf32>
  // EXPECT warning [numerics.log-of-probability]: the log of 1 minus a sigmoid is infinite once its logit is above 17
  %9 = stablehlo.log %8 : tensor<8xf32>
  return %9 : tensor<8xf32>
}
func.func private @stick_breaking.cumprod(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %0 = call @stick_breaking.cumprod_0(%arg0) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
func.func private @stick_breaking.cumprod_0(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1>, padding = dense<[[7, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 8>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

func.func public @clipped_with_epsilon(%arg0: tensor<8x5xf32>) -> (tensor<8x5xf32>, tensor<8x5xf32>, tensor<8x5xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %2 = stablehlo.maximum %1, %0 : tensor<8xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %5 = stablehlo.subtract %arg0, %4 : tensor<8x5xf32>
  %6 = stablehlo.exponential %5 : tensor<8x5xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<8x5xf32>, tensor<f32>) -> tensor<8xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x5xf32>
  %10 = stablehlo.divide %6, %9 : tensor<8x5xf32>
  %cst_2 = stablehlo.constant dense<1.000000e-07> : tensor<f32>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %11 = call @clipped_with_epsilon.clip(%10, %cst_2, %c) : (tensor<8x5xf32>, tensor<f32>, tensor<i32>) -> tensor<8x5xf32>
  %12 = stablehlo.log %11 : tensor<8x5xf32>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %c_4 = stablehlo.constant dense<1> : tensor<i32>
  %13 = call @clipped_with_epsilon.clip_0(%10, %c_3, %c_4) : (tensor<8x5xf32>, tensor<i32>, tensor<i32>) -> tensor<8x5xf32>
  %cst_5 = stablehlo.constant dense<1.000000e-07> : tensor<f32>
  %14 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %15 = stablehlo.add %13, %14 : tensor<8x5xf32>
  %16 = stablehlo.log %15 : tensor<8x5xf32>
  %c_6 = stablehlo.constant dense<0> : tensor<i32>
  %cst_7 = stablehlo.constant dense<0.999998986> : tensor<f32>
  %17 = call @clipped_with_epsilon.clip_1(%10, %c_6, %cst_7) : (tensor<8x5xf32>, tensor<i32>, tensor<f32>) -> tensor<8x5xf32>
  %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %18 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %19 = stablehlo.subtract %18, %17 : tensor<8x5xf32>
  %20 = stablehlo.log %19 : tensor<8x5xf32>
  return %12, %16, %20 : tensor<8x5xf32>, tensor<8x5xf32>, tensor<8x5xf32>
}
func.func private @clipped_with_epsilon.clip(%arg0: tensor<8x5xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>) -> tensor<8x5xf32> {
  %0 = stablehlo.convert %arg1 : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8x5xf32>
  %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %5 = stablehlo.minimum %4, %2 : tensor<8x5xf32>
  return %5 : tensor<8x5xf32>
}
func.func private @clipped_with_epsilon.clip_0(%arg0: tensor<8x5xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<8x5xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8x5xf32>
  %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %5 = stablehlo.minimum %4, %2 : tensor<8x5xf32>
  return %5 : tensor<8x5xf32>
}
func.func private @clipped_with_epsilon.clip_1(%arg0: tensor<8x5xf32>, %arg1: tensor<i32>, %arg2: tensor<f32>) -> tensor<8x5xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8x5xf32>
  %3 = stablehlo.convert %arg2 : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<8x5xf32>
  %5 = stablehlo.minimum %4, %2 : tensor<8x5xf32>
  return %5 : tensor<8x5xf32>
}

func.func public @noise_schedule(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<8xf32>
  %1 = stablehlo.exponential %0 : tensor<8xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %3 = stablehlo.add %2, %1 : tensor<8xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %5 = stablehlo.divide %4, %3 : tensor<8xf32>
  %cst_1 = stablehlo.constant dense<2.000000e-02> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %7 = stablehlo.multiply %6, %5 : tensor<8xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %9 = stablehlo.subtract %8, %7 : tensor<8xf32>
  %10 = call @noise_schedule.cumprod(%9) : (tensor<8xf32>) -> tensor<8xf32>
  %11 = stablehlo.log %10 : tensor<8xf32>
  return %11 : tensor<8xf32>
}
func.func private @noise_schedule.cumprod(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %0 = call @noise_schedule.cumprod_0(%arg0) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
func.func private @noise_schedule.cumprod_0(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1>, padding = dense<[[7, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 8>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
    stablehlo.return %1 : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
