func.func @main(%x: tensor<f32>, %p: tensor<i1>, %weights: tensor<f32>) {
  // EXPECT error [syntax.undefined-value]: `%wieghts` is not defined
  %0 = stablehlo.abs %wieghts : tensor<f32>
  // EXPECT error [syntax.undefined-value]: `%late` is used before it is defined
  %1 = stablehlo.abs %late : tensor<f32>
  %late = stablehlo.abs %x : tensor<f32>
  // EXPECT error [syntax.undefined-value]: `%self` depends on itself
  %self = stablehlo.abs %self : tensor<f32>
  // EXPECT error [syntax.redefinition]: `%late` is defined twice
  %late = stablehlo.negate %x : tensor<f32>
  // EXPECT error [syntax.operand-shape]: `%x` is a `tensor<f32>`, but this op gives its type as `tensor<2xf32>`
  %2 = stablehlo.add %x, %x : tensor<2xf32>
  // EXPECT error [syntax.undefined-value]: `%0#1` is not defined: `%0` names 1 value
  %3 = stablehlo.abs %0#1 : tensor<f32>
  // EXPECT error [syntax.result-count]: this names 2 results, but the op has 1
  %4:2 = stablehlo.abs %x : tensor<f32>
  %5 = stablehlo.abs %4#1 : tensor<f32>
  %6 = "stablehlo.if"(%p) ({
    %inner = stablehlo.abs %x : tensor<f32>
    stablehlo.return %inner : tensor<f32>
  }, {
    %inner = stablehlo.negate %x : tensor<f32>
    stablehlo.return %inner : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  // EXPECT error [syntax.foreign-value]: `%inner` belongs to a region of `stablehlo.if`, and cannot be read outside it
  %7 = stablehlo.abs %inner : tensor<f32>
  %8 = sdy.named_computation<"isolated">() () {
    // EXPECT error [syntax.foreign-value]: `%x` is defined outside `sdy.named_computation`, which can read only its own values
    sdy.return %x : tensor<f32>
  } : () -> tensor<f32>
  // EXPECT error [syntax.undefined-computation]: the module has no function `@helpr`
  %9 = call @helpr() : () -> tensor<f32>
  return
}

func.func @helper() -> tensor<f32> {
  // EXPECT error [syntax.foreign-value]: `%weights` belongs to `@main`, so `@helper` cannot use it
  return %weights : tensor<f32>
}
