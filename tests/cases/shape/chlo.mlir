func.func @chlo(%x: tensor<2x3xf32>, %row: tensor<3xf32>, %column: tensor<2xf32>,
    %n: tensor<2x3xi32>, %flag: tensor<i1>, %loose: tensor<*xf32>) {
  %angle = chlo.atan %loose : tensor<*xf32> -> tensor<*xf32>
  // EXPECT error [shape.result]: chlo.atan declares `tensor<2x3xf32>` but produces `tensor<*xf32>`
  %ranked_angle = chlo.atan %loose : tensor<*xf32> -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: chlo.atan needs floating-point or complex elements, but `%n` is `tensor<2x3xi32>`
  %whole_angle = chlo.atan %n : tensor<2x3xi32> -> tensor<2x3xi32>
  %endless = chlo.is_inf %x : tensor<2x3xf32> -> tensor<2x3xi1>
  // EXPECT error [shape.operand]: chlo.zeta needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%row` is `tensor<3xf32>`
  %zeta = chlo.zeta %x, %row : tensor<2x3xf32>, tensor<3xf32> -> tensor<2x3xf32>
  %sum = chlo.broadcast_add %x, %row : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: chlo.broadcast_add declares `tensor<3xf32>` but produces `tensor<2x3xf32>`
  %narrow_sum = chlo.broadcast_add %x, %row : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  // EXPECT warning [shape.specification]: chlo.broadcast_add cannot broadcast dimension 0 of `%column` (`tensor<2xf32>`) with a size of 3
  %crossed_sum = chlo.broadcast_add %x, %column : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  %placed_sum = chlo.broadcast_add %x, %column {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: chlo.broadcast_add needs one element type, but `%x` is `tensor<2x3xf32>` and `%n` is `tensor<2x3xi32>`
  %unlike_sum = chlo.broadcast_add %x, %n : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xf32>
  %less = chlo.broadcast_compare %x, %row {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  // EXPECT error [shape.result]: chlo.broadcast_complex declares `tensor<2x3xcomplex<f64>>` but produces `tensor<2x3xcomplex<f32>>`
  %pair = chlo.broadcast_complex %x, %row : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xcomplex<f64>>
  %chosen = chlo.broadcast_select %flag, %x, %row : (tensor<i1>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %ones = "chlo.constant_like"(%n) <{value = 1.0 : f32}> : (tensor<2x3xi32>) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: chlo.constant_like declares `tensor<2x3xi32>` but produces `tensor<2x3xf32>`
  %whole_ones = "chlo.constant_like"(%n) <{value = 1.0 : f32}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %scanned:2 = chlo.scan (%x) inits (%row) dimension=0 {
  ^bb0(%next: tensor<3xf32>, %carry: tensor<3xf32>):
    stablehlo.return %carry, %carry : tensor<3xf32>, tensor<3xf32>
  } : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>)
  %scanned_long:2 = chlo.scan (%x) inits (%row) dimension=0 {
  ^bb0(%next: tensor<3xf32>, %carry: tensor<3xf32>):
    stablehlo.return %carry, %carry : tensor<3xf32>, tensor<3xf32>
  // EXPECT error [shape.result]: chlo.scan declares `tensor<3x3xf32>` for result 0 but produces `tensor<2x3xf32>`
  } : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>)
  // EXPECT error [shape.signature]: argument 0 of the step is `tensor<2xf32>`, but `%x` gives it `tensor<3xf32>`
  %scanned_across:2 = chlo.scan (%x) inits (%row) dimension=0 {
  ^bb0(%next: tensor<2xf32>, %carry: tensor<3xf32>):
    stablehlo.return %carry, %carry : tensor<3xf32>, tensor<3xf32>
  } : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>)
  %chosen_bounded = chlo.broadcast_select %flag, %x, %row : (tensor<i1>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<?x3xf32, #stablehlo.bounds<1, ?>>
  return
}
