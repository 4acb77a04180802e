func.func @sort(%x: tensor<4x6xf32>, %n: tensor<4x6xi32>) {
  %sorted = "stablehlo.sort"(%x) <{dimension = -2 : i64}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.dimension-list]: `dimension = -3` names dimension -3, but `%x` (`tensor<4x6xf32>`) has rank 2; see sort (C4)
  %outside = "stablehlo.sort"(%x) <{dimension = -3 : i64}> ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.signature]: argument 0 of the comparator is `tensor<f32>`, but `%n` gives it `tensor<i32>`; see sort (C5)
  %unlike = "stablehlo.sort"(%n) ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xi32>) -> tensor<4x6xi32>
  // EXPECT error [shape.signature]: the comparator returns `tensor<f32>`, but stablehlo.sort needs `tensor<i1>`; see sort (C5)
  %summed = "stablehlo.sort"(%x) ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %both = stablehlo.add %lhs, %rhs : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.signature]: the comparator takes 2 arguments, but stablehlo.sort passes it 4; see sort (C5)
  %keys_only:2 = "stablehlo.sort"(%x, %n) ({
  ^bb0(%lhs: tensor<f32>, %rhs: tensor<f32>):
    %less = stablehlo.compare LT, %lhs, %rhs : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x6xf32>, tensor<4x6xi32>) -> (tensor<4x6xf32>, tensor<4x6xi32>)
  %best:2 = chlo.top_k(%x, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)
  // EXPECT error [shape.attribute]: `k = 7` must be from 0 to the size of the last dimension, but `%x` is `tensor<4x6xf32>`
  %too_many:2 = chlo.top_k(%x, k = 7) : tensor<4x6xf32> -> (tensor<4x7xf32>, tensor<4x7xi32>)
  // EXPECT error [shape.result]: chlo.top_k declares `tensor<4x2xi64>` for result 1 but produces `tensor<4x2xi32>`
  %long_indices:2 = chlo.top_k(%x, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi64>)
  return
}
