func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
  // EXPECT warning [structure.unchecked-return]: result 0 is `tensor<4xf32>`, but `@main` declares `tensor<8xf32>`
  stablehlo.return %x : tensor<4xf32>
}

func.func @too_many(%x: tensor<4xf32>) -> tensor<4xf32> {
  // EXPECT warning [structure.unchecked-return]: this returns 2 values, but `@too_many` declares 1 result
  stablehlo.return %x, %x : tensor<4xf32>, tensor<4xf32>
}

func.func @fits(%x: tensor<4xf32>) -> tensor<4xf32> {
  stablehlo.return %x : tensor<4xf32>
}
