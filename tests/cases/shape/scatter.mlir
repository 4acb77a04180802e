func.func @scatter(%table: tensor<9x6xf32>, %ids: tensor<4xi32>, %rows: tensor<4x6xf32>,
    %wide: tensor<4x7xf32>, %few: tensor<3x6xf32>, %counts: tensor<4x6xi32>,
    %cells: tensor<4xf32>, %square: tensor<4x6xf32>) {
  %added = "stablehlo.scatter"(%table, %ids, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x6xf32>) -> tensor<9x6xf32>
  %promoted = "stablehlo.scatter"(%table, %ids, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f64>, %rhs: tensor<f64>):
    %both = stablehlo.add %lhs, %rhs : tensor<f64>
    stablehlo.return %both : tensor<f64>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x6xf32>) -> tensor<9x6xf64>
  %unpromoted = "stablehlo.scatter"(%table, %ids, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f64>, %rhs: tensor<f64>):
    %both = stablehlo.add %lhs, %rhs : tensor<f64>
    stablehlo.return %both : tensor<f64>
  // EXPECT error [shape.result]: stablehlo.scatter declares `tensor<9x6xf32>` but produces `tensor<9x6xf64>`; see scatter (C25)
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x6xf32>) -> tensor<9x6xf32>
  // EXPECT error [shape.operand]: window dimension 1 of `%wide` (`tensor<4x7xf32>`) does not fit in dimension 1 of `%table` (`tensor<9x6xf32>`); see scatter (C4)
  %too_wide = "stablehlo.scatter"(%table, %ids, %wide) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x7xf32>) -> tensor<9x6xf32>
  // EXPECT error [shape.operand]: stablehlo.scatter needs dimension 0 of `%ids` (`tensor<4xi32>`) and dimension 0 of `%few` (`tensor<3x6xf32>`) to be equal, but they are 4 and 3; see scatter (C4)
  %too_few = "stablehlo.scatter"(%table, %ids, %few) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<3x6xf32>) -> tensor<9x6xf32>
  // EXPECT error [shape.element-type]: stablehlo.scatter needs one element type, but `%counts` is `tensor<4x6xi32>` and `%table` is `tensor<9x6xf32>`; see scatter (C6)
  %unlike = "stablehlo.scatter"(%table, %ids, %counts) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x6xi32>) -> tensor<9x6xf32>
  // EXPECT error [shape.signature]: argument 0 of the reducer is `tensor<i32>`, but `%table` gives it `tensor<f32>`; see scatter (C23)
  %counted = "stablehlo.scatter"(%table, %ids, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<i32>, %rhs: tensor<i32>):
    %both = stablehlo.add %lhs, %rhs : tensor<i32>
    stablehlo.return %both : tensor<i32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4x6xf32>) -> tensor<9x6xi32>
  %batched = "stablehlo.scatter"(%square, %ids, %cells) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<4xi32>, tensor<4xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.operand]: stablehlo.scatter needs dimension 0 of `%table` (`tensor<9x6xf32>`) and dimension 0 of `%ids` (`tensor<4xi32>`) to be equal, but they are 9 and 4; see scatter (C18)
  %short_batch = "stablehlo.scatter"(%table, %ids, %cells) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<9x6xf32>, tensor<4xi32>, tensor<4xf32>) -> tensor<9x6xf32>
  return
}
