// EXPECT note [cost.incomplete]: the peak memory is not known, since the size of an array is not
func.func @main(%x: tensor<?x8xf32>, %w: tensor<8x8xf32>) -> tensor<?x8xf32> {
  // EXPECT note [cost.incomplete]: the work of `stablehlo.dot_general` is not known, and is left out
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<?x8xf32>, tensor<8x8xf32>) -> tensor<?x8xf32>
  return %0 : tensor<?x8xf32>
}
