// RUN: --set plugins.policy.forbidden-ops=["stablehlo.cosine"]
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "mhlo.sine"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [policy.op]: op `mhlo.cosine` is not allowed
  %b = "mhlo.cosine"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}
