// A line that repeats an earlier one is checked as closely, and its findings are on its own line.
func.func @main(%x: tensor<2x3xf32>, %y: tensor<3xf32>) {
  // EXPECT error [shape.dimension-list]: `permutation = [1, 1]` names dimension 1 twice; see transpose (C2)
  %0 = stablehlo.transpose %x, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  // EXPECT error [shape.dimension-list]: `permutation = [1, 1]` names dimension 1 twice; see transpose (C2)
  %1 = stablehlo.transpose %x, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.abs %x : tensor<2x3xf32>
  // EXPECT error [syntax.operand-shape]: `%y` is a `tensor<3xf32>`, but this op gives its type as `tensor<2x3xf32>`
  %3 = stablehlo.abs %y : tensor<2x3xf32>
  // EXPECT error [syntax.undefined-value]: `%z` is not defined
  %4 = stablehlo.abs %z : tensor<2x3xf32>
  // EXPECT error [syntax.result-count]: this names 2 results, but the op has 1
  %5:2 = stablehlo.abs %x : tensor<2x3xf32>
  // EXPECT error [syntax.redefinition]: `%2` is defined twice
  %2 = stablehlo.abs %x : tensor<2x3xf32>
  // EXPECT error [syntax.undefined-computation]: the module has no function `@missing`
  %6 = call @missing(%x) : (tensor<2x3xf32>) -> tensor<f32>
  // EXPECT error [syntax.undefined-computation]: the module has no function `@missing`
  %7 = call @missing(%x) : (tensor<2x3xf32>) -> tensor<f32>
  // EXPECT error [syntax.undefined-alias]: `#nowhere` is not defined
  return loc(#nowhere)
}
