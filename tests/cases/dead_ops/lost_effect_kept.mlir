func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  stablehlo.custom_call @log(%x) {has_side_effect = true} : (tensor<2xf32>) -> ()
  %logged = stablehlo.abs %x : tensor<2xf32>
  // EXPECT warning [dead-ops.lost-effect]: this call of `log` will be dropped: nothing needs its result, and it is not marked as having an effect
  %unmarked = stablehlo.custom_call @log(%logged) {called_computations = [@formatter]} : (tensor<2xf32>) -> tensor<2xf32>
  // EXPECT note [dead-ops.unused-op]: nothing needs `%dead`
  %dead = stablehlo.sine %unmarked : tensor<2xf32>
  return %x : tensor<2xf32>
}

func.func private @formatter(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
