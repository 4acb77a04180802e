// Numbers that the reader takes, and that are out of range for their ops.
func.func @main(%x: tensor<4xf32>, %m: tensor<4x6xf32>, %zero: tensor<f32>, %state: tensor<4xui64>, %image: tensor<2x8x4xf32>, %kernel: tensor<3x4x6xf32>, %row: tensor<6xf32>) {
  // EXPECT error [shape.attribute]: `split_count = 0` must be positive; see all_to_all (C4)
  %parts = "stablehlo.all_to_all"(%m) {split_dimension = 0, concat_dimension = 1, split_count = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4x6xf32>) -> tensor<2x12xf32>
  // EXPECT error [shape.attribute]: `ulps` of `result_accuracy` cannot be negative
  %loose = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<ulps = -2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
  // EXPECT warning [shape.specification]: `PHILOX` needs a state of 2 or 3 words, but `%state` is `tensor<4xui64>`; see rng_bit_generator (C2)
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<4xui64>) -> (tensor<4xui64>, tensor<4xui32>)
  // EXPECT error [shape.attribute]: `fft_length = [-4]` has a negative length; see fft (C4)
  %spectrum = stablehlo.fft %x, type = RFFT, length = [-4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  // EXPECT error [shape.attribute]: `broadcast_sizes = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ...]` adds 65 dimensions, but the result has rank 1
  %deep = stablehlo.broadcast %zero, sizes = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1] : (tensor<f32>) -> tensor<1xf32>
  // EXPECT error [shape.dimension-list]: the labels must name each dimension of the input once; see convolution (C13)
  %twice = "stablehlo.convolution"(%image, %kernel) {dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 0, input_spatial_dimensions = [1], kernel_input_feature_dimension = 1, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [0], output_batch_dimension = 0, output_feature_dimension = 2, output_spatial_dimensions = [1]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.window]: padded and dilated, the size 8 under dimension 0 of the window overflows
  %dilated = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {lhs_dilate = [4611686018427387904]} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.attribute]: `scan_dim_size = 5` is not the size of dimension 0: `%m` is `tensor<4x6xf32>`
  %scanned:2 = "chlo.scan"(%m, %row) ({
  ^bb0(%item: tensor<6xf32>, %carry: tensor<6xf32>):
    stablehlo.return %carry, %carry : tensor<6xf32>, tensor<6xf32>
  }) {dimension = 0 : i64, scan_dim_size = 5 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>} : (tensor<4x6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>)
  return
}
