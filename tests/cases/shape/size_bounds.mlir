!bounded = tensor<?xf32, #stablehlo.bounds<8>>
func.func @main(%x: tensor<8xf32>, %unknown: tensor<i32>, %any: tensor<?xf32>) {
  %five = stablehlo.constant dense<5> : tensor<i32>
  %real = stablehlo.constant dense<20.0> : tensor<f32>
  %twenty = stablehlo.convert %real : (tensor<f32>) -> tensor<i32>
  %minus = stablehlo.negate %five : tensor<i32>
  %within = stablehlo.set_dimension_size %x, %five, dim = 0 : (tensor<8xf32>, tensor<i32>) -> !bounded
  %at_run_time = stablehlo.set_dimension_size %x, %unknown, dim = 0 : (tensor<8xf32>, tensor<i32>) -> !bounded
  // EXPECT warning [shape.size-out-of-bounds]: stablehlo.set_dimension_size gives dimension 0 the size 20, but its bound is 8
  %over = stablehlo.set_dimension_size %x, %twenty, dim = 0 : (tensor<8xf32>, tensor<i32>) -> !bounded
  // EXPECT warning [shape.size-out-of-bounds]: stablehlo.set_dimension_size gives dimension 0 the size -5, which is negative
  %negative = stablehlo.set_dimension_size %within, %minus, dim = 0 : (!bounded, tensor<i32>) -> !bounded
  %first = stablehlo.reshape %unknown : (tensor<i32>) -> tensor<1xi32>
  %second = stablehlo.reshape %twenty : (tensor<i32>) -> tensor<1xi32>
  %sizes = stablehlo.concatenate %first, %second, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %no_bound = stablehlo.dynamic_reshape %any, %sizes : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  // EXPECT warning [shape.size-out-of-bounds]: stablehlo.dynamic_reshape gives dimension 1 the size 20, but its bound is 16
  %reshaped = stablehlo.dynamic_reshape %any, %sizes : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32, #stablehlo.bounds<4, 16>>
  return
}
