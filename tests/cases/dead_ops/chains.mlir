#loc1 = loc("x")
module @chains {
  func.func public @main(%x: tensor<4xf32> loc("x"), %spare: tensor<4xf32>) -> (tensor<4xf32> {jax.result_info = "out"}) {
    %cst = stablehlo.constant dense<0.0> : tensor<f32> loc(#loc2)
    %0 = stablehlo.abs %spare : tensor<4xf32> loc(#loc2)  // This comment stays.
    // EXPECT note [dead-ops.unused-op]: nothing needs `%1`; 2 more ops would go with it
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32> loc(#loc3)
    // One result that is read keeps the op.
    %values, %indices = chlo.top_k(%x, k = 4) : tensor<4xf32> -> (tensor<4xf32>, tensor<4xi32>)
    %2:2 = stablehlo.optimization_barrier %x, %indices : tensor<4xf32>, tensor<4xi32>
    // EXPECT note [dead-ops.unused-op]: nothing needs `%3`; 1 more op would go with it
    %3 = "stablehlo.negate"(%2#1) : (tensor<4xi32>) -> tensor<4xi32> loc(callsite("inner" at #loc1))
    // EXPECT note [dead-ops.unused-op]: nothing needs this `stablehlo.tanh`
    stablehlo.tanh %x : tensor<4xf32>
    return %values : tensor<4xf32> loc(#loc1)
  } loc(#loc1)
} loc(#loc1)
#loc2 = loc("model.py":3:4)
#loc3 = loc("jit(f)/reduce_sum"(#loc2))
