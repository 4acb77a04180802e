// Gives both zeros one key, and every NaN another.
func.func private @key(%v: tensor<f32>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %nan = stablehlo.constant dense<0x7FC00000> : tensor<f32>
  %is_zero = stablehlo.compare EQ, %v, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %plain = stablehlo.select %is_zero, %zero, %v : tensor<i1>, tensor<f32>
  %is_nan = stablehlo.compare NE, %v, %v : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %key = stablehlo.select %is_nan, %nan, %plain : tensor<i1>, tensor<f32>
  return %key : tensor<f32>
}

func.func @main(%x: tensor<8xf32>) {
  %yes = stablehlo.constant dense<true> : tensor<i1>
  %strict = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %p = func.call @key(%a) : (tensor<f32>) -> tensor<f32>
    %q = func.call @key(%b) : (tensor<f32>) -> tensor<f32>
    %ordered = stablehlo.compare GT, %p, %q, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %first = stablehlo.and %ordered, %yes : tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  // EXPECT warning [shape.non-strict-comparator]: the comparator of stablehlo.sort is true for equal keys, so it is no strict order
  %loose = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %p = func.call @key(%a) : (tensor<f32>) -> tensor<f32>
    %q = func.call @key(%b) : (tensor<f32>) -> tensor<f32>
    %ordered = stablehlo.compare GE, %p, %q, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %first = stablehlo.and %ordered, %yes : tensor<i1>
    stablehlo.return %first : tensor<i1>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  return
}
