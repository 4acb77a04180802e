module {
  sdy.mesh @mesh = <["x"=2]>

  func.func @main(%x: tensor<2xf32>, %token: !stablehlo.token, %which: tensor<i32>) -> tensor<2xf32> {
    %payload = stablehlo.abs %x : tensor<2xf32>
    %fed = "stablehlo.outfeed"(%payload, %token) : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
    %read:2 = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    %opaque = "acme.poke"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %unknown = call @declared(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %probe = stablehlo.composite "acme.probe" %x {decomposition = @probe} : (tensor<2xf32>) -> tensor<2xf32>
    "stablehlo.case"(%which) ({
      %inner = func.call @probe(%x) : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return
    }) : (tensor<i32>) -> ()
    %constrained = sdy.sharding_constraint %x <@mesh, [{"x"}]> : tensor<2xf32>
    %annotated = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{replicated}"} : (tensor<2xf32>) -> tensor<2xf32>
    %tied = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>} : (tensor<2xf32>) -> tensor<2xf32>
    // EXPECT note [dead-ops.unused-op]: nothing needs `%untied`
    %untied = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    // EXPECT warning [dead-ops.lost-effect]: this call of `log` will be dropped: nothing needs its result, and it is not marked as having an effect
    stablehlo.custom_call @log(%x) : (tensor<2xf32>) -> ()
    return %x : tensor<2xf32>
  }

  func.func private @declared(tensor<2xf32>) -> tensor<2xf32>

  func.func private @probe(%a: tensor<2xf32>) -> tensor<2xf32> {
    stablehlo.custom_call @log(%a) {has_side_effect = true} : (tensor<2xf32>) -> ()
    return %a : tensor<2xf32>
  }
}
