// As JAX lowers them.

func.func public @shifted_positions(%arg0: tensor<8xbf16>, %arg1: tensor<i32>) -> (tensor<1024x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<1024xi32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i32>) -> tensor<1024xi32>
  %2 = stablehlo.add %1, %0 : tensor<1024xi32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1024xi32>) -> tensor<1024x1xi32>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 513 distinct of 1,024
  %4 = stablehlo.convert %3 : (tensor<1024x1xi32>) -> tensor<1024x1xbf16>
  %5 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %6 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1024x1xbf16>) -> tensor<1024x8xbf16>
  %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<1024x8xbf16>
  %8 = stablehlo.multiply %6, %7 : tensor<1024x8xbf16>
  %9 = stablehlo.sine %8 : tensor<1024x8xbf16>
  return %9 : tensor<1024x8xbf16>
}

func.func public @narrowed_angles(%arg0: tensor<8xf32>) -> (tensor<1024x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<1024xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<1024xf32>) -> tensor<1024x1xf32>
  %2 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xf32>) -> tensor<1x8xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1024x1xf32>) -> tensor<1024x8xf32>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x8xf32>) -> tensor<1024x8xf32>
  %5 = stablehlo.multiply %3, %4 : tensor<1024x8xf32>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 513 distinct of 1,024
  %6 = stablehlo.convert %5 : (tensor<1024x8xf32>) -> tensor<1024x8xbf16>
  %7 = stablehlo.sine %6 : tensor<1024x8xbf16>
  return %7 : tensor<1024x8xbf16>
}

func.func public @loop_counter(%arg0: tensor<8xbf16>) -> (tensor<8xbf16>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %0:4 = stablehlo.while(%iterArg = %arg0, %iterArg_1 = %c_0, %iterArg_2 = %c, %iterArg_3 = %arg0) : tensor<8xbf16>, tensor<i32>, tensor<i32>, tensor<8xbf16>
  cond {
    %c_4 = stablehlo.constant dense<1000> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg_1, %c_4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %1:2 = func.call @loop_counter.closed_call(%iterArg, %iterArg_2, %iterArg_3) : (tensor<8xbf16>, tensor<i32>, tensor<8xbf16>) -> (tensor<i32>, tensor<8xbf16>)
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.add %iterArg_1, %c_4 : tensor<i32>
    stablehlo.return %iterArg, %2, %1#0, %1#1 : tensor<8xbf16>, tensor<i32>, tensor<i32>, tensor<8xbf16>
  }
  return %0#3 : tensor<8xbf16>
}
func.func private @loop_counter.closed_call(%arg0: tensor<8xbf16>, %arg1: tensor<i32>, %arg2: tensor<8xbf16>) -> (tensor<i32>, tensor<8xbf16>) {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.add %arg1, %c : tensor<i32>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 507 distinct of 1,000
  %1 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %3 = stablehlo.multiply %2, %arg0 : tensor<8xbf16>
  %4 = stablehlo.cosine %3 : tensor<8xbf16>
  %5 = stablehlo.multiply %arg2, %4 : tensor<8xbf16>
  return %0, %5 : tensor<i32>, tensor<8xbf16>
}

func.func public @numbered_tokens(%arg0: tensor<1024xi1>, %arg1: tensor<8xbf16>) -> (tensor<1024x8xbf16>) {
  %0 = stablehlo.convert %arg0 : (tensor<1024xi1>) -> tensor<1024xbf16>
  %1 = call @numbered_tokens.cumsum(%0) : (tensor<1024xbf16>) -> tensor<1024xbf16>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<1024xbf16>) -> tensor<1024x1xbf16>
  %3 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1024x1xbf16>) -> tensor<1024x8xbf16>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<1024x8xbf16>
  %6 = stablehlo.multiply %4, %5 : tensor<1024x8xbf16>
  %7 = stablehlo.sine %6 : tensor<1024x8xbf16>
  return %7 : tensor<1024x8xbf16>
}
func.func private @numbered_tokens.cumsum(%arg0: tensor<1024xbf16>) -> tensor<1024xbf16> {
  %0 = call @numbered_tokens.cumsum_0(%arg0) : (tensor<1024xbf16>) -> tensor<1024xbf16>
  return %0 : tensor<1024xbf16>
}
func.func private @numbered_tokens.cumsum_0(%arg0: tensor<1024xbf16>) -> tensor<1024xbf16> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<bf16>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 512 distinct of 1,024
  %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[1023, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 1024>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<bf16>, %arg2: tensor<bf16>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<bf16>
    stablehlo.return %2 : tensor<bf16>
  }) : (tensor<1024xbf16>, tensor<bf16>) -> tensor<1024xbf16>
  return %1 : tensor<1024xbf16>
}

// Sound.
func.func public @linspace(%arg0: tensor<8xbf16>) -> (tensor<1024x8xbf16>) {
  %c = stablehlo.constant dense<-1> : tensor<i32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %0 = call @linspace._linspace(%c, %c_0) : (tensor<i32>, tensor<i32>) -> tensor<1024xbf16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<1024xbf16>) -> tensor<1024x1xbf16>
  %2 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1024x1xbf16>) -> tensor<1024x8xbf16>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<1024x8xbf16>
  %5 = stablehlo.multiply %3, %4 : tensor<1024x8xbf16>
  %6 = stablehlo.sine %5 : tensor<1024x8xbf16>
  return %6 : tensor<1024x8xbf16>
}
func.func private @linspace._linspace(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<1024xbf16> {
  %0 = stablehlo.convert %arg0 : (tensor<i32>) -> tensor<bf16>
  %1 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<bf16>
  %2 = stablehlo.iota dim = 0 : tensor<1023xbf16>
  %cst = stablehlo.constant dense<1.024000e+03> : tensor<bf16>
  %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<1023xbf16>
  %4 = stablehlo.divide %2, %3 : tensor<1023xbf16>
  %5 = stablehlo.reshape %0 : (tensor<bf16>) -> tensor<1xbf16>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %6 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<1023xbf16>
  %7 = stablehlo.subtract %6, %4 : tensor<1023xbf16>
  %8 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<1xbf16>) -> tensor<1023xbf16>
  %9 = stablehlo.multiply %8, %7 : tensor<1023xbf16>
  %10 = stablehlo.reshape %1 : (tensor<bf16>) -> tensor<1xbf16>
  %11 = stablehlo.broadcast_in_dim %10, dims = [0] : (tensor<1xbf16>) -> tensor<1023xbf16>
  %12 = stablehlo.multiply %11, %4 : tensor<1023xbf16>
  %13 = stablehlo.add %9, %12 : tensor<1023xbf16>
  %14 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<bf16>) -> tensor<1xbf16>
  %15 = stablehlo.concatenate %13, %14, dim = 0 : (tensor<1023xbf16>, tensor<1xbf16>) -> tensor<1024xbf16>
  return %15 : tensor<1024xbf16>
}

// Sound.
func.func public @exact_multiples(%arg0: tensor<8xbf16>) -> (tensor<128x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<128xi32>
  %c = stablehlo.constant dense<32> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<128xi32>
  %2 = stablehlo.multiply %0, %1 : tensor<128xi32>
  %3 = stablehlo.convert %2 : (tensor<128xi32>) -> tensor<128xbf16>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<128xbf16>) -> tensor<128x1xbf16>
  %5 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %6 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<128x1xbf16>) -> tensor<128x8xbf16>
  %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<128x8xbf16>
  %8 = stablehlo.multiply %6, %7 : tensor<128x8xbf16>
  %9 = stablehlo.sine %8 : tensor<128x8xbf16>
  return %9 : tensor<128x8xbf16>
}

// Sound.
func.func public @angles_in_f32(%arg0: tensor<8xf32>, %arg1: tensor<1024x8xbf16>) -> (tensor<1024x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<1024xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<1024xf32>) -> tensor<1024x1xf32>
  %2 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xf32>) -> tensor<1x8xf32>
  %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1024x1xf32>) -> tensor<1024x8xf32>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x8xf32>) -> tensor<1024x8xf32>
  %5 = stablehlo.multiply %3, %4 : tensor<1024x8xf32>
  %6 = stablehlo.sine %5 : tensor<1024x8xf32>
  %7 = stablehlo.convert %6 : (tensor<1024x8xf32>) -> tensor<1024x8xbf16>
  %8 = stablehlo.multiply %arg1, %7 : tensor<1024x8xbf16>
  return %8 : tensor<1024x8xbf16>
}

func.func public @summed_ones() -> (tensor<1024xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<1024xbf16>
  %1 = call @summed_ones.cumsum(%0) : (tensor<1024xbf16>) -> tensor<1024xbf16>
  %cst_0 = stablehlo.constant dense<3.007810e-01> : tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<1024xbf16>
  %3 = stablehlo.multiply %1, %2 : tensor<1024xbf16>
  %4 = stablehlo.sine %3 : tensor<1024xbf16>
  return %4 : tensor<1024xbf16>
}
func.func private @summed_ones.cumsum(%arg0: tensor<1024xbf16>) -> tensor<1024xbf16> {
  %0 = call @summed_ones.cumsum_0(%arg0) : (tensor<1024xbf16>) -> tensor<1024xbf16>
  return %0 : tensor<1024xbf16>
}
func.func private @summed_ones.cumsum_0(%arg0: tensor<1024xbf16>) -> tensor<1024xbf16> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<bf16>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 512 distinct of 1,024
  %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[1023, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 1024>, window_strides = array<i64: 1>}> ({
  ^bb0(%arg1: tensor<bf16>, %arg2: tensor<bf16>):
    %2 = stablehlo.add %arg1, %arg2 : tensor<bf16>
    stablehlo.return %2 : tensor<bf16>
  }) : (tensor<1024xbf16>, tensor<bf16>) -> tensor<1024xbf16>
  return %1 : tensor<1024xbf16>
}

func.func public @table_of_angles(%arg0: tensor<8xbf16>) -> (tensor<2048x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<2048xi32>
  // EXPECT warning [numerics.inexact-count]: positions above 256 collide in `bf16`: 641 distinct of 2,048
  %1 = stablehlo.convert %0 : (tensor<2048xi32>) -> tensor<2048xbf16>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<2048xbf16>) -> tensor<2048x1xbf16>
  %3 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %4 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2048x1xbf16>) -> tensor<2048x8xbf16>
  %5 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<2048x8xbf16>
  %6 = stablehlo.multiply %4, %5 : tensor<2048x8xbf16>
  return %6 : tensor<2048x8xbf16>
}

func.func public @table_of_fractions(%arg0: tensor<8xbf16>) -> (tensor<1024x8xbf16>) {
  %0 = stablehlo.iota dim = 0 : tensor<1024xi32>
  %1 = stablehlo.convert %0 : (tensor<1024xi32>) -> tensor<1024xf32>
  %cst = stablehlo.constant dense<1.024000e+03> : tensor<f32>
  %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1024xf32>
  %3 = stablehlo.divide %1, %2 : tensor<1024xf32>
  %4 = stablehlo.convert %3 : (tensor<1024xf32>) -> tensor<1024xbf16>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<1024xbf16>) -> tensor<1024x1xbf16>
  %6 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
  %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1024x1xbf16>) -> tensor<1024x8xbf16>
  %8 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<1024x8xbf16>
  %9 = stablehlo.multiply %7, %8 : tensor<1024x8xbf16>
  return %9 : tensor<1024x8xbf16>
}
