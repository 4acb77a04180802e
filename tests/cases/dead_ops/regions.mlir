func.func @main(%x: tensor<f32>, %flag: tensor<i1>) -> tensor<f32> {
  %for_live = stablehlo.abs %x : tensor<f32>
  %for_stray = stablehlo.sine %x : tensor<f32>
  %live = "stablehlo.if"(%flag) ({
    // EXPECT note [dead-ops.unused-op]: nothing needs `%stray`; 1 more op would go with it
    %stray = stablehlo.negate %for_stray : tensor<f32>
    stablehlo.return %for_live : tensor<f32>
  }, {
    stablehlo.return %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  %for_loop = stablehlo.cosine %x : tensor<f32>
  // EXPECT note [dead-ops.unused-op]: nothing needs `%loop`; 1 more op would go with it
  %loop = stablehlo.while(%state = %x) : tensor<f32>
  cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    stablehlo.return %for_loop : tensor<f32>
  }
  return %live : tensor<f32>
}
