// RUN: --set plugins.policy.forbidden-ops=["dot","acme.*","stablehlo.cosine"]
func.func @main(%x: tensor<4xf32>) -> tensor<f32> {
  %a = stablehlo.sine %x : tensor<4xf32>
  %b = stablehlo.sine %a : tensor<4xf32>
  // EXPECT error [policy.op]: op `acme.cosine` is not allowed
  %c = "acme.cosine"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [policy.op]: op `stablehlo.dot_general` is not allowed
  %d = stablehlo.dot_general %c, %x, contracting_dims = [0] x [0] : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  return %d : tensor<f32>
}
