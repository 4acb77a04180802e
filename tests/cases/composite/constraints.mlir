func.func private @same(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

func.func private @halved(%x: tensor<4xf32>) -> tensor<2xf32> {
  %y = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

func.func @main(%x: tensor<4xf32>, %n: tensor<4xi32>) {
  %right = stablehlo.composite "acme.same" %x {decomposition = @same} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [composite.name]: the composite name `same` has no namespace; see composite (C1)
  %unqualified = stablehlo.composite "same" %x {decomposition = @same} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [syntax.undefined-computation]: the module has no function `@missing`
  %undefined = stablehlo.composite "acme.a" %x {decomposition = @missing} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [composite.signature]: operand 0 is `tensor<4xi32>`, but decomposition `@same` takes `tensor<4xf32>` there; see composite (C3)
  %other_operand = stablehlo.composite "acme.b" %n {decomposition = @same} : (tensor<4xi32>) -> tensor<4xf32>
  // EXPECT error [composite.signature]: composite declares `tensor<4xf32>`, but its decomposition `@halved` returns `tensor<2xf32>`; see composite (C4)
  %other_result = stablehlo.composite "acme.c" %x {decomposition = @halved} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT warning [composite.negative-version]: the composite's version is -1, but versions start at 0
  %negative = stablehlo.composite "acme.d" %x {decomposition = @same, version = -1 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  %next_version = stablehlo.composite "acme.same" %x {decomposition = @halved, version = 1 : i32} : (tensor<4xf32>) -> tensor<2xf32>
  // EXPECT warning [composite.inconsistent-signature]: composite `acme.same` returns `tensor<2xf32>` here, but `tensor<4xf32>` for the same version, attributes and operand types
  %inconsistent = stablehlo.composite "acme.same" %x {decomposition = @halved} : (tensor<4xf32>) -> tensor<2xf32>
  return
}
