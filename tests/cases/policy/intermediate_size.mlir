// RUN: --set plugins.policy.max-intermediate-size="2KiB"
func.func @main() -> (tensor<256xf32>, tensor<4x384xf32>) {
  %fits = stablehlo.constant dense<1.0> : tensor<256xf32>
  %large = stablehlo.constant dense_resource<__elided__> : tensor<384xf32>
  // EXPECT error [policy.intermediate-size]: `tensor<4x384xf32>` takes 6 KiB, over the limit of 2 KiB (first of 2)
  %wide = stablehlo.broadcast_in_dim %large, dims = [1] : (tensor<384xf32>) -> tensor<4x384xf32>
  %negated = stablehlo.negate %wide : tensor<4x384xf32>
  %split = stablehlo.negate %negated {mhlo.sharding = "{devices=[4,1]<=[4]}"} : tensor<4x384xf32>
  return %fits, %split : tensor<256xf32>, tensor<4x384xf32>
}
