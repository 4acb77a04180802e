func.func @one_finding_per_mistake(%x: tensor<2x3xf32>, %n: tensor<2x3xi32>) {
  // The user is written for what the transpose produces.
  // EXPECT error [shape.result]: stablehlo.transpose declares `tensor<4x2xf32>` but produces `tensor<3x2xf32>`; see transpose (C3)
  %turned = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<4x2xf32>
  %negated = stablehlo.negate %turned : tensor<3x2xf32>

  // The user repeats the wrong declaration, but fits what the op produces.
  // EXPECT error [shape.result]: stablehlo.negate declares `tensor<2x3xi32>` but produces `tensor<2x3xf32>`; see negate (C1)
  %whole = stablehlo.negate %x : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %root = stablehlo.sqrt %whole : (tensor<2x3xi32>) -> tensor<2x3xf32>

  // Here the declaration is right, and the use is the mistake.
  %doubled = stablehlo.add %x, %x : tensor<2x3xf32>
  // EXPECT error [syntax.operand-shape]: `%doubled` is a `tensor<2x3xf32>`, but this op gives its type as `tensor<3x2xf32>`
  %halved = stablehlo.negate %doubled : tensor<3x2xf32>

  // The comparison trips over its argument, so the sort has nothing to add.
  %sorted = "stablehlo.sort"(%n) ({
  ^bb0(%lhs: tensor<i32>, %rhs: tensor<f32>):
    // EXPECT error [shape.element-type]: stablehlo.compare needs one element type, but `%lhs` is `tensor<i32>` and `%rhs` is `tensor<f32>`; see compare (C1)
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<i32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
