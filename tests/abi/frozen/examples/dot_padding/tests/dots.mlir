func.func @main(%x: tensor<8x130xf32>) -> tensor<8x8xf32> {
  // EXPECT warning [dot-padding.waste]: contracting 130 elements in tiles of 128 wastes 49% of the work
  %a = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<8x130xf32>, tensor<8x130xf32>) -> tensor<8x8xf32>
  return %a : tensor<8x8xf32>
}
