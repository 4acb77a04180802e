func.func private @split(tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi1>)
func.func private @single(tensor<4xi32>) -> tensor<4xi32>

func.func @main(%x: tensor<4xf32>, %n: tensor<4xi32>) {
  %right:2 = stablehlo.composite "acme.split" %x {decomposition = @split, composite_attributes = {axis = 0, fast}, version = 2 : i32} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi1>)
  // EXPECT error [composite.contract]: composite `acme.split` has version 0, but its contract allows only {1,2}
  // EXPECT error [composite.contract]: composite `acme.split` lacks the attribute `axis`, which its contract requires
  %bare:2 = stablehlo.composite "acme.split" %x {decomposition = @split, composite_attributes = {fast}} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi1>)
  // EXPECT error [composite.contract]: composite `acme.split` has 1 result, but its contract has 2
  // EXPECT error [composite.contract]: operand 0 of composite `acme.split` is `tensor<4xi32>`, but its contract has `f32|bf16`
  %other_ports = stablehlo.composite "acme.split" %n {decomposition = @single, composite_attributes = {axis = 0, fast}, version = 1 : i32} : (tensor<4xi32>) -> tensor<4xi32>
  %listed = stablehlo.composite "acme.same" %n {decomposition = @single} : (tensor<4xi32>) -> tensor<4xi32>
  // EXPECT error [composite.unlisted]: the profile does not allow composite `acme.other`
  %unlisted = stablehlo.composite "acme.other" %n {decomposition = @single} : (tensor<4xi32>) -> tensor<4xi32>
  return
}
