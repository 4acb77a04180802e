// RUN: --set plugins.policy.allow-dynamic-shapes=false
// EXPECT error [policy.dynamic-shape]: dynamic shapes are not allowed (first of 2)
func.func @main(%free: tensor<?xf32>, %three: tensor<2x2x2xf32>) -> (tensor<?xf32>, tensor<2x2x2x1xf32>) {
  %negated = stablehlo.negate %free : tensor<?xf32>
  %four = stablehlo.reshape %three : (tensor<2x2x2xf32>) -> tensor<2x2x2x1xf32>
  return %negated, %four : tensor<?xf32>, tensor<2x2x2x1xf32>
}
