func.func @convolution(%x: tensor<2x8x4xf32>, %kernel: tensor<3x4x6xf32>,
    %grouped: tensor<3x2x6xf32>, %whole: tensor<3x4x6xi32>, %flat: tensor<4x6xf32>,
    %empty: tensor<0x4x6xf32>, %margins: tensor<1x2xi32>, %many_margins: tensor<2x2xi32>) {
  %same = stablehlo.constant dense<1> : tensor<1x2xi32>
  %valid = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  %strided = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 1]]} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x4x6xf32>
  // EXPECT error [shape.result]: stablehlo.convolution declares `tensor<2x8x6xf32>` but produces `tensor<2x6x6xf32>`; see convolution (C25)
  %unpadded = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x8x6xf32>
  // EXPECT error [shape.window]: `window_strides = [0]` has 0 in dimension 0, but needs at least 1; see convolution (C3)
  %stuck = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [0]} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.window]: `rhs_dilation` covers 2 dimensions, but the spatial part of the input has rank 1; see convolution (C7)
  %two_dilations = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {rhs_dilate = [1, 1]} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.window]: `padding` covers 2 dimensions, but the spatial part of the input has rank 1; see convolution (C4)
  %two_paddings = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[0, 0], [0, 0]]} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  %in_groups = stablehlo.convolution(%x, %grouped) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 2 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.operand]: kernel `%grouped` (`tensor<3x2x6xf32>`) takes 2 input features, but `%x` (`tensor<2x8x4xf32>`) has 4; see convolution (C14)
  %ungrouped = stablehlo.convolution(%x, %grouped) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.attribute]: `feature_group_count = 3` does not divide the 4 features of `%x` (`tensor<2x8x4xf32>`); see convolution (C11)
  %uneven_groups = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 3 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.attribute]: `batch_group_count = 0` must be at least 1; see convolution (C22)
  %no_groups = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 0 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.attribute]: `feature_group_count = 2` and `batch_group_count = 2` cannot both be above 1; see convolution (C23)
  %both_groups = stablehlo.convolution(%x, %grouped) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 2 : i64, batch_group_count = 2 : i64} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<1x6x6xf32>
  // EXPECT error [shape.element-type]: stablehlo.convolution needs one element type, but `%x` is `tensor<2x8x4xf32>` and `%whole` is `tensor<3x4x6xi32>`; see convolution (C27)
  %unlike = stablehlo.convolution(%x, %whole) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xi32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.dimension-list]: the dimension numbers name 3 dimensions, but `%flat` (`tensor<4x6xf32>`) has rank 2; see convolution (C1)
  %flat_kernel = stablehlo.convolution(%x, %flat) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<4x6xf32>) -> tensor<2x6x6xf32>
  // EXPECT error [shape.operand]: stablehlo.convolution needs a kernel with no empty spatial dimension, but `%empty` is `tensor<0x4x6xf32>`
  %empty_kernel = stablehlo.convolution(%x, %empty) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<0x4x6xf32>) -> tensor<2x9x6xf32>
  %padded_later = "stablehlo.dynamic_conv"(%x, %kernel, %margins) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64}> : (tensor<2x8x4xf32>, tensor<3x4x6xf32>, tensor<1x2xi32>) -> tensor<2x7x6xf32>
  // EXPECT error [shape.operand]: stablehlo.dynamic_conv needs a padding of `tensor<1x2xi32>`, a pair for each spatial dimension, but `%many_margins` is `tensor<2x2xi32>`; see dynamic_conv (C4)
  %padded_twice = "stablehlo.dynamic_conv"(%x, %kernel, %many_margins) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64}> : (tensor<2x8x4xf32>, tensor<3x4x6xf32>, tensor<2x2xi32>) -> tensor<2x7x6xf32>
  %padded_same = "stablehlo.dynamic_conv"(%x, %kernel, %same) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64}> : (tensor<2x8x4xf32>, tensor<3x4x6xf32>, tensor<1x2xi32>) -> tensor<2x8x6xf32>
  // EXPECT warning [shape.specification]: stablehlo.dynamic_conv declares `tensor<2x7x6xf32>` but produces `tensor<2x8x6xf32>`; see dynamic_conv (C25)
  %padded_less = "stablehlo.dynamic_conv"(%x, %kernel, %same) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64}> : (tensor<2x8x4xf32>, tensor<3x4x6xf32>, tensor<1x2xi32>) -> tensor<2x7x6xf32>
  return
}
