// With nothing public, the callers are elsewhere: every function stays.
func.func private @helper(%x: tensor<f32>) -> tensor<f32> {
  // EXPECT note [dead-ops.unused-op]: nothing needs `%stray`
  %stray = stablehlo.abs %x : tensor<f32>
  return %x : tensor<f32>
}
