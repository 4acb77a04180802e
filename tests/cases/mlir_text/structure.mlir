func.func @counts(%x: tensor<f32>, %p: tensor<i1>) {
  // EXPECT error [syntax.operand-count]: `stablehlo.add` takes 2 operands, but has 1
  %0 = stablehlo.add %x : tensor<f32>
  // EXPECT error [syntax.operand-count]: this op has 2 operands, but types for 1
  %1 = "stablehlo.add"(%x, %x) : (tensor<f32>) -> tensor<f32>
  // EXPECT error [syntax.result-count]: `stablehlo.abs` gives 1 result, but has 2
  %2:2 = "stablehlo.abs"(%x) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // EXPECT error [syntax.region]: `stablehlo.if` takes 2 regions, but has 1
  %3 = "stablehlo.if"(%p) ({
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  %4 = "stablehlo.if"(%p) ({
    // EXPECT error [syntax.terminator]: `func.return` can only end a function
    func.return %x : tensor<f32>
  }, {
    %5 = stablehlo.abs %x : tensor<f32>
  // EXPECT error [syntax.terminator]: this block of `stablehlo.if` must end with `stablehlo.return`
  }) : (tensor<i1>) -> tensor<f32>
  // EXPECT error [syntax.region]: `sdy.mesh` must stand directly in a module
  sdy.mesh @inner = <["x"=2]>
  return
}

func.func @unfinished(%x: tensor<f32>) {
  %0 = stablehlo.abs %x : tensor<f32>
// EXPECT error [syntax.terminator]: this block of `func.func` must end with `func.return`
}

func.func @early(%x: tensor<f32>) {
  // EXPECT error [syntax.terminator]: `return` must be the last op of its block
  return
  %0 = stablehlo.abs %x : tensor<f32>
}

// EXPECT error [syntax.redefinition]: `@counts` is defined twice
func.func @counts() {
  return
}

// EXPECT error [syntax.function]: `@public_declaration` has no body, so it cannot be public
func.func @public_declaration(tensor<f32>)

// EXPECT error [syntax.unknown-attribute]: an attribute of a parameter needs a dialect's prefix, but `donated` has none
func.func private @bare_name(tensor<f32> {donated})

"func.func"() <{sym_name = "disagrees", function_type = (tensor<f32>) -> ()}> ({
// EXPECT error [syntax.function]: parameter 0 is declared as `tensor<f32>`, but the first block has `tensor<i32>`
^bb0(%x: tensor<i32>):
  "func.return"() : () -> ()
}) : () -> ()
