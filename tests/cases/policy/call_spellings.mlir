// RUN: --set plugins.policy.forbidden-ops=["func.call"]
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  // EXPECT error [policy.op]: op `func.call` is not allowed (first of 2)
  %0 = call @same(%x) : (tensor<f32>) -> tensor<f32>
  %1 = func.call @same(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
