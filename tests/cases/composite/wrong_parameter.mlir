func.func @main(%x: tensor<4xf32>) {
  %first = stablehlo.composite "acme.a" %x {decomposition = @tripped} : (tensor<4xf32>) -> tensor<4xf32>
  %called = call @tripped(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [composite.signature]: operand 0 is `tensor<4xf32>`, but decomposition `@passed_on` takes `tensor<5xf32>` there; see composite (C3)
  %second = stablehlo.composite "acme.b" %x {decomposition = @passed_on} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [composite.signature]: operand 0 is `tensor<4xf32>`, but decomposition `@elided` takes `tensor<5xf32>` there; see composite (C3)
  stablehlo.composite "acme.c" %x {decomposition = @elided} : (tensor<4xf32>) -> ()
  return
}

func.func private @tripped(%x: tensor<5xf32>) -> tensor<4xf32> {
  // EXPECT error [syntax.operand-shape]: `%x` is a `tensor<5xf32>`, but this op gives its type as `tensor<4xf32>`
  %y = stablehlo.negate %x : tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func private @passed_on(%x: tensor<5xf32>) -> tensor<5xf32> {
  return %x : tensor<5xf32>
}

func.func private @elided(%x: tensor<5xf32>) {
  %y = "stablehlo.collective_broadcast"(%x) {replica_groups = dense_resource<__elided__> : tensor<1x64xi64>} : (tensor<5xf32>) -> tensor<5xf32>
  return
}
