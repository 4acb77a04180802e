func.func @main(%image: tensor<1x8x8x4xf32>, %kernel: tensor<3x3x4x2xf32>, %padding: tensor<2x2xi32>) -> tensor<1x4x4x2xf32> {
  %0 = "stablehlo.dynamic_conv"(%image, %kernel, %padding) {
    dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>,
    feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_strides = array<i64: 2, 2>
  } : (tensor<1x8x8x4xf32>, tensor<3x3x4x2xf32>, tensor<2x2xi32>) -> tensor<1x4x4x2xf32>
  return %0 : tensor<1x4x4x2xf32>
}
