// RUN: --profile strict
// StableHLO's specification allows these scalars, and JAX writes them.
func.func @main(%flag: tensor<i1>, %s: tensor<f32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %chosen = stablehlo.select %flag, %x, %x : tensor<i1>, tensor<4xf32>
  %clamped = stablehlo.clamp %s, %chosen, %s : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %clamped : tensor<4xf32>
}
