func.func private @in_region(%x: tensor<4xf32>, %flag: tensor<i1>) -> tensor<4xf32> {
  %y = "stablehlo.if"(%flag) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    // EXPECT error [composite.captured-value]: stablehlo.return, in the decomposition of composite `acme.choose`, reads `%scaled`, which is operand 0 of the composite
    stablehlo.return %scaled : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func private @helper(%x: tensor<4xf32>) -> tensor<4xf32> {
  // EXPECT error [composite.captured-value]: `%y`, in the decomposition of composite `acme.outer`, reads `%input`, which produces operand 0 of the composite
  %y = "tfl.add"(%x, %input) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func private @inner(%x: tensor<4xf32>) -> tensor<4xf32> {
  %hidden = call @helper(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %hidden : tensor<4xf32>
}

func.func private @outer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = stablehlo.composite "acme.inner" %x {decomposition = @inner} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @main(%input: tensor<4xf32>, %choice: tensor<i1>) -> tensor<4xf32> {
  %scaled = stablehlo.add %input, %input : tensor<4xf32>
  %first = stablehlo.composite "acme.choose" %scaled, %choice {decomposition = @in_region} : (tensor<4xf32>, tensor<i1>) -> tensor<4xf32>
  %second = stablehlo.composite "acme.outer" %first {decomposition = @outer} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [composite.escaping-value]: `%sum` reads `%hidden`, which is inside the decomposition of composite `acme.inner`
  %sum = stablehlo.add %second, %hidden : tensor<4xf32>
  return %sum : tensor<4xf32>
}
