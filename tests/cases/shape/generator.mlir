func.func @generator(%zero: tensor<f32>, %count: tensor<i32>, %state: tensor<2xui64>,
    %long_state: tensor<4xui64>) {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // EXPECT error [shape.result]: stablehlo.constant declares `tensor<f32>` but produces `tensor<i32>`; see constant (C1)
  %retyped = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<f32>
  %steps = stablehlo.iota dim = 1 : tensor<2x3xi32>
  // EXPECT error [shape.dimension-list]: `iota_dimension = 2` is out of range: the result has rank 2; see iota (C1)
  %steps_outside = stablehlo.iota dim = 2 : tensor<2x3xi32>
  // EXPECT error [shape.element-type]: stablehlo.iota counts in integer, floating-point or complex elements, not in `i1`
  %truths = stablehlo.iota dim = 0 : tensor<2xi1>
  // EXPECT error [shape.result]: stablehlo.iota declares `tensor<?xi32>`, but its result needs a static shape
  %endless = stablehlo.iota dim = 0 : tensor<?xi32>
  %noise = stablehlo.rng %zero, %zero, %sizes, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: stablehlo.rng declares `tensor<3x2xf32>` but produces `tensor<2x3xf32>`; see rng (C3)
  %turned_noise = stablehlo.rng %zero, %zero, %sizes, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<3x2xf32>
  // EXPECT error [shape.element-type]: stablehlo.rng needs floating-point elements, but `%count` is `tensor<i32>`; see rng (C2)
  %whole_noise = stablehlo.rng %count, %count, %sizes, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xi32>
  // EXPECT error [shape.element-type]: stablehlo.rng needs one element type, but `%zero` is `tensor<f32>` and `%count` is `tensor<i32>`; see rng (C1)
  %unlike_bounds = stablehlo.rng %zero, %count, %sizes, distribution = UNIFORM : (tensor<f32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xf32>
  %bits:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<8xui32>)
  // EXPECT error [shape.result]: stablehlo.rng_bit_generator declares `tensor<3xui64>` for result 0 but produces `tensor<2xui64>`; see rng_bit_generator (C1)
  %grown_state:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<3xui64>, tensor<8xui32>)
  // EXPECT warning [shape.specification]: `THREE_FRY` needs a state of 2 words, but `%long_state` is `tensor<4xui64>`; see rng_bit_generator (C2)
  %too_much_state:2 = stablehlo.rng_bit_generator %long_state, algorithm = THREE_FRY : (tensor<4xui64>) -> (tensor<4xui64>, tensor<8xui32>)
  %replica = stablehlo.replica_id : tensor<ui32>
  // EXPECT error [shape.result]: stablehlo.replica_id declares `tensor<i32>` but produces `tensor<ui32>`
  %signed_replica = stablehlo.replica_id : tensor<i32>
  return
}
