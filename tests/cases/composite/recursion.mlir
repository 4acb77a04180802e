func.func private @helper(%x: tensor<4xf32>) -> tensor<4xf32> {
  // EXPECT warning [composite.recursion]: the decomposition `@gelu` leads back to this composite `acme.gelu`
  %y = stablehlo.composite "acme.gelu" %x {decomposition = @gelu} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func private @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = call @helper(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
