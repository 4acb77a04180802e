func.func private @print(%v: tensor<f32>) {
  // EXPECT warning [shape.effect-in-reducer]: stablehlo.custom_call has an effect, but runs inside a scalar computation of stablehlo.scatter
  stablehlo.custom_call @print(%v) {has_side_effect = true} : (tensor<f32>) -> ()
  return
}

func.func @main(%x: tensor<8xf32>, %at: tensor<2x1xi32>, %new: tensor<2xf32>, %s: tensor<f32>) {
  %written = "stablehlo.scatter"(%x, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %next: tensor<f32>):
    func.call @print(%old) : (tensor<f32>) -> ()
    stablehlo.return %next : tensor<f32>
  }) : (tensor<8xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<8xf32>
  // Nothing is known of another dialect's op.
  %total = "stablehlo.reduce"(%x, %s) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = "acme.blend"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return
}
