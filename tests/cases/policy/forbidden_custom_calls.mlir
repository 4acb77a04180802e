// RUN: --set plugins.policy.forbidden-custom-calls=["lapack_*"]
func.func @main(%x: tensor<4xf32>, %start: !stablehlo.token) -> !stablehlo.token {
  %a = stablehlo.custom_call @acme_gelu(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [policy.custom-call]: custom call `lapack_spotrf_ffi` is not allowed
  %b = stablehlo.custom_call @lapack_spotrf_ffi(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %c = stablehlo.custom_call @xla_python_gpu_callback(%b) : (tensor<4xf32>) -> tensor<4xf32>
  %out = "stablehlo.send"(%c, %start) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  return %out : !stablehlo.token
}
