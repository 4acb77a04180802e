"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<0xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    // EXPECT note [dead-ops.unused-op]: nothing needs `%0`; 1 function would go with it
    %0 = "func.call"(%arg0) <{callee = @same}> : (tensor<4xf32>) -> tensor<4xf32>
    // EXPECT note [dead-ops.empty-result]: `%1` computes `tensor<0xf32>`, which has no elements
    %1 = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 0>, start_indices = array<i64: 0>, strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<0xf32> loc("none")
    "func.return"(%1) : (tensor<0xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "same", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    "func.return"(%arg0) : (tensor<4xf32>) -> ()
  }) : () -> () loc("same")
}) : () -> ()
