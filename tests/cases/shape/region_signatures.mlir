func.func @main(%x: tensor<4xf32>, %zero: tensor<f32>, %both: !stablehlo.future<tensor<2xf32>, tensor<2xf32>>, %pair: tuple<tensor<4xf32>>) {
  // EXPECT error [shape.signature]: argument 1 of the reducer is `tensor<3xf32>`, but `%x` gives it `tensor<f32>`; see reduce (C6)
  %unlike = "stablehlo.reduce"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<3xf32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %ints = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xi32>
  %none = stablehlo.constant dense<0> : tensor<i32>
  // EXPECT error [shape.signature]: argument 1 of the reducer is `tensor<i64>`, but stablehlo.reduce needs `tensor<i32>`, like argument 0; see reduce (C6)
  %widths = "stablehlo.reduce"(%ints, %none) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i64>):
    stablehlo.return %a : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  // EXPECT error [shape.signature]: the reducer returns `tensor<i32>` as value 1, but stablehlo.reduce needs `tensor<f32>`; see reduce (C6)
  %second:2 = "stablehlo.reduce"(%x, %x, %zero, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>, %d: tensor<f32>):
    stablehlo.return %a, %none : tensor<f32>, tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xf32>, tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // EXPECT error [shape.async-body]: stablehlo.async_start needs one op before the return of its body, but has 0; see async_start (C1)
  %idle = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  // EXPECT error [shape.operand]: stablehlo.async_done needs a future of one tensor, but `%both` is `!stablehlo.future<tensor<2xf32>, tensor<2xf32>>`; see async_done (I1)
  %done = "stablehlo.async_done"(%both) : (!stablehlo.future<tensor<2xf32>, tensor<2xf32>>) -> tensor<2xf32>
  // EXPECT error [shape.layout-constraint]: a tuple cannot have a layout, but operand 0 is `tuple<tensor<4xf32>>`
  %laid_out = stablehlo.custom_call @f(%pair) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tuple<tensor<4xf32>>) -> tensor<4xf32>
  return
}
