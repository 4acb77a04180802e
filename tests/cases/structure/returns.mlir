func.func @right(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

func.func @inexact(%x: tensor<4xf32>) -> tensor<?xf32> {
  // EXPECT error [structure.signature]: result 0 is `tensor<4xf32>`, but `@inexact` declares `tensor<?xf32>`
  return %x : tensor<4xf32>
}

func.func @nothing(%x: tensor<4xf32>) -> tensor<4xf32> {
  // EXPECT error [structure.signature]: this returns 0 values, but `@nothing` declares 1 result
  return
}
