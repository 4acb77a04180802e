// RUN: --set plugins.policy.allowed-ops=["stablehlo.dot_general","*cosine"]
func.func @main(%x: tensor<4xf32>) -> tensor<f32> {
  // EXPECT error [policy.op]: op `stablehlo.sine` is not allowed (first of 2)
  %a = stablehlo.sine %x : tensor<4xf32>
  %b = stablehlo.sine %a : tensor<4xf32>
  %c = "acme.cosine"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  %d = stablehlo.dot_general %c, %x, contracting_dims = [0] x [0] : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  return %d : tensor<f32>
}
