// As JAX lowers them.

// The residuals of a scan carry the guard and the derivative to the backward loop.
func.func public @root_in_scan(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i1>) -> tensor<4x3xi1>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %2:4 = stablehlo.while(%iterArg = %arg0, %iterArg_4 = %c_0, %iterArg_5 = %0, %iterArg_6 = %1) : tensor<4x3xf32>, tensor<i32>, tensor<4x3xf32>, tensor<4x3xi1>
  cond {
    %c_7 = stablehlo.constant dense<4> : tensor<i32>
    %5 = stablehlo.compare LT, %iterArg_4, %c_7, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %5 : tensor<i1>
  } do {
    %5 = func.call @root_in_scan.dynamic_index_in_dim(%iterArg, %iterArg_4) : (tensor<4x3xf32>, tensor<i32>) -> tensor<3xf32>
    %6:2 = func.call @root_in_scan.closed_call(%5) : (tensor<3xf32>) -> (tensor<3xf32>, tensor<3xi1>)
    %7 = func.call @root_in_scan.dynamic_update_index_in_dim(%iterArg_5, %6#0, %iterArg_4) : (tensor<4x3xf32>, tensor<3xf32>, tensor<i32>) -> tensor<4x3xf32>
    %8 = func.call @root_in_scan.dynamic_update_index_in_dim_0(%iterArg_6, %6#1, %iterArg_4) : (tensor<4x3xi1>, tensor<3xi1>, tensor<i32>) -> tensor<4x3xi1>
    %c_7 = stablehlo.constant dense<1> : tensor<i32>
    %9 = stablehlo.add %iterArg_4, %c_7 : tensor<i32>
    stablehlo.return %iterArg, %9, %7, %8 : tensor<4x3xf32>, tensor<i32>, tensor<4x3xf32>, tensor<4x3xi1>
  }
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %4:5 = stablehlo.while(%iterArg = %2#2, %iterArg_4 = %2#3, %iterArg_5 = %c_3, %iterArg_6 = %cst_1, %iterArg_7 = %3) : tensor<4x3xf32>, tensor<4x3xi1>, tensor<i32>, tensor<f32>, tensor<4x3xf32>
  cond {
    %c_8 = stablehlo.constant dense<4> : tensor<i32>
    %5 = stablehlo.compare LT, %iterArg_5, %c_8, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %5 : tensor<i1>
  } do {
    %c_8 = stablehlo.constant dense<4> : tensor<i32>
    %5 = stablehlo.subtract %c_8, %iterArg_5 : tensor<i32>
    %c_9 = stablehlo.constant dense<1> : tensor<i32>
    %6 = stablehlo.subtract %5, %c_9 : tensor<i32>
    %7 = func.call @root_in_scan.dynamic_index_in_dim(%iterArg, %6) : (tensor<4x3xf32>, tensor<i32>) -> tensor<3xf32>
    %8 = func.call @root_in_scan.dynamic_index_in_dim_1(%iterArg_4, %6) : (tensor<4x3xi1>, tensor<i32>) -> tensor<3xi1>
    %9:2 = func.call @root_in_scan.closed_call_2(%iterArg_6, %7, %8) : (tensor<f32>, tensor<3xf32>, tensor<3xi1>) -> (tensor<f32>, tensor<3xf32>)
    %10 = func.call @root_in_scan.dynamic_update_index_in_dim(%iterArg_7, %9#1, %6) : (tensor<4x3xf32>, tensor<3xf32>, tensor<i32>) -> tensor<4x3xf32>
    %c_10 = stablehlo.constant dense<1> : tensor<i32>
    %11 = stablehlo.add %iterArg_5, %c_10 : tensor<i32>
    stablehlo.return %iterArg, %iterArg_4, %11, %9#0, %10 : tensor<4x3xf32>, tensor<4x3xi1>, tensor<i32>, tensor<f32>, tensor<4x3xf32>
  }
  return %4#4 : tensor<4x3xf32>
}
func.func private @root_in_scan.dynamic_index_in_dim(%arg0: tensor<4x3xf32>, %arg1: tensor<i32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [1, 3] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
func.func private @root_in_scan.closed_call(%arg0: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xi1>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %2 = stablehlo.sqrt %arg0 : tensor<3xf32>
  %cst_0 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3xf32>
  %4 = stablehlo.divide %3, %2 : tensor<3xf32>
  return %4, %1 : tensor<3xf32>, tensor<3xi1>
}
func.func private @root_in_scan.dynamic_update_index_in_dim(%arg0: tensor<4x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<i32>) -> tensor<4x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c : (tensor<4x3xf32>, tensor<1x3xf32>, tensor<i32>, tensor<i32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}
func.func private @root_in_scan.dynamic_update_index_in_dim_0(%arg0: tensor<4x3xi1>, %arg1: tensor<3xi1>, %arg2: tensor<i32>) -> tensor<4x3xi1> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi1>) -> tensor<1x3xi1>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c : (tensor<4x3xi1>, tensor<1x3xi1>, tensor<i32>, tensor<i32>) -> tensor<4x3xi1>
  return %1 : tensor<4x3xi1>
}
func.func private @root_in_scan.dynamic_index_in_dim_1(%arg0: tensor<4x3xi1>, %arg1: tensor<i32>) -> tensor<3xi1> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [1, 3] : (tensor<4x3xi1>, tensor<i32>, tensor<i32>) -> tensor<1x3xi1>
  %1 = stablehlo.reshape %0 : (tensor<1x3xi1>) -> tensor<3xi1>
  return %1 : tensor<3xi1>
}
func.func private @root_in_scan.closed_call_2(%arg0: tensor<f32>, %arg1: tensor<3xf32>, %arg2: tensor<3xi1>) -> (tensor<f32>, tensor<3xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<3xf32>
  %1 = call @root_in_scan._where(%arg2, %0) : (tensor<3xi1>, tensor<3xf32>) -> tensor<3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is multiplied by inf
  %2 = stablehlo.multiply %1, %arg1 : tensor<3xf32>
  return %arg0, %2 : tensor<f32>, tensor<3xf32>
}
func.func private @root_in_scan._where(%arg0: tensor<3xi1>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<3xi1>, tensor<3xf32>
  return %1 : tensor<3xf32>
}

// where(eye, 0, sqrt(d2))
func.func public @diagonal(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.iota dim = 0 : tensor<4x4xi32>
  %1 = stablehlo.iota dim = 1 : tensor<4x4xi32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %2 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4x4xi32>
  %3 = stablehlo.add %0, %2 : tensor<4x4xi32>
  %4 = stablehlo.compare EQ, %3, %1, SIGNED : (tensor<4x4xi32>, tensor<4x4xi32>) -> tensor<4x4xi1>
  %5 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<4x3xf32>) -> tensor<4x1x3xf32>
  %6 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<4x3xf32>) -> tensor<1x4x3xf32>
  %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1, 2] : (tensor<4x1x3xf32>) -> tensor<4x4x3xf32>
  %8 = stablehlo.broadcast_in_dim %6, dims = [0, 1, 2] : (tensor<1x4x3xf32>) -> tensor<4x4x3xf32>
  %9 = stablehlo.subtract %7, %8 : tensor<4x4x3xf32>
  %10 = stablehlo.multiply %9, %9 : tensor<4x4x3xf32>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4x3xf32>
  %12 = stablehlo.multiply %11, %9 : tensor<4x4x3xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %13 = stablehlo.reduce(%10 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<4x4x3xf32>, tensor<f32>) -> tensor<4x4xf32>
  %14 = stablehlo.sqrt %13 : tensor<4x4xf32>
  %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %15 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %16 = stablehlo.divide %15, %14 : tensor<4x4xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %17 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %18 = call @diagonal._where(%4, %17) : (tensor<4x4xi1>, tensor<4x4xf32>) -> tensor<4x4xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN on the diagonal, in spite of the guard: its 0 is multiplied by inf
  %19 = stablehlo.multiply %18, %16 : tensor<4x4xf32>
  %20 = stablehlo.broadcast_in_dim %19, dims = [0, 1] : (tensor<4x4xf32>) -> tensor<4x4x3xf32>
  %21 = stablehlo.multiply %20, %12 : tensor<4x4x3xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %22 = stablehlo.reduce(%21 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<4x4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %23 = stablehlo.reshape %22 : (tensor<4x3xf32>) -> tensor<4x1x3xf32>
  %24 = stablehlo.negate %21 : tensor<4x4x3xf32>
  %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %25 = stablehlo.reduce(%24 init: %cst_4) applies stablehlo.add across dimensions = [0] : (tensor<4x4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %26 = stablehlo.reshape %25 : (tensor<4x3xf32>) -> tensor<1x4x3xf32>
  %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %27 = stablehlo.reduce(%26 init: %cst_5) applies stablehlo.add across dimensions = [0] : (tensor<1x4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %28 = stablehlo.reduce(%23 init: %cst_6) applies stablehlo.add across dimensions = [1] : (tensor<4x1x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %29 = stablehlo.add %27, %28 : tensor<4x3xf32>
  return %29 : tensor<4x3xf32>
}
func.func private @diagonal._where(%arg0: tensor<4x4xi1>, %arg1: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<4x4xi1>, tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// where(isnan(y), 0, (x - y) ** 2)
func.func public @missing_labels(%arg0: tensor<4x3xf32>, %arg1: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %1 = stablehlo.subtract %arg0, %arg1 : tensor<4x3xf32>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %3 = stablehlo.multiply %2, %1 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %5 = call @missing_labels._where(%0, %4) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is NaN, in spite of the guard: its 0 is multiplied by NaN
  %6 = stablehlo.multiply %5, %3 : tensor<4x3xf32>
  return %6 : tensor<4x3xf32>
}
func.func private @missing_labels._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<4x3xi1>, tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// sqrt(maximum(x, 0))
func.func public @clamped_root(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.maximum %arg0, %0 : tensor<4x3xf32>
  %2 = stablehlo.compare EQ, %arg0, %1, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %5 = stablehlo.select %2, %3, %4 : tensor<4x3xi1>, tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %7 = stablehlo.compare EQ, %6, %1, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_3 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %10 = stablehlo.select %7, %8, %9 : tensor<4x3xi1>, tensor<4x3xf32>
  %11 = stablehlo.divide %5, %10 : tensor<4x3xf32>
  %12 = stablehlo.sqrt %1 : tensor<4x3xf32>
  %cst_5 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %13 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %14 = stablehlo.divide %13, %12 : tensor<4x3xf32>
  %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %15 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %16 = stablehlo.multiply %15, %14 : tensor<4x3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is -0.05, in spite of the guard: its 0 is multiplied by inf
  %17 = stablehlo.multiply %16, %11 : tensor<4x3xf32>
  return %17 : tensor<4x3xf32>
}

// where(x > 20, x, log1p(exp(x)))
func.func public @overflow(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<2.000000e+01> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %2 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %4 = stablehlo.add %2, %3 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %6:2 = call @overflow._where(%1, %5) : (tensor<4x3xi1>, tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
  %7 = stablehlo.divide %6#1, %4 : tensor<4x3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 110.9, in spite of the guard: its 0 is multiplied by inf
  %8 = stablehlo.multiply %7, %2 : tensor<4x3xf32>
  %9 = stablehlo.add %6#0, %8 : tensor<4x3xf32>
  return %9 : tensor<4x3xf32>
}
func.func private @overflow._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<4x3xi1>, tensor<4x3xf32>
  %2 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %2, %1 : tensor<4x3xf32>, tensor<4x3xf32>
}

// select([x > 1, x > 0], [log(x), x], 0)
func.func public @many_conditions(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %3 = stablehlo.compare GT, %arg0, %2, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %4 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i1>) -> tensor<4x3xi1>
  %5 = stablehlo.broadcast_in_dim %4, dims = [1, 2] : (tensor<4x3xi1>) -> tensor<1x4x3xi1>
  %6 = stablehlo.broadcast_in_dim %1, dims = [1, 2] : (tensor<4x3xi1>) -> tensor<1x4x3xi1>
  %7 = stablehlo.broadcast_in_dim %3, dims = [1, 2] : (tensor<4x3xi1>) -> tensor<1x4x3xi1>
  %8 = stablehlo.concatenate %5, %6, %7, dim = 0 : (tensor<1x4x3xi1>, tensor<1x4x3xi1>, tensor<1x4x3xi1>) -> tensor<3x4x3xi1>
  %9 = call @many_conditions.argmax(%8) : (tensor<3x4x3xi1>) -> tensor<4x3xi32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %c_3 = stablehlo.constant dense<1> : tensor<i32>
  %12 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<4x3xi32>
  %13 = stablehlo.compare EQ, %9, %12, SIGNED : (tensor<4x3xi32>, tensor<4x3xi32>) -> tensor<4x3xi1>
  %14 = stablehlo.select %13, %10, %11 : tensor<4x3xi1>, tensor<4x3xf32>
  %c_4 = stablehlo.constant dense<2> : tensor<i32>
  %15 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<4x3xi32>
  %16 = stablehlo.compare EQ, %9, %15, SIGNED : (tensor<4x3xi32>, tensor<4x3xi32>) -> tensor<4x3xi1>
  %17 = stablehlo.select %16, %10, %11 : tensor<4x3xi1>, tensor<4x3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is divided by 0
  %18 = stablehlo.divide %14, %arg0 : tensor<4x3xf32>
  %19 = stablehlo.add %17, %18 : tensor<4x3xf32>
  return %19 : tensor<4x3xf32>
}
func.func private @many_conditions.argmax(%arg0: tensor<3x4x3xi1>) -> tensor<4x3xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<3x4x3xi32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<3x4x3xi1>, tensor<3x4x3xi32>, tensor<i1>, tensor<i32>) -> (tensor<4x3xi1>, tensor<4x3xi32>)
   reducer(%arg1: tensor<i1>, %arg3: tensor<i1>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %4 = stablehlo.or %2, %3 : tensor<i1>
    %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.and %5, %6 : tensor<i1>
    %8 = stablehlo.or %4, %7 : tensor<i1>
    %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<i1>
    %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
    stablehlo.return %9, %10 : tensor<i1>, tensor<i32>
  }
  return %1#1 : tensor<4x3xi32>
}

// s = d ** -0.5; where(isinf(s), 0, s)
func.func public @tested_afterwards(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.dot_general %arg0, %0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x3xf32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %2 = stablehlo.abs %1 : tensor<4x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %4 = stablehlo.compare GE, %1, %3, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.reduce(%2 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_1 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %7 = stablehlo.power %5, %6 : tensor<4xf32>
  %cst_2 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
  %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %8 = stablehlo.subtract %cst_2, %cst_3 : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %10 = stablehlo.power %5, %9 : tensor<4xf32>
  %cst_4 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %12 = stablehlo.multiply %11, %10 : tensor<4xf32>
  %13 = call @tested_afterwards.isinf(%7) : (tensor<4xf32>) -> tensor<4xi1>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %14 = call @tested_afterwards._where(%13, %c, %7) : (tensor<4xi1>, tensor<i32>, tensor<4xf32>) -> tensor<4xf32>
  %15 = stablehlo.broadcast_in_dim %14, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
  %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x4xf32>
  %17 = stablehlo.multiply %16, %1 : tensor<4x4xf32>
  %18 = stablehlo.broadcast_in_dim %14, dims = [1] : (tensor<4xf32>) -> tensor<1x4xf32>
  %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %19 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %20 = stablehlo.multiply %17, %19 : tensor<4x4xf32>
  %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %21 = stablehlo.reduce(%20 init: %cst_6) applies stablehlo.add across dimensions = [0] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %22 = stablehlo.reshape %21 : (tensor<4xf32>) -> tensor<1x4xf32>
  %23 = stablehlo.broadcast_in_dim %18, dims = [0, 1] : (tensor<1x4xf32>) -> tensor<4x4xf32>
  %24 = stablehlo.multiply %19, %23 : tensor<4x4xf32>
  %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %25 = stablehlo.reduce(%22 init: %cst_7) applies stablehlo.add across dimensions = [0] : (tensor<1x4xf32>, tensor<f32>) -> tensor<4xf32>
  %26 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x4xf32>
  %27 = stablehlo.multiply %26, %24 : tensor<4x4xf32>
  %28 = stablehlo.multiply %24, %1 : tensor<4x4xf32>
  %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %29 = stablehlo.reduce(%28 init: %cst_8) applies stablehlo.add across dimensions = [1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
  %30 = stablehlo.reshape %29 : (tensor<4xf32>) -> tensor<4x1xf32>
  %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %31 = stablehlo.reduce(%30 init: %cst_9) applies stablehlo.add across dimensions = [1] : (tensor<4x1xf32>, tensor<f32>) -> tensor<4xf32>
  %32 = stablehlo.add %25, %31 : tensor<4xf32>
  %33 = call @tested_afterwards._where_0(%13, %32) : (tensor<4xi1>, tensor<4xf32>) -> tensor<4xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is multiplied by -inf
  %34 = stablehlo.multiply %33, %12 : tensor<4xf32>
  %35 = stablehlo.broadcast_in_dim %34, dims = [0] : (tensor<4xf32>) -> tensor<4x4xf32>
  %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %36 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
  %37 = stablehlo.select %4, %36, %35 : tensor<4x4xi1>, tensor<4x4xf32>
  %38 = stablehlo.select %4, %35, %36 : tensor<4x4xi1>, tensor<4x4xf32>
  %39 = stablehlo.add %27, %38 : tensor<4x4xf32>
  %40 = stablehlo.negate %37 : tensor<4x4xf32>
  %41 = stablehlo.add %39, %40 : tensor<4x4xf32>
  %42 = stablehlo.dot_general %41, %arg0, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  %43 = stablehlo.transpose %42, dims = [1, 0] : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %44 = stablehlo.dot_general %41, %0, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<3x4xf32>) -> tensor<4x3xf32>
  %45 = stablehlo.transpose %43, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %46 = stablehlo.add %44, %45 : tensor<4x3xf32>
  return %46 : tensor<4x3xf32>
}
func.func private @tested_afterwards.isinf(%arg0: tensor<4xf32>) -> tensor<4xi1> {
  %0 = stablehlo.abs %arg0 : tensor<4xf32>
  %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.compare EQ, %0, %1, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}
func.func private @tested_afterwards._where(%arg0: tensor<4xi1>, %arg1: tensor<i32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.select %arg0, %1, %arg2 : tensor<4xi1>, tensor<4xf32>
  return %2 : tensor<4xf32>
}
func.func private @tested_afterwards._where_0(%arg0: tensor<4xi1>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<4xi1>, tensor<4xf32>
  return %1 : tensor<4xf32>
}

// Sound: the input is guarded too.
func.func public @double_where(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0:3 = call @double_where.inner(%arg0) : (tensor<4x3xf32>) -> (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>)
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = call @double_where.inner_1(%0#0, %0#1, %0#2, %1) : (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}
func.func private @double_where.inner(%arg0: tensor<4x3xf32>) -> (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>) {
  %0:3 = call @double_where.inner_0(%arg0) : (tensor<4x3xf32>) -> (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>)
  return %0#0, %0#1, %0#2 : tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>
}
func.func private @double_where.inner_0(%arg0: tensor<4x3xf32>) -> (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %3 = stablehlo.compare GT, %arg0, %2, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %4 = call @double_where._where(%3, %arg0, %c) : (tensor<4x3xi1>, tensor<4x3xf32>, tensor<i32>) -> tensor<4x3xf32>
  %5 = stablehlo.sqrt %4 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %7 = stablehlo.divide %6, %5 : tensor<4x3xf32>
  return %3, %7, %1 : tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>
}
func.func private @double_where._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>, %arg2: tensor<i32>) -> tensor<4x3xf32> {
  %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.select %arg0, %arg1, %1 : tensor<4x3xi1>, tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}
func.func private @double_where.inner_1(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>, %arg2: tensor<4x3xi1>, %arg3: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = call @double_where.inner_2(%arg0, %arg1, %arg2, %arg3) : (tensor<4x3xi1>, tensor<4x3xf32>, tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}
func.func private @double_where.inner_2(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>, %arg2: tensor<4x3xi1>, %arg3: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %0 = call @double_where._where_3(%arg2, %arg3) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  %1 = stablehlo.multiply %0, %arg1 : tensor<4x3xf32>
  %2 = call @double_where._where_3(%arg0, %1) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}
func.func private @double_where._where_3(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// Sound: the mask of the relu drops the NaN.
func.func public @hidden_by_relu(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = call @hidden_by_relu.relu(%arg0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.compare GT, %arg0, %1, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %4 = stablehlo.compare GT, %0, %3, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %6 = call @hidden_by_relu._where(%4, %5) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  %7 = stablehlo.divide %6, %0 : tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %9 = stablehlo.select %2, %7, %8 : tensor<4x3xi1>, tensor<4x3xf32>
  return %9 : tensor<4x3xf32>
}
func.func private @hidden_by_relu.relu(%arg0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.maximum %arg0, %0 : tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}
func.func private @hidden_by_relu._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// Sound: XLA compiles the product with a bool as a select.
func.func public @bool_mask(%arg0: tensor<4x3xi1>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.convert %arg0 : (tensor<4x3xi1>) -> tensor<4x3xi32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<4x3xi32>, tensor<i32>) -> tensor<4xi32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4xi32>
  %3 = stablehlo.compare GT, %1, %2, SIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %4 = stablehlo.convert %arg0 : (tensor<4x3xi1>) -> tensor<4x3xf32>
  %5 = stablehlo.convert %arg0 : (tensor<4x3xi1>) -> tensor<4x3xi32>
  %c_1 = stablehlo.constant dense<0> : tensor<i32>
  %6 = stablehlo.reduce(%5 init: %c_1) applies stablehlo.add across dimensions = [1] : (tensor<4x3xi32>, tensor<i32>) -> tensor<4xi32>
  %7 = stablehlo.convert %6 : (tensor<4xi32>) -> tensor<4xf32>
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %9 = call @bool_mask._where(%3, %8) : (tensor<4xi1>, tensor<4xf32>) -> tensor<4xf32>
  %10 = stablehlo.divide %9, %7 : tensor<4xf32>
  %11 = stablehlo.broadcast_in_dim %10, dims = [0] : (tensor<4xf32>) -> tensor<4x3xf32>
  %12 = stablehlo.multiply %11, %4 : tensor<4x3xf32>
  return %12 : tensor<4x3xf32>
}
func.func private @bool_mask._where(%arg0: tensor<4xi1>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<4xi1>, tensor<4xf32>
  return %1 : tensor<4xf32>
}

// Sound: the guard is not against overflow.
func.func public @elu(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %2 = stablehlo.exponential %arg0 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %4:2 = call @elu._where(%1, %3) : (tensor<4x3xi1>, tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
  %5 = stablehlo.multiply %4#1, %2 : tensor<4x3xf32>
  %6 = stablehlo.add %4#0, %5 : tensor<4x3xf32>
  return %6 : tensor<4x3xf32>
}
func.func private @elu._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %0, %arg1 : tensor<4x3xi1>, tensor<4x3xf32>
  %2 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %2, %1 : tensor<4x3xf32>, tensor<4x3xf32>
}

// The branches of a switch share one slot for their residuals.
func.func public @in_a_switch(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %0 = stablehlo.slice %arg0 [3:4, 1:2] : (tensor<4x3xf32>) -> tensor<1x1xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x1xf32>) -> tensor<f32>
  %2 = stablehlo.convert %1 : (tensor<f32>) -> tensor<i32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %3 = stablehlo.clamp %c, %2, %c_0 : tensor<i32>
  %4:2 = "stablehlo.case"(%3) ({
    %7 = stablehlo.cosine %arg0 : tensor<4x3xf32>
    %c_1 = stablehlo.constant dense<false> : tensor<i1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i1>) -> tensor<4x3xi1>
    stablehlo.return %7, %8 : tensor<4x3xf32>, tensor<4x3xi1>
  }, {
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
    %8 = stablehlo.compare GT, %arg0, %7, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
    %9 = stablehlo.sqrt %arg0 : tensor<4x3xf32>
    %cst_2 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
    %11 = stablehlo.divide %10, %9 : tensor<4x3xf32>
    stablehlo.return %11, %8 : tensor<4x3xf32>, tensor<4x3xi1>
  }, {
    %7 = stablehlo.sine %arg0 : tensor<4x3xf32>
    %c_1 = stablehlo.constant dense<false> : tensor<i1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i1>) -> tensor<4x3xi1>
    stablehlo.return %7, %8 : tensor<4x3xf32>, tensor<4x3xi1>
  }) : (tensor<i32>) -> (tensor<4x3xf32>, tensor<4x3xi1>)
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %6 = "stablehlo.case"(%3) ({
    %7 = stablehlo.multiply %5, %4#0 : tensor<4x3xf32>
    stablehlo.return %7 : tensor<4x3xf32>
  }, {
    %7 = func.call @in_a_switch._where(%4#1, %5) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
    // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is multiplied by inf
    %8 = stablehlo.multiply %7, %4#0 : tensor<4x3xf32>
    stablehlo.return %8 : tensor<4x3xf32>
  }, {
    %7 = stablehlo.negate %5 : tensor<4x3xf32>
    %8 = stablehlo.multiply %7, %4#0 : tensor<4x3xf32>
    stablehlo.return %8 : tensor<4x3xf32>
  }) : (tensor<i32>) -> tensor<4x3xf32>
  return %6 : tensor<4x3xf32>
}
func.func private @in_a_switch._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// where(x.astype(bool), 1 / x, 0)
func.func public @as_bool(%arg0: tensor<4x3xf32>) -> (tensor<4x3xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.compare NE, %arg0, %0, FLOAT : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xi1>
  %2 = stablehlo.convert %1 : tensor<4x3xi1>
  %3 = stablehlo.multiply %arg0, %arg0 : tensor<4x3xf32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %5 = stablehlo.divide %4, %3 : tensor<4x3xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %7 = call @as_bool._where(%2, %6) : (tensor<4x3xi1>, tensor<4x3xf32>) -> tensor<4x3xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is multiplied by inf
  %8 = stablehlo.multiply %7, %5 : tensor<4x3xf32>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %10 = stablehlo.multiply %8, %9 : tensor<4x3xf32>
  %11 = stablehlo.negate %10 : tensor<4x3xf32>
  return %11 : tensor<4x3xf32>
}
func.func private @as_bool._where(%arg0: tensor<4x3xi1>, %arg1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.select %arg0, %arg1, %0 : tensor<4x3xi1>, tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

func.func public @piecewise_logs(%arg0: tensor<16xf32>) -> (tensor<16xf32>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_0 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %3 = stablehlo.compare LT, %arg0, %2, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %4 = stablehlo.negate %arg0 : tensor<16xf32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i1>) -> tensor<16xi1>
  %6 = stablehlo.broadcast_in_dim %5, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %7 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %8 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %9 = stablehlo.concatenate %6, %7, %8, dim = 0 : (tensor<1x16xi1>, tensor<1x16xi1>, tensor<1x16xi1>) -> tensor<3x16xi1>
  %10 = call @piecewise_logs.argmax(%9) : (tensor<3x16xi1>) -> tensor<16xi32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %12 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %13 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %14 = stablehlo.compare EQ, %10, %13, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %15 = stablehlo.select %14, %11, %12 : tensor<16xi1>, tensor<16xf32>
  %c_4 = stablehlo.constant dense<1> : tensor<i32>
  %16 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %17 = stablehlo.compare EQ, %10, %16, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %18 = stablehlo.select %17, %11, %12 : tensor<16xi1>, tensor<16xf32>
  %c_5 = stablehlo.constant dense<2> : tensor<i32>
  %19 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %20 = stablehlo.compare EQ, %10, %19, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %21 = stablehlo.select %20, %11, %12 : tensor<16xi1>, tensor<16xf32>
  %22 = stablehlo.negate %21 : tensor<16xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is divided by 0
  %23 = stablehlo.divide %22, %4 : tensor<16xf32>
  %24 = stablehlo.negate %23 : tensor<16xf32>
  %25 = stablehlo.add %15, %24 : tensor<16xf32>
  // EXPECT warning [numerics.nan-gradient]: the gradient is NaN where the tested value is 0, in spite of the guard: its 0 is divided by 0
  %26 = stablehlo.divide %18, %arg0 : tensor<16xf32>
  %27 = stablehlo.add %25, %26 : tensor<16xf32>
  return %27 : tensor<16xf32>
}
func.func private @piecewise_logs.argmax(%arg0: tensor<3x16xi1>) -> tensor<16xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<3x16xi32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<3x16xi1>, tensor<3x16xi32>, tensor<i1>, tensor<i32>) -> (tensor<16xi1>, tensor<16xi32>)
   reducer(%arg1: tensor<i1>, %arg3: tensor<i1>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %4 = stablehlo.or %2, %3 : tensor<i1>
    %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.and %5, %6 : tensor<i1>
    %8 = stablehlo.or %4, %7 : tensor<i1>
    %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<i1>
    %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
    stablehlo.return %9, %10 : tensor<i1>, tensor<i32>
  }
  return %1#1 : tensor<16xi32>
}

func.func public @piecewise_guarded_logs(%arg0: tensor<16xf32>) -> (tensor<16xf32>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_0 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %3 = stablehlo.compare LT, %arg0, %2, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %5 = stablehlo.maximum %arg0, %4 : tensor<16xf32>
  %6 = stablehlo.compare EQ, %arg0, %5, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %7 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %8 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %9 = stablehlo.select %6, %7, %8 : tensor<16xi1>, tensor<16xf32>
  %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %10 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %11 = stablehlo.compare EQ, %10, %5, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_5 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %12 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %13 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %14 = stablehlo.select %11, %12, %13 : tensor<16xi1>, tensor<16xf32>
  %15 = stablehlo.divide %9, %14 : tensor<16xf32>
  %16 = stablehlo.negate %arg0 : tensor<16xf32>
  %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %17 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %18 = stablehlo.maximum %16, %17 : tensor<16xf32>
  %19 = stablehlo.compare EQ, %16, %18, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %20 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %21 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %22 = stablehlo.select %19, %20, %21 : tensor<16xi1>, tensor<16xf32>
  %cst_10 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %23 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %24 = stablehlo.compare EQ, %23, %18, FLOAT : (tensor<16xf32>, tensor<16xf32>) -> tensor<16xi1>
  %cst_11 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
  %25 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_12 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %26 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %27 = stablehlo.select %24, %25, %26 : tensor<16xi1>, tensor<16xf32>
  %28 = stablehlo.divide %22, %27 : tensor<16xf32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %29 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i1>) -> tensor<16xi1>
  %30 = stablehlo.broadcast_in_dim %29, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %31 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %32 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<16xi1>) -> tensor<1x16xi1>
  %33 = stablehlo.concatenate %30, %31, %32, dim = 0 : (tensor<1x16xi1>, tensor<1x16xi1>, tensor<1x16xi1>) -> tensor<3x16xi1>
  %34 = call @piecewise_guarded_logs.argmax(%33) : (tensor<3x16xi1>) -> tensor<16xi32>
  %cst_13 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %35 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %36 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<16xf32>
  %c_15 = stablehlo.constant dense<0> : tensor<i32>
  %37 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %38 = stablehlo.compare EQ, %34, %37, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %39 = stablehlo.select %38, %35, %36 : tensor<16xi1>, tensor<16xf32>
  %c_16 = stablehlo.constant dense<1> : tensor<i32>
  %40 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %41 = stablehlo.compare EQ, %34, %40, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %42 = stablehlo.select %41, %35, %36 : tensor<16xi1>, tensor<16xf32>
  %c_17 = stablehlo.constant dense<2> : tensor<i32>
  %43 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<i32>) -> tensor<16xi32>
  %44 = stablehlo.compare EQ, %34, %43, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
  %45 = stablehlo.select %44, %35, %36 : tensor<16xi1>, tensor<16xf32>
  %46 = stablehlo.negate %45 : tensor<16xf32>
  %47 = stablehlo.divide %46, %18 : tensor<16xf32>
  %48 = stablehlo.multiply %47, %28 : tensor<16xf32>
  %49 = stablehlo.negate %48 : tensor<16xf32>
  %50 = stablehlo.add %39, %49 : tensor<16xf32>
  %51 = stablehlo.divide %42, %5 : tensor<16xf32>
  %52 = stablehlo.multiply %51, %15 : tensor<16xf32>
  %53 = stablehlo.add %50, %52 : tensor<16xf32>
  return %53 : tensor<16xf32>
}
func.func private @piecewise_guarded_logs.argmax(%arg0: tensor<3x16xi1>) -> tensor<16xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<3x16xi32>
  %c = stablehlo.constant dense<false> : tensor<i1>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<3x16xi1>, tensor<3x16xi32>, tensor<i1>, tensor<i32>) -> (tensor<16xi1>, tensor<16xi32>)
   reducer(%arg1: tensor<i1>, %arg3: tensor<i1>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %4 = stablehlo.or %2, %3 : tensor<i1>
    %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.and %5, %6 : tensor<i1>
    %8 = stablehlo.or %4, %7 : tensor<i1>
    %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<i1>
    %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
    stablehlo.return %9, %10 : tensor<i1>, tensor<i32>
  }
  return %1#1 : tensor<16xi32>
}
