// As JAX lowers them.

func.func public @nested_scans(%arg0: tensor<64x64xbf16>) -> (tensor<bf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %c, %iterArg_1 = %cst) : tensor<64x64xbf16>, tensor<i32>, tensor<bf16>
  cond {
    %c_2 = stablehlo.constant dense<64> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg_0, %c_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = func.call @nested_scans.dynamic_index_in_dim(%iterArg, %iterArg_0) : (tensor<64x64xbf16>, tensor<i32>) -> tensor<64xbf16>
    %2 = func.call @nested_scans.closed_call(%iterArg_1, %1) : (tensor<bf16>, tensor<64xbf16>) -> tensor<bf16>
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %3 = stablehlo.add %iterArg_0, %c_2 : tensor<i32>
    stablehlo.return %iterArg, %3, %2 : tensor<64x64xbf16>, tensor<i32>, tensor<bf16>
  }
  return %0#2 : tensor<bf16>
}
func.func private @nested_scans.dynamic_index_in_dim(%arg0: tensor<64x64xbf16>, %arg1: tensor<i32>) -> tensor<64xbf16> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [1, 64] : (tensor<64x64xbf16>, tensor<i32>, tensor<i32>) -> tensor<1x64xbf16>
  %1 = stablehlo.reshape %0 : (tensor<1x64xbf16>) -> tensor<64xbf16>
  return %1 : tensor<64xbf16>
}
func.func private @nested_scans.closed_call(%arg0: tensor<bf16>, %arg1: tensor<64xbf16>) -> tensor<bf16> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = stablehlo.while(%iterArg = %arg1, %iterArg_0 = %c, %iterArg_1 = %arg0) : tensor<64xbf16>, tensor<i32>, tensor<bf16>
  cond {
    %c_2 = stablehlo.constant dense<64> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg_0, %c_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = func.call @nested_scans.dynamic_index_in_dim_0(%iterArg, %iterArg_0) : (tensor<64xbf16>, tensor<i32>) -> tensor<bf16>
    %2 = func.call @nested_scans.closed_call_1(%iterArg_1, %1) : (tensor<bf16>, tensor<bf16>) -> tensor<bf16>
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %3 = stablehlo.add %iterArg_0, %c_2 : tensor<i32>
    stablehlo.return %iterArg, %3, %2 : tensor<64xbf16>, tensor<i32>, tensor<bf16>
  }
  return %0#2 : tensor<bf16>
}
func.func private @nested_scans.dynamic_index_in_dim_0(%arg0: tensor<64xbf16>, %arg1: tensor<i32>) -> tensor<bf16> {
  %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [1] : (tensor<64xbf16>, tensor<i32>) -> tensor<1xbf16>
  %1 = stablehlo.reshape %0 : (tensor<1xbf16>) -> tensor<bf16>
  return %1 : tensor<bf16>
}
func.func private @nested_scans.closed_call_1(%arg0: tensor<bf16>, %arg1: tensor<bf16>) -> tensor<bf16> {
  // EXPECT warning [numerics.narrow-accumulator]: this adds 4,096 terms to a sum in `bf16`, which stops growing at about 256 times a term
  %0 = stablehlo.add %arg0, %arg1 : tensor<bf16>
  return %0 : tensor<bf16>
}

func.func public @float_clock(%arg0: tensor<4x8xbf16>) -> (tensor<4x8xbf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %0:3 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %cst, %iterArg_1 = %arg0) : tensor<4x8xbf16>, tensor<bf16>, tensor<4x8xbf16>
  cond {
    %cst_2 = stablehlo.constant dense<1.000000e+01> : tensor<bf16>
    %1 = stablehlo.compare LT, %iterArg_0, %cst_2, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %cst_2 = stablehlo.constant dense<1.000980e-02> : tensor<bf16>
    // EXPECT warning [numerics.narrow-accumulator]: this adds 1,000 terms to a sum in `bf16`, which stops growing at about 256 times a term
    %1 = stablehlo.add %iterArg_0, %cst_2 : tensor<bf16>
    %2 = stablehlo.multiply %iterArg_1, %iterArg : tensor<4x8xbf16>
    stablehlo.return %iterArg, %1, %2 : tensor<4x8xbf16>, tensor<bf16>, tensor<4x8xbf16>
  }
  return %0#2 : tensor<4x8xbf16>
}

func.func public @decay_rounded_to_one(%arg0: tensor<8xbf16>, %arg1: tensor<8xbf16>) -> (tensor<8xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %1 = stablehlo.multiply %0, %arg0 : tensor<8xbf16>
  %cst_0 = stablehlo.constant dense<9.994500e-04> : tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %3 = stablehlo.multiply %2, %arg1 : tensor<8xbf16>
  // EXPECT warning [numerics.narrow-accumulator]: a moving average in `bf16` is stuck at a rate of 0.001, as a change below 0.002 of it is rounded away
  %4 = stablehlo.add %1, %3 : tensor<8xbf16>
  return %4 : tensor<8xbf16>
}

func.func public @segment_sum(%arg0: tensor<1024x8xbf16>, %arg1: tensor<1024xi32>) -> (tensor<3x8xbf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<3x8xbf16>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<1024xi32>) -> tensor<1024x1xi32>
  // EXPECT warning [numerics.narrow-accumulator]: this adds 342 or more terms to one slot in `bf16`, which stops growing at about 256 times a term
  %2 = "stablehlo.scatter"(%0, %1, %arg0) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<bf16>, %arg3: tensor<bf16>):
    %3 = stablehlo.add %arg2, %arg3 : tensor<bf16>
    stablehlo.return %3 : tensor<bf16>
  }) : (tensor<3x8xbf16>, tensor<1024x1xi32>, tensor<1024x8xbf16>) -> tensor<3x8xbf16>
  return %2 : tensor<3x8xbf16>
}

// Sound.
func.func public @second_moment(%arg0: tensor<8xbf16>, %arg1: tensor<8xbf16>) -> (tensor<8xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %1 = stablehlo.multiply %0, %arg0 : tensor<8xbf16>
  %2 = stablehlo.multiply %arg1, %arg1 : tensor<8xbf16>
  %cst_0 = stablehlo.constant dense<9.994500e-04> : tensor<bf16>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %4 = stablehlo.multiply %3, %2 : tensor<8xbf16>
  %5 = stablehlo.add %1, %4 : tensor<8xbf16>
  return %5 : tensor<8xbf16>
}

// Sound.
func.func public @compensated_sum(%arg0: tensor<1024x8xbf16>) -> (tensor<8xbf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %2:4 = stablehlo.while(%iterArg = %arg0, %iterArg_2 = %c, %iterArg_3 = %0, %iterArg_4 = %1) : tensor<1024x8xbf16>, tensor<i32>, tensor<8xbf16>, tensor<8xbf16>
  cond {
    %c_5 = stablehlo.constant dense<1024> : tensor<i32>
    %6 = stablehlo.compare LT, %iterArg_2, %c_5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %6 : tensor<i1>
  } do {
    %6 = func.call @compensated_sum.dynamic_index_in_dim(%iterArg, %iterArg_2) : (tensor<1024x8xbf16>, tensor<i32>) -> tensor<8xbf16>
    %7:2 = func.call @compensated_sum.closed_call(%iterArg_3, %iterArg_4, %6) : (tensor<8xbf16>, tensor<8xbf16>, tensor<8xbf16>) -> (tensor<8xbf16>, tensor<8xbf16>)
    %c_5 = stablehlo.constant dense<1> : tensor<i32>
    %8 = stablehlo.add %iterArg_2, %c_5 : tensor<i32>
    stablehlo.return %iterArg, %8, %7#0, %7#1 : tensor<1024x8xbf16>, tensor<i32>, tensor<8xbf16>, tensor<8xbf16>
  }
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %3 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %4 = stablehlo.add %3, %2#2 : tensor<8xbf16>
  %5 = stablehlo.add %4, %2#3 : tensor<8xbf16>
  return %5 : tensor<8xbf16>
}
func.func private @compensated_sum.dynamic_index_in_dim(%arg0: tensor<1024x8xbf16>, %arg1: tensor<i32>) -> tensor<8xbf16> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [1, 8] : (tensor<1024x8xbf16>, tensor<i32>, tensor<i32>) -> tensor<1x8xbf16>
  %1 = stablehlo.reshape %0 : (tensor<1x8xbf16>) -> tensor<8xbf16>
  return %1 : tensor<8xbf16>
}
func.func private @compensated_sum.closed_call(%arg0: tensor<8xbf16>, %arg1: tensor<8xbf16>, %arg2: tensor<8xbf16>) -> (tensor<8xbf16>, tensor<8xbf16>) {
  %0 = stablehlo.add %arg0, %arg2 : tensor<8xbf16>
  %1 = stablehlo.abs %arg0 : tensor<8xbf16>
  %2 = stablehlo.abs %arg2 : tensor<8xbf16>
  %3 = stablehlo.compare GE, %1, %2, FLOAT : (tensor<8xbf16>, tensor<8xbf16>) -> tensor<8xi1>
  %4 = stablehlo.subtract %arg0, %0 : tensor<8xbf16>
  %5 = stablehlo.add %4, %arg2 : tensor<8xbf16>
  %6 = stablehlo.subtract %arg2, %0 : tensor<8xbf16>
  %7 = stablehlo.add %6, %arg0 : tensor<8xbf16>
  %8 = call @compensated_sum._where(%3, %5, %7) : (tensor<8xi1>, tensor<8xbf16>, tensor<8xbf16>) -> tensor<8xbf16>
  %9 = stablehlo.add %arg1, %8 : tensor<8xbf16>
  return %0, %9 : tensor<8xbf16>, tensor<8xbf16>
}
func.func private @compensated_sum._where(%arg0: tensor<8xi1>, %arg1: tensor<8xbf16>, %arg2: tensor<8xbf16>) -> tensor<8xbf16> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<8xi1>, tensor<8xbf16>
  return %0 : tensor<8xbf16>
}

// Sound.
func.func public @embedding_gradient(%arg0: tensor<16x8xbf16>, %arg1: tensor<8192xi32>) -> (tensor<16x8xbf16>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8192xi32>
  %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<8192xi32>, tensor<8192xi32>) -> tensor<8192xi1>
  %c_0 = stablehlo.constant dense<16> : tensor<i32>
  %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8192xi32>
  %3 = stablehlo.add %arg1, %2 : tensor<8192xi32>
  %4 = stablehlo.select %1, %3, %arg1 : tensor<8192xi1>, tensor<8192xi32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<8192xi32>) -> tensor<8192x1xi32>
  %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 8>}> : (tensor<16x8xbf16>, tensor<8192x1xi32>) -> tensor<8192x8xbf16>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<bf16>
  %7 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<8192x8xbf16>
  %8 = stablehlo.multiply %7, %6 : tensor<8192x8xbf16>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8192x8xf32>
  %10 = stablehlo.convert %9 : (tensor<8192x8xf32>) -> tensor<8192x8xbf16>
  %11 = stablehlo.multiply %10, %8 : tensor<8192x8xbf16>
  %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %12 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<bf16>) -> tensor<16x8xbf16>
  %13 = "stablehlo.scatter"(%12, %5, %11) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg2: tensor<bf16>, %arg3: tensor<bf16>):
    %14 = stablehlo.add %arg2, %arg3 : tensor<bf16>
    stablehlo.return %14 : tensor<bf16>
  }) : (tensor<16x8xbf16>, tensor<8192x1xi32>, tensor<8192x8xbf16>) -> tensor<16x8xbf16>
  return %13 : tensor<16x8xbf16>
}

func.func public @euler_steps(%arg0: tensor<4xbf16>) -> (tensor<4xbf16>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<4xbf16>
  cond {
    %c_1 = stablehlo.constant dense<2000> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = func.call @euler_steps.closed_call(%iterArg_0) : (tensor<4xbf16>) -> tensor<4xbf16>
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    stablehlo.return %2, %1 : tensor<i32>, tensor<4xbf16>
  }
  return %0#1 : tensor<4xbf16>
}
func.func private @euler_steps.closed_call(%arg0: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = stablehlo.cosine %arg0 : tensor<4xbf16>
  %cst = stablehlo.constant dense<4.997250e-04> : tensor<bf16>
  %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<4xbf16>
  %2 = stablehlo.multiply %1, %0 : tensor<4xbf16>
  // EXPECT warning [numerics.narrow-accumulator]: this adds 2,000 terms to a sum in `bf16`, which stops growing at about 256 times a term
  %3 = stablehlo.add %arg0, %2 : tensor<4xbf16>
  return %3 : tensor<4xbf16>
}

func.func public @deep_residual_stream(%arg0: tensor<300x4x4xbf16>, %arg1: tensor<4xbf16>) -> (tensor<4xbf16>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %c, %iterArg_1 = %arg1) : tensor<300x4x4xbf16>, tensor<i32>, tensor<4xbf16>
  cond {
    %c_2 = stablehlo.constant dense<300> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg_0, %c_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1 = func.call @deep_residual_stream.dynamic_index_in_dim(%iterArg, %iterArg_0) : (tensor<300x4x4xbf16>, tensor<i32>) -> tensor<4x4xbf16>
    %2 = func.call @deep_residual_stream.closed_call(%iterArg_1, %1) : (tensor<4xbf16>, tensor<4x4xbf16>) -> tensor<4xbf16>
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %3 = stablehlo.add %iterArg_0, %c_2 : tensor<i32>
    stablehlo.return %iterArg, %3, %2 : tensor<300x4x4xbf16>, tensor<i32>, tensor<4xbf16>
  }
  return %0#2 : tensor<4xbf16>
}
func.func private @deep_residual_stream.dynamic_index_in_dim(%arg0: tensor<300x4x4xbf16>, %arg1: tensor<i32>) -> tensor<4x4xbf16> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, %c_0, sizes = [1, 4, 4] : (tensor<300x4x4xbf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x4x4xbf16>
  %1 = stablehlo.reshape %0 : (tensor<1x4x4xbf16>) -> tensor<4x4xbf16>
  return %1 : tensor<4x4xbf16>
}
func.func private @deep_residual_stream.closed_call(%arg0: tensor<4xbf16>, %arg1: tensor<4x4xbf16>) -> tensor<4xbf16> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4xbf16>, tensor<4x4xbf16>) -> tensor<4xbf16>
  %1 = stablehlo.tanh %0 : tensor<4xbf16>
  %cst = stablehlo.constant dense<5.004880e-02> : tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<4xbf16>
  %3 = stablehlo.multiply %2, %1 : tensor<4xbf16>
  %4 = stablehlo.add %arg0, %3 : tensor<4xbf16>
  return %4 : tensor<4xbf16>
}
