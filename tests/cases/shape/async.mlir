func.func @main(%x: tensor<4xf32>, %long: tensor<5xf32>) {
  %start = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    %b = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %b : tensor<2xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
  %done = "stablehlo.async_done"(%start) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
  // EXPECT error [shape.result]: stablehlo.async_done declares `tensor<4xf32>` but produces `tensor<2xf32>`; see async_done (C1)
  %resized = "stablehlo.async_done"(%start) : (!stablehlo.future<tensor<2xf32>>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: argument 0 of the body is `tensor<4xf32>`, but `%long` gives it `tensor<5xf32>`; see async_start (C3)
  %other_operand = "stablehlo.async_start"(%long) ({
  ^bb0(%a: tensor<4xf32>):
    %b = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %b : tensor<2xf32>
  }) : (tensor<5xf32>) -> !stablehlo.future<tensor<2xf32>>
  %other_future = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    %b = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %b : tensor<2xf32>
  // EXPECT error [shape.result]: stablehlo.async_start declares `!stablehlo.future<tensor<4xf32>>` but produces a future of `tensor<2xf32>`; see async_start (C4)
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  // EXPECT error [shape.async-body]: stablehlo.async_start runs only a collective or a slice, not stablehlo.negate; see async_start (C2)
  %arithmetic = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    %b = stablehlo.negate %a : tensor<4xf32>
    stablehlo.return %b : tensor<4xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  return
}
