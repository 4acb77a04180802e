// Each mistake earns one finding, and hides none that follows it.
module {
  func.func @lines(%x: tensor<4xf32>) -> tensor<4xf32> {
    // EXPECT error [syntax.unexpected]: expected `:`, but found `%x`
    %0 = stablehlo.add %x %x : tensor<4xf32>
    // EXPECT error [syntax.unexpected]: expected `>`, but found the end of the line
    %1 = stablehlo.abs %0 : tensor<4xf32
    // EXPECT error [syntax.unexpected]: expected `,` or `]`, but found `}`
    %2 = stablehlo.abs %1 {test.a = [1, 2} : tensor<4xf32>
    // EXPECT error [syntax.unexpected]: this string is not closed on its line
    %3 = stablehlo.abs %2 {test.a = "open} : tensor<4xf32>
    // EXPECT error [syntax.unexpected]: expected `=`, but found `stablehlo.abs`
    %4 stablehlo.abs %3 : tensor<4xf32>
    // EXPECT error [shape.dimension-list]: `permutation = [1]` names dimension 1, but `%x` (`tensor<4xf32>`) has rank 1; see transpose (C2)
    %5 = stablehlo.transpose %x, dims = [1] : (tensor<4xf32>) -> tensor<4xf32>
    return %4 : tensor<4xf32>
  }
  // EXPECT error [syntax.unexpected]: expected `,` or `)`, but found `%y`
  func.func @header(%x: tensor<4xf32> %y: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.add %x, %y : tensor<4xf32>
    // EXPECT error [syntax.unexpected]: expected a type, but found the end of the line
    %1 = stablehlo.abs %0 :
    return %1 : tensor<4xf32>
  }
  func.func @unclosed(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = call @header(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    // EXPECT error [syntax.unexpected]: expected `}`, but found the end of the line
    return %0 : tensor<4xf32>
  func.func @regions(%x: tensor<i1>) -> tensor<i1> {
    // EXPECT error [syntax.unexpected]: expected `:`, but found `tensor`
    %0 = stablehlo.while(%v = %x) tensor<i1>
    cond {
      stablehlo.return %v : tensor<i1>
    } do {
      // EXPECT error [syntax.unexpected]: expected `:`, but found `tensor`
      %next = stablehlo.not %v tensor<i1>
      stablehlo.return %next : tensor<i1>
    }
    return %0 : tensor<i1>
  }
}
