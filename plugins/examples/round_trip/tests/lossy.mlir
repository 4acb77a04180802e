func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %narrow = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf16>
  // EXPECT warning [round-trip.lossy]: `f32` goes through `f16` and back
  %wide = stablehlo.convert %narrow : (tensor<4xf16>) -> tensor<4xf32>
  return %wide : tensor<4xf32>
}
