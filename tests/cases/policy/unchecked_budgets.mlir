// RUN: --set plugins.policy.max-peak-memory="1GiB" --set plugins.policy.collectives.collective-permute.max-count=100
// EXPECT warning [policy.unchecked-budget]: the peak memory is not known, since the size of an array is not
// EXPECT warning [policy.unchecked-budget]: `collective-permute` may be over its budget, in a loop whose trip count is not known
func.func @main(%go: tensor<i1>, %x: tensor<?xf32>) -> (tensor<i1>, tensor<?xf32>) {
  %0 = stablehlo.while(%flag = %go) : tensor<i1>
  cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    %next = "stablehlo.collective_permute"(%flag) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i1>) -> tensor<i1>
    stablehlo.return %next : tensor<i1>
  }
  // EXPECT warning [policy.unchecked-budget]: this collective is in no budget, since its size is not known
  %1 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<i1>, tensor<?xf32>
}
