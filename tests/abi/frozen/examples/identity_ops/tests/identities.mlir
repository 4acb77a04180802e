func.func @main(%x: tensor<2x3xf32>, %flag: tensor<i1>) -> tensor<6xf32> {
  %pair:2 = stablehlo.optimization_barrier %flag, %x : tensor<i1>, tensor<2x3xf32>
  // EXPECT note [identity-ops.no-change]: `same_shape` changes nothing: `pair#1` is already `tensor<2x3xf32>`
  %same_shape = stablehlo.reshape %pair#1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT note [identity-ops.no-change]: `same_type` changes nothing: `same_shape` is already `tensor<2x3xf32>`
  %same_type = "stablehlo.convert"(%same_shape) : (tensor<2x3xf32>) -> tensor<2x3xf32> loc("cast")
  %flat = stablehlo.reshape %same_type : (tensor<2x3xf32>) -> tensor<6xf32>
  %sharded = stablehlo.convert %flat {mhlo.sharding = "{replicated}"} : tensor<6xf32>
  // EXPECT note [identity-ops.no-change]: `start` changes nothing: `sharded` is already `tensor<6xf32>`
  %start = stablehlo.convert %sharded : tensor<6xf32>
  %loop = stablehlo.while(%state = %start) : tensor<6xf32>
  cond {
    stablehlo.return %pair#0 : tensor<i1>
  } do {
    // EXPECT note [identity-ops.no-change]: `again` changes nothing: `state` is already `tensor<6xf32>`
    %again = stablehlo.convert %state : tensor<6xf32>
    %next = stablehlo.add %again, %start : tensor<6xf32>
    stablehlo.return %next : tensor<6xf32>
  }
  // EXPECT note [identity-ops.no-change]: `last` changes nothing: `loop` is already `tensor<6xf32>`
  %last = stablehlo.convert %loop : tensor<6xf32>
  return %last : tensor<6xf32>
}
