func.func @dynamic(%x: tensor<2x3xf32>, %open: tensor<?x3xf32>, %across: tensor<2x?xf32>,
    %bounded: tensor<?x3xf32, #stablehlo.bounds<4, ?>>, %five: tensor<5x3xf32>,
    %zero: tensor<f32>, %i: tensor<i32>, %sizes: tensor<2xi64>, %three_sizes: tensor<3xi64>,
    %short_sizes: tensor<2xi32>) {
  %three_by_two = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %one_by_three = stablehlo.constant dense<[1, 3]> : tensor<2xi64>
  %negative = stablehlo.constant dense<[-1, 0]> : tensor<2xi64>
  %refined = stablehlo.add %open, %across : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: stablehlo.add declares `tensor<4x3xf32>` but produces `tensor<2x3xf32>`; see add (C1)
  %misrefined = stablehlo.add %open, %across : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<4x3xf32>
  %within_bound = stablehlo.add %bounded, %x : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.operand]: stablehlo.add needs dimension 0 of `%bounded` (`tensor<?x3xf32, #stablehlo.bounds<4, ?>>`) and dimension 0 of `%five` (`tensor<5x3xf32>`) to be equal, but they are at most 4 and 5; see add (C1)
  %past_bound = stablehlo.add %bounded, %five : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<5x3xf32>) -> tensor<5x3xf32>
  // EXPECT error [shape.result]: stablehlo.negate declares `tensor<5x3xf32>` but produces `tensor<?x3xf32, #stablehlo.bounds<4, ?>>`; see negate (C1)
  %result_past_bound = stablehlo.negate %bounded : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<5x3xf32>
  %joined = stablehlo.concatenate %bounded, %x, dim = 0 : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<2x3xf32>) -> tensor<?x3xf32, #stablehlo.bounds<6, ?>>
  // EXPECT error [shape.operand]: stablehlo.concatenate needs dimension 0 of `%x` (`tensor<2x3xf32>`) and dimension 0 of `%five` (`tensor<5x3xf32>`) to be equal, but they are 2 and 5; see concatenate (C2)
  %joined_unequal = stablehlo.concatenate %open, %x, %five, dim = 1 : (tensor<?x3xf32>, tensor<2x3xf32>, tensor<5x3xf32>) -> tensor<?x9xf32>
  // EXPECT error [shape.attribute]: the slice `[0:5]` of dimension 0 of `%bounded` (`tensor<?x3xf32, #stablehlo.bounds<4, ?>>`) ends past the last element; see slice (C3)
  %sliced_past_bound = stablehlo.slice %bounded [0:5, 0:3] : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<5x3xf32>
  %size = stablehlo.get_dimension_size %open, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  // EXPECT error [shape.dimension-list]: `dimension = 2` names dimension 2, but `%open` (`tensor<?x3xf32>`) has rank 2; see get_dimension_size (C1)
  %size_outside = stablehlo.get_dimension_size %open, dim = 2 : (tensor<?x3xf32>) -> tensor<i32>
  %limited = stablehlo.set_dimension_size %five, %i, dim = 0 : (tensor<5x3xf32>, tensor<i32>) -> tensor<?x3xf32, #stablehlo.bounds<5, ?>>
  // EXPECT error [shape.element-type]: stablehlo.set_dimension_size needs integer elements, but `%zero` is `tensor<f32>`
  %limited_by_real = stablehlo.set_dimension_size %five, %zero, dim = 0 : (tensor<5x3xf32>, tensor<f32>) -> tensor<5x3xf32>
  %steps = stablehlo.dynamic_iota %three_by_two, dim = 0 : (tensor<2xi64>) -> tensor<?x2xf32>
  // EXPECT error [shape.result]: stablehlo.dynamic_iota declares `tensor<?x3xf32>` but produces `tensor<3x2xf32>`; see dynamic_iota (C2)
  %other_steps = stablehlo.dynamic_iota %three_by_two, dim = 0 : (tensor<2xi64>) -> tensor<?x3xf32>
  // EXPECT warning [shape.specification]: stablehlo.dynamic_iota needs an entry for each dimension, but `%three_sizes` is `tensor<3xi64>` and the result has rank 2; see dynamic_iota (C2)
  %deep_steps = stablehlo.dynamic_iota %three_sizes, dim = 0 : (tensor<3xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.operand]: `%negative` (`[-1, 0]`) has a negative size; see dynamic_iota (C2)
  %no_steps = stablehlo.dynamic_iota %negative, dim = 0 : (tensor<2xi64>) -> tensor<?x?xf32>
  %reshaped = stablehlo.dynamic_reshape %x, %three_by_two : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.operand]: `%one_by_three` (`[1, 3]`) makes 3 elements, but `%x` is `tensor<2x3xf32>`, which has 6; see dynamic_reshape (C2)
  %shrunk = stablehlo.dynamic_reshape %x, %one_by_three : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.operand]: stablehlo.dynamic_reshape needs an entry for each dimension, but `%three_sizes` is `tensor<3xi64>` and the result has rank 2; see dynamic_reshape (C4)
  %reshaped_deep = stablehlo.dynamic_reshape %open, %three_sizes : (tensor<?x3xf32>, tensor<3xi64>) -> tensor<?x?xf32>
  %spread = stablehlo.dynamic_broadcast_in_dim %x, %three_sizes, dims = [1, 2] : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<?x?x3xf32>
  // EXPECT error [shape.result]: stablehlo.dynamic_broadcast_in_dim declares `tensor<?x?x4xf32>` but produces `tensor<?x?x3xf32>`; see dynamic_broadcast_in_dim (C5)
  %spread_unequal = stablehlo.dynamic_broadcast_in_dim %x, %three_sizes, dims = [1, 2] : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<?x?x4xf32>
  // EXPECT error [shape.operand]: stablehlo.dynamic_broadcast_in_dim cannot stretch dimension 0 of `%x` (`tensor<2x3xf32>`) to the 3 in `%three_by_two` (`[3, 2]`); see dynamic_broadcast_in_dim (C5)
  %spread_unreachable = stablehlo.dynamic_broadcast_in_dim %x, %three_by_two, dims = [0, 1] : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.dimension-list]: dimension 0 is in both `known_expanding_dimensions = [0]` and `known_nonexpanding_dimensions = [0]`; see dynamic_broadcast_in_dim (C8)
  %hinted_twice = stablehlo.dynamic_broadcast_in_dim %open, %sizes, dims = [0, 1] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>} : (tensor<?x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %padded = stablehlo.dynamic_pad %x, %zero, %sizes, %sizes, %sizes : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.element-type]: stablehlo.dynamic_pad needs one element type, but `%sizes` is `tensor<2xi64>` and `%short_sizes` is `tensor<2xi32>`; see dynamic_pad (C2)
  %padded_unlike = stablehlo.dynamic_pad %x, %zero, %sizes, %short_sizes, %sizes : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi32>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.attribute]: the interior padding `%negative` (`[-1, 0]`) cannot be negative; see dynamic_pad (C3)
  %squeezed = stablehlo.dynamic_pad %x, %zero, %sizes, %sizes, %negative : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  %padded_known = stablehlo.dynamic_pad %x, %zero, %negative, %three_by_two, %one_by_three : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<5x11xf32>
  // EXPECT error [shape.result]: stablehlo.dynamic_pad declares `tensor<5x5xf32>` but produces `tensor<5x11xf32>`; see dynamic_pad (C4)
  %padded_short = stablehlo.dynamic_pad %x, %zero, %negative, %three_by_two, %one_by_three : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<5x5xf32>
  %part = stablehlo.real_dynamic_slice %x, %sizes, %sizes, %sizes : (tensor<2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  // EXPECT error [shape.operand]: stablehlo.real_dynamic_slice needs an entry for each dimension, but `%three_sizes` is `tensor<3xi64>` and `%x` (`tensor<2x3xf32>`) has rank 2
  %deep_part = stablehlo.real_dynamic_slice %x, %three_sizes, %three_sizes, %three_sizes : (tensor<2x3xf32>, tensor<3xi64>, tensor<3xi64>, tensor<3xi64>) -> tensor<?x?xf32>
  %rows = "stablehlo.dynamic_gather"(%x, %sizes, %one_by_three) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x3xf32>
  %any_rows = "stablehlo.dynamic_gather"(%x, %sizes, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x?xf32>
  // EXPECT error [shape.attribute]: `%three_by_two` (`[3, 2]`) takes 3 elements from dimension 0, but `%x` is `tensor<2x3xf32>`; see dynamic_gather (C12)
  %thick_rows = "stablehlo.dynamic_gather"(%x, %sizes, %three_by_two) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x2xf32>
  // EXPECT error [shape.operand]: stablehlo.dynamic_gather needs an entry for each dimension, but `%three_sizes` is `tensor<3xi64>` and `%x` (`tensor<2x3xf32>`) has rank 2; see dynamic_gather (C11)
  %deep_rows = "stablehlo.dynamic_gather"(%x, %sizes, %three_sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xf32>, tensor<2xi64>, tensor<3xi64>) -> tensor<2x?xf32>
  %no_spectrum = stablehlo.fft %across, type = RFFT, length = [0] : (tensor<2x?xf32>) -> tensor<2x5xcomplex<f32>>
  %less = stablehlo.compare LT, %five, %bounded : (tensor<5x3xf32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<5x3xi1>
  // EXPECT error [shape.result]: stablehlo.compare declares `tensor<5x3xi1>` but produces `tensor<?x3xi1, #stablehlo.bounds<4, ?>>`; see compare (C2)
  %less_past_bound = stablehlo.compare LT, %bounded, %five : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<5x3xf32>) -> tensor<5x3xi1>
  %clamped = stablehlo.clamp %zero, %bounded, %zero : (tensor<f32>, tensor<?x3xf32, #stablehlo.bounds<4, ?>>, tensor<f32>) -> tensor<5x3xf32>
  // EXPECT error [shape.result]: stablehlo.clamp declares `tensor<?x3xf32, #stablehlo.bounds<4, ?>>` but produces `tensor<5x3xf32>`; see clamp (C4)
  %clamped_past_bound = stablehlo.clamp %zero, %five, %zero : (tensor<f32>, tensor<5x3xf32>, tensor<f32>) -> tensor<?x3xf32, #stablehlo.bounds<4, ?>>
  return
}
