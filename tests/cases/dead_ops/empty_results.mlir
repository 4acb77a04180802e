func.func @main(%x: tensor<4xf32>, %wide: tensor<0x3xi1>, %loose: tensor<0x?xf32>) -> (tensor<0xf32>, tensor<0xi1>, tensor<0x?xf32>, tensor<0xf32>) {
  %costly = stablehlo.exponential %x : tensor<4xf32>
  // EXPECT note [dead-ops.empty-result]: `%none` computes `tensor<0xf32>`, which has no elements; 1 more op would go with it
  %none = stablehlo.slice %costly [2:2] {mhlo.sharding = "{replicated}", note = "a, b"} : (tensor<4xf32>) -> tensor<0xf32> loc("none")
  %true = stablehlo.constant dense<true> : tensor<i1>
  // EXPECT note [dead-ops.empty-result]: `%all` computes `tensor<0xi1>`, which has no elements; 1 more op would go with it
  %all = "stablehlo.reduce"(%wide, %true) <{dimensions = array<i64: 1>}> ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    %both = stablehlo.and %a, %b : tensor<i1>
    stablehlo.return %both : tensor<i1>
  }) : (tensor<0x3xi1>, tensor<i1>) -> tensor<0xi1>
  %dynamic = stablehlo.abs %loose : tensor<0x?xf32>
  %probe = stablehlo.custom_call @probe() {has_side_effect = true} : () -> tensor<0xf32>
  return %none, %all, %dynamic, %probe : tensor<0xf32>, tensor<0xi1>, tensor<0x?xf32>, tensor<0xf32>
}
