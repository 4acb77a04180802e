// RUN: --set plugins.policy.parameter-budget-per-device="1KiB"
// EXPECT error [policy.parameter-budget]: on each device the parameters take 2 KiB, over the budget of 1 KiB
func.func @prefill(%x: tensor<512xf32>) -> tensor<512xf32> {
  %0 = call @helper(%x) : (tensor<512xf32>) -> tensor<512xf32>
  return %0 : tensor<512xf32>
}
func.func @decode(%x: tensor<256xf32>) -> tensor<256xf32> {
  return %x : tensor<256xf32>
}
func.func private @helper(%x: tensor<512xf32>) -> tensor<512xf32> {
  return %x : tensor<512xf32>
}
