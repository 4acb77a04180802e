// RUN: --set plugins.policy.max-rank=3
func.func @main(%free: tensor<?xf32>, %three: tensor<2x2x2xf32>) -> (tensor<?xf32>, tensor<2x2x2x1xf32>) {
  %negated = stablehlo.negate %free : tensor<?xf32>
  // EXPECT error [policy.rank]: rank 4 is over the limit of 3
  %four = stablehlo.reshape %three : (tensor<2x2x2xf32>) -> tensor<2x2x2x1xf32>
  return %negated, %four : tensor<?xf32>, tensor<2x2x2x1xf32>
}
