// RUN: --set plugins.policy.max-constant-size="1KiB" --set plugins.policy.max-intermediate-size="1KiB"
func.func @main() -> tensor<512xf32> {
  // EXPECT error [policy.constant-size]: constant `tensor<512xf32>` takes 2 KiB, over the limit of 1 KiB
  %weights = arith.constant dense<1.0> : tensor<512xf32>
  return %weights : tensor<512xf32>
}
