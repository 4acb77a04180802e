func.func @dot(%x: tensor<2x3xf32>, %y: tensor<3x4xf32>, %experts: tensor<5x3x4xf32>,
    %groups: tensor<5xi32>, %few_groups: tensor<4xi32>) {
  %product = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf64>
  // EXPECT error [shape.result]: stablehlo.dot_general declares `tensor<4x2xf32>` but produces `tensor<2x4xf32>`; see dot_general (C12)
  %turned = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>
  // EXPECT error [shape.operand]: stablehlo.dot_general needs dimension 1 of `%x` (`tensor<2x3xf32>`) and dimension 1 of `%y` (`tensor<3x4xf32>`) to be equal, but they are 3 and 4; see dot_general (C10)
  %unequal = stablehlo.dot_general %x, %y, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.dimension-list]: `rhs_contracting_dimensions = [2]` names dimension 2, but `%y` (`tensor<3x4xf32>`) has rank 2; see dot_general (C8)
  %outside = stablehlo.dot_general %x, %y, contracting_dims = [1] x [2] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.dimension-list]: `lhs_contracting_dimensions = [1]` and `rhs_contracting_dimensions = []` pair up, so they must be equally long; see dot_general (C2)
  %unpaired = stablehlo.dot_general %x, %y, contracting_dims = [1] x [] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  // EXPECT error [shape.dimension-list]: dimension 1 is in both `lhs_batching_dimensions = [1]` and `lhs_contracting_dimensions = [1]`; see dot_general (C3)
  %both_roles = stablehlo.dot_general %x, %x, batching_dims = [1] x [1], contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3xf32>
  // EXPECT error [shape.operand]: stablehlo.dot_general needs dimension 0 of `%x` (`tensor<2x3xf32>`) and dimension 0 of `%experts` (`tensor<5x3x4xf32>`) to be equal, but they are 2 and 5; see dot_general (C9)
  %unequal_batch = stablehlo.dot_general %x, %experts, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<5x3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.attribute]: `precision_config` has 3 entries, but stablehlo.dot_general has 2 factors; see dot_general (C11)
  %overprecise = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], precision = [HIGH, HIGH, HIGH] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %three_passes = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.attribute]: no hardware is known to have an `algorithm` that accumulates `bf16` in `f32` with 2 primitive operations
  %two_passes = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 2, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.attribute]: `num_primitive_operations = 0` must be at least 1; see dot_general (C24)
  %no_passes = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 0, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.attribute]: with an `algorithm`, each precision must be `DEFAULT`; see dot_general (C21)
  %said_twice = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0], precision = [HIGH, HIGH], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %plain = stablehlo.dot %x, %y : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.operand]: stablehlo.dot needs dimension 1 of `%y` (`tensor<3x4xf32>`) and dimension 0 of `%x` (`tensor<2x3xf32>`) to be equal, but they are 4 and 2
  %plain_unequal = stablehlo.dot %y, %x : (tensor<3x4xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  // EXPECT error [shape.operand]: stablehlo.dot needs a vector or a matrix, but `%experts` is `tensor<5x3x4xf32>`
  %plain_batched = stablehlo.dot %x, %experts : (tensor<2x3xf32>, tensor<5x3x4xf32>) -> tensor<2x4xf32>
  %routed = "chlo.ragged_dot"(%x, %experts, %groups) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x3xf32>, tensor<5x3x4xf32>, tensor<5xi32>) -> tensor<2x4xf32>
  // EXPECT error [shape.operand]: chlo.ragged_dot needs dimension 0 of `%experts` (`tensor<5x3x4xf32>`) and dimension 0 of `%few_groups` (`tensor<4xi32>`) to be equal, but they are 5 and 4
  %misrouted = "chlo.ragged_dot"(%x, %experts, %few_groups) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x3xf32>, tensor<5x3x4xf32>, tensor<4xi32>) -> tensor<2x4xf32>
  return
}
