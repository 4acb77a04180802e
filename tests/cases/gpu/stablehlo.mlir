func.func @main(%x: tensor<5x7xf32>) -> tensor<7x5xf32> {
  %turned = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (tensor<5x7xf32>) -> tensor<7x5xf32>
  return %turned : tensor<7x5xf32>
}
