func.func @reshape(%x: tensor<2x3xf32>, %row: tensor<1x3xf32>) {
  %flat = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xf32>
  // EXPECT error [shape.result]: stablehlo.reshape declares `tensor<5xf32>`, which has 5 elements, but `%x` is `tensor<2x3xf32>`, which has 6; see reshape (C2)
  %lossy = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<5xf32>
  // EXPECT error [shape.result]: stablehlo.reshape declares `tensor<6xi32>` but produces `tensor<6xf32>`; see reshape (C1)
  %converted = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xi32>
  // EXPECT error [shape.result]: stablehlo.reshape declares `tensor<?xf32>`, but its result needs a static shape, or one with a single bounded dimension
  %open = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<?xf32>
  %turned = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  // EXPECT error [shape.result]: stablehlo.transpose declares `tensor<2x3xf32>` but produces `tensor<3x2xf32>`; see transpose (C3)
  %unturned = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.dimension-list]: `permutation = [1, 1]` names dimension 1 twice; see transpose (C2)
  %repeated = stablehlo.transpose %x, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x3xf32>
  %flipped = stablehlo.reverse %x, dims = [1] : tensor<2x3xf32>
  // EXPECT error [shape.dimension-list]: `dimensions = [1, 1]` names dimension 1 twice; see reverse (C2)
  %flipped_twice = stablehlo.reverse %x, dims = [1, 1] : tensor<2x3xf32>
  // EXPECT error [shape.dimension-list]: `dimensions = [2]` names dimension 2, but `%x` (`tensor<2x3xf32>`) has rank 2; see reverse (C3)
  %flipped_outside = stablehlo.reverse %x, dims = [2] : tensor<2x3xf32>
  %stretched = stablehlo.broadcast_in_dim %row, dims = [1, 2] : (tensor<1x3xf32>) -> tensor<5x4x3xf32>
  // EXPECT error [shape.result]: stablehlo.broadcast_in_dim declares `tensor<5x4x3xf32>` but produces `tensor<5x2x3xf32>`; see broadcast_in_dim (C5)
  %overstretched = stablehlo.broadcast_in_dim %x, dims = [1, 2] : (tensor<2x3xf32>) -> tensor<5x4x3xf32>
  // EXPECT error [shape.dimension-list]: `broadcast_dimensions = [1]` covers 1 dimension, but `%x` (`tensor<2x3xf32>`) has rank 2; see broadcast_in_dim (C2)
  %unplaced = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<2x3xf32>) -> tensor<5x2x3xf32>
  // EXPECT error [shape.dimension-list]: `broadcast_dimensions = [1, 3]` names dimension 3, but the result has rank 3; see broadcast_in_dim (C3)
  %misplaced = stablehlo.broadcast_in_dim %x, dims = [1, 3] : (tensor<2x3xf32>) -> tensor<5x2x3xf32>
  // EXPECT error [shape.dimension-list]: `broadcast_dimensions = [1, 1]` names dimension 1 twice; see broadcast_in_dim (C4)
  %overlaid = stablehlo.broadcast_in_dim %row, dims = [1, 1] : (tensor<1x3xf32>) -> tensor<5x3xf32>
  %stacked = stablehlo.broadcast %x, sizes = [5] : (tensor<2x3xf32>) -> tensor<5x2x3xf32>
  // EXPECT error [shape.result]: stablehlo.broadcast declares `tensor<2x3x5xf32>` but produces `tensor<5x2x3xf32>`
  %stacked_behind = stablehlo.broadcast %x, sizes = [5] : (tensor<2x3xf32>) -> tensor<2x3x5xf32>
  return
}
