// A rule follows a value into a function that returns nothing of its own.
func.func public @main(%column: tensor<4x1xf32>, %row: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = call @broken(%column) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x4xf32>
  %2 = stablehlo.broadcast_in_dim %row, dims = [1] : (tensor<4xf32>) -> tensor<4x4xf32>
  %3 = stablehlo.subtract %1, %2 : tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}

func.func private @broken(%x: tensor<4x1xf32>) -> tensor<4x1xf32> {
  // EXPECT error [syntax.foreign-value]: `%column` belongs to `@main`, so `@broken` cannot use it
  return %column : tensor<4x1xf32>
}
