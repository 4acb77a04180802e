func.func @batch_norm(%x: tensor<2x3xf32>, %turned: tensor<3x2xf32>, %v: tensor<3xf32>,
    %short: tensor<2xf32>, %wide: tensor<3xf64>) {
  %normal = "stablehlo.batch_norm_inference"(%x, %v, %v, %v, %v) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.operand]: stablehlo.batch_norm_inference needs dimension 1 of `%x` (`tensor<2x3xf32>`) and dimension 0 of `%short` (`tensor<2xf32>`) to be equal, but they are 3 and 2; see batch_norm_inference (C5)
  %short_mean = "stablehlo.batch_norm_inference"(%x, %v, %v, %short, %v) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.dimension-list]: `feature_index = 2` is out of range: `%x` (`tensor<2x3xf32>`) has rank 2; see batch_norm_inference (C1)
  %no_features = "stablehlo.batch_norm_inference"(%x, %v, %v, %v, %v) <{epsilon = 1.0e-03 : f32, feature_index = 2 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.mixed-precision]: stablehlo.batch_norm_inference needs one element type, but `%x` is `tensor<2x3xf32>` and `%wide` is `tensor<3xf64>`; see batch_norm_inference (C2)
  %wide_scale = "stablehlo.batch_norm_inference"(%x, %wide, %v, %v, %v) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf64>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %trained:3 = "stablehlo.batch_norm_training"(%x, %v, %v) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  // EXPECT error [shape.result]: stablehlo.batch_norm_training declares `tensor<2xf32>` for result 2 but produces `tensor<3xf32>`; see batch_norm_training (C6)
  %short_variance:3 = "stablehlo.batch_norm_training"(%x, %v, %v) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<2xf32>)
  %gradient:3 = "stablehlo.batch_norm_grad"(%x, %v, %v, %v, %x) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  // EXPECT error [shape.operand]: stablehlo.batch_norm_grad needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%turned` is `tensor<3x2xf32>`; see batch_norm_grad (C3)
  %turned_gradient:3 = "stablehlo.batch_norm_grad"(%x, %v, %v, %v, %turned) <{epsilon = 1.0e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
