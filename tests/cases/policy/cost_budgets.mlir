// RUN: --set plugins.policy.max-peak-memory="1KiB" --set plugins.policy.allowed-matmul-types=["s8"]
// EXPECT error [policy.peak-memory]: on each device the estimated peak memory is 3.25 KiB, over the budget of 1 KiB
func.func @main(%a: tensor<16x16xi8>, %b: tensor<16x16xf32>) -> (tensor<16x16xi32>, tensor<16x16xf32>) {
  %0 = stablehlo.dot %a, %a : (tensor<16x16xi8>, tensor<16x16xi8>) -> tensor<16x16xi32>
  // EXPECT error [policy.matmul-type]: matmul of `f32` is not allowed
  %1 = stablehlo.dot %b, %b : (tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xf32>
  return %0, %1 : tensor<16x16xi32>, tensor<16x16xf32>
}
