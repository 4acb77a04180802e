func.func @reduce(%x: tensor<4x6xf32>, %bytes: tensor<4x6xi8>, %n: tensor<4x6xi32>,
    %pooled: tensor<2x3xf32>, %zero: tensor<f32>, %short_zero: tensor<f16>, %none: tensor<i8>,
    %count: tensor<i32>) {
  %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  // EXPECT error [shape.result]: stablehlo.reduce declares `tensor<6xf32>` but produces `tensor<4xf32>`; see reduce (C7)
  %other_sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
  // EXPECT error [shape.dimension-list]: `dimensions = [2]` names dimension 2, but `%x` (`tensor<4x6xf32>`) has rank 2; see reduce (C4)
  %outside = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  // EXPECT error [shape.dimension-list]: `dimensions = [1, 1]` names dimension 1 twice; see reduce (C5)
  %twice = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1, 1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  // EXPECT error [shape.element-type]: stablehlo.reduce needs one element type, but `%x` is `tensor<4x6xf32>` and `%count` is `tensor<i32>`; see reduce (C2)
  %unlike = stablehlo.reduce(%x init: %count) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<i32>) -> tensor<4xf32>
  // EXPECT warning [shape.specification]: stablehlo.reduce needs one element type, but `%x` is `tensor<4x6xf32>` and `%short_zero` is `tensor<f16>`; see reduce (C2)
  %nearly_like = "stablehlo.reduce"(%x, %short_zero) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f16>) -> tensor<4xf32>
  %widened = "stablehlo.reduce"(%bytes, %none) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<i32>, %rhs: tensor<i32>):
    %both = stablehlo.add %lhs, %rhs : tensor<i32>
    stablehlo.return %both : tensor<i32>
  }) : (tensor<4x6xi8>, tensor<i8>) -> tensor<4xi32>
  // EXPECT error [shape.signature]: argument 0 of the reducer is `tensor<i8>`, but `%count` gives it `tensor<i32>`; see reduce (C6)
  %narrowed = "stablehlo.reduce"(%n, %count) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<i8>, %rhs: tensor<i8>):
    %both = stablehlo.add %lhs, %rhs : tensor<i8>
    stablehlo.return %both : tensor<i8>
  }) : (tensor<4x6xi32>, tensor<i32>) -> tensor<4xi8>
  // EXPECT error [shape.signature]: the reducer returns `tensor<i1>`, but stablehlo.reduce needs `tensor<f32>`; see reduce (C6)
  %compared = "stablehlo.reduce"(%x, %zero) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  // EXPECT error [shape.operand]: stablehlo.reduce needs a scalar, but `%pooled` is `tensor<2x3xf32>`; see reduce (I2)
  %from_tensor = "stablehlo.reduce"(%x, %pooled) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x3xf32>) -> tensor<4xf32>
  %two_sums:2 = "stablehlo.reduce"(%x, %zero) <{dimensions = array<i64: 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  // EXPECT error [shape.result]: stablehlo.reduce declares 2 results but produces 1; see reduce (C7)
  }) : (tensor<4x6xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<4xf32>)
  %windows = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  %unstrided = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2, 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  // EXPECT error [shape.result]: stablehlo.reduce_window declares `tensor<2x3xf32>` but produces `tensor<3x5xf32>`; see reduce_window (C15)
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  // EXPECT error [shape.window]: `window_strides` covers 1 dimension, but `%x` (`tensor<4x6xf32>`) has rank 2; see reduce_window (C6)
  %one_stride = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  // EXPECT error [shape.window]: `window_dilations = [1, 0]` has 0 in dimension 1, but needs at least 1; see reduce_window (C11)
  %undilated = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2, 2>, window_dilations = array<i64: 1, 0>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<3x5xf32>
  %cropped = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2, 2>, padding = dense<[[-5, 0], [0, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<0x5xf32>
  // EXPECT error [shape.window]: `window_dimensions = [2]` has 1 dimension, but `%x` (`tensor<4x6xf32>`) has rank 2; see reduce_window (C4)
  %flat_window = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<3x6xf32>
  %unpooled = "stablehlo.select_and_scatter"(%x, %pooled, %zero) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }, {
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
  // EXPECT error [shape.operand]: stablehlo.select_and_scatter needs a source of `tensor<2x3xf32>`, an element for each place of the window, but `%x` is `tensor<4x6xf32>`; see select_and_scatter (C2)
  %full_source = "stablehlo.select_and_scatter"(%x, %x, %zero) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }, {
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  // EXPECT error [shape.signature]: the selector returns `tensor<f32>`, but stablehlo.select_and_scatter needs `tensor<i1>`; see select_and_scatter (C9)
  %summing_selector = "stablehlo.select_and_scatter"(%x, %pooled, %zero) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }, {
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
  %mapped = "stablehlo.map"(%x, %x) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
  // EXPECT error [shape.dimension-list]: `dimensions = [0]` covers 1 dimension, but `%x` (`tensor<4x6xf32>`) has rank 2; see map (C3)
  %half_mapped = "stablehlo.map"(%x, %x) <{dimensions = array<i64: 0>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.signature]: argument 1 of the mapped computation is `tensor<f32>`, but `%n` gives it `tensor<i32>`; see map (C4)
  %mapped_unlike = "stablehlo.map"(%x, %n) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<4x6xi32>) -> tensor<4x6xf32>
  return
}

func.func @shorthand(%x: tensor<4xf32>, %zero: tensor<f32>) {
  // EXPECT error [shape.element-type]: stablehlo.and needs `i1` or integer elements, but `%arg` is `tensor<f32>`; see and (I1)
  %all = stablehlo.reduce(%x init: %zero) applies stablehlo.and across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}
