// As JAX lowers them.

func.func public @sum_as_divisor(%arg0: tensor<4x8xf16>, %arg1: tensor<4x8xf16>) -> (tensor<4x8xf16>) {
  %0 = stablehlo.convert %arg1 : (tensor<4x8xf16>) -> tensor<4x8xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x8xf32>, tensor<f32>) -> tensor<f32>
  %2 = stablehlo.convert %1 : (tensor<f32>) -> tensor<f16>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  // EXPECT warning [numerics.vanished-epsilon]: this epsilon is 0 in `f16`, so it guards nothing
  %3 = stablehlo.add %cst_0, %2 : tensor<f16>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %5 = stablehlo.divide %arg0, %4 : tensor<4x8xf16>
  return %5 : tensor<4x8xf16>
}

func.func public @replaced_zero(%arg0: tensor<4x8xf16>, %arg1: tensor<4x8xf16>) -> (tensor<4x8xf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %1 = stablehlo.compare EQ, %arg1, %0, FLOAT : (tensor<4x8xf16>, tensor<4x8xf16>) -> tensor<4x8xi1>
  %cst_0 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
  %2 = call @replaced_zero._where(%1, %cst_0, %arg1) : (tensor<4x8xi1>, tensor<f32>, tensor<4x8xf16>) -> tensor<4x8xf16>
  %3 = stablehlo.divide %arg0, %2 : tensor<4x8xf16>
  return %3 : tensor<4x8xf16>
}
func.func private @replaced_zero._where(%arg0: tensor<4x8xi1>, %arg1: tensor<f32>, %arg2: tensor<4x8xf16>) -> tensor<4x8xf16> {
  %0 = stablehlo.convert %arg1 : (tensor<f32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  // EXPECT warning [numerics.vanished-epsilon]: the epsilon 1e-08 is 0 in `f16`, so it guards nothing
  %2 = stablehlo.select %arg0, %1, %arg2 : tensor<4x8xi1>, tensor<4x8xf16>
  return %2 : tensor<4x8xf16>
}

func.func public @bound_below_one(%arg0: tensor<4x8xbf16>) -> (tensor<4x8xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<4x8xbf16>
  // EXPECT warning [numerics.vanished-epsilon]: this bound is 1 in `bf16`, so it guards nothing
  %1 = stablehlo.minimum %arg0, %0 : tensor<4x8xbf16>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<4x8xbf16>
  %3 = stablehlo.subtract %2, %1 : tensor<4x8xbf16>
  %4 = stablehlo.log %3 : tensor<4x8xbf16>
  return %4 : tensor<4x8xbf16>
}

func.func public @bound_in_f32(%arg0: tensor<8xf32>) -> (tensor<8xf32>) {
  %cst = stablehlo.constant dense<9.99999971E-10> : tensor<f32>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = call @bound_in_f32.clip(%arg0, %cst, %cst_0) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %2 = stablehlo.subtract %1, %0 : tensor<8xf32>
  %3 = stablehlo.log %2 : tensor<8xf32>
  return %3 : tensor<8xf32>
}
func.func private @bound_in_f32.clip(%arg0: tensor<8xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<8xf32> {
  %0 = stablehlo.convert %arg1 : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %2 = stablehlo.maximum %1, %arg0 : tensor<8xf32>
  %3 = stablehlo.convert %arg2 : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<8xf32>
  // EXPECT warning [numerics.vanished-epsilon]: this bound is 1 in `f32`, so it guards nothing
  %5 = stablehlo.minimum %4, %2 : tensor<8xf32>
  return %5 : tensor<8xf32>
}

// Sound.
func.func public @second_epsilon_holds(%arg0: tensor<4x8xf16>, %arg1: tensor<4x8xf16>) -> (tensor<4x8xf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %1 = stablehlo.add %arg1, %0 : tensor<4x8xf16>
  %2 = stablehlo.sqrt %1 : tensor<4x8xf16>
  %cst_0 = stablehlo.constant dense<1.000170e-04> : tensor<f16>
  %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %4 = stablehlo.add %2, %3 : tensor<4x8xf16>
  %5 = stablehlo.divide %arg0, %4 : tensor<4x8xf16>
  return %5 : tensor<4x8xf16>
}

// Sound.
func.func public @sum_of_a_softmax(%arg0: tensor<4x8xf16>) -> (tensor<4x8xf16>) {
  %cst = stablehlo.constant dense<0xFC00> : tensor<f16>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<4x8xf16>, tensor<f16>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %2 = stablehlo.subtract %arg0, %1 : tensor<4x8xf16>
  %3 = stablehlo.exponential %2 : tensor<4x8xf16>
  %4 = stablehlo.convert %3 : (tensor<4x8xf16>) -> tensor<4x8xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %5 = stablehlo.reduce(%4 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<4x8xf32>, tensor<f32>) -> tensor<f32>
  %6 = stablehlo.convert %5 : (tensor<f32>) -> tensor<f16>
  %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %7 = stablehlo.add %6, %cst_1 : tensor<f16>
  %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %9 = stablehlo.divide %3, %8 : tensor<4x8xf16>
  return %9 : tensor<4x8xf16>
}

// Sound.
func.func public @tested_divisor(%arg0: tensor<4x8xf16>, %arg1: tensor<4x8xf16>) -> (tensor<4x8xf16>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %1 = stablehlo.compare GT, %arg1, %0, FLOAT : (tensor<4x8xf16>, tensor<4x8xf16>) -> tensor<4x8xi1>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
  %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %3 = stablehlo.maximum %arg1, %2 : tensor<4x8xf16>
  %4 = stablehlo.divide %arg0, %3 : tensor<4x8xf16>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %5 = call @tested_divisor._where(%1, %4, %c) : (tensor<4x8xi1>, tensor<4x8xf16>, tensor<i32>) -> tensor<4x8xf16>
  return %5 : tensor<4x8xf16>
}
func.func private @tested_divisor._where(%arg0: tensor<4x8xi1>, %arg1: tensor<4x8xf16>, %arg2: tensor<i32>) -> tensor<4x8xf16> {
  %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f16>) -> tensor<4x8xf16>
  %2 = stablehlo.select %arg0, %arg1, %1 : tensor<4x8xi1>, tensor<4x8xf16>
  return %2 : tensor<4x8xf16>
}

func.func public @bias_correction(%arg0: tensor<8xbf16>, %arg1: tensor<bf16>) -> (tensor<8xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  // EXPECT warning [numerics.vanished-epsilon]: this decay is 1 in `bf16`, and so is each power of it
  %0 = stablehlo.power %cst, %arg1 : tensor<bf16>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %1 = stablehlo.subtract %cst_0, %0 : tensor<bf16>
  %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %3 = stablehlo.divide %arg0, %2 : tensor<8xbf16>
  return %3 : tensor<8xbf16>
}

func.func public @no_discount(%arg0: tensor<8xbf16>, %arg1: tensor<bf16>) -> (tensor<8xbf16>, tensor<8xbf16>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %0 = stablehlo.power %cst, %arg1 : tensor<bf16>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %2 = stablehlo.multiply %arg0, %1 : tensor<8xbf16>
  %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
  %3 = stablehlo.power %cst_0, %arg1 : tensor<bf16>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
  %5 = stablehlo.divide %arg0, %4 : tensor<8xbf16>
  return %2, %5 : tensor<8xbf16>, tensor<8xbf16>
}
