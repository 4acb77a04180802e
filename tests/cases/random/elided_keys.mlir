// Elided constants may differ, so these are two keys.
func.func @main() -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %first = stablehlo.constant dense_resource<__elided__> : tensor<2xui64>
  %second = stablehlo.constant dense_resource<__elided__> : tensor<2xui64>
  %a = func.call @normal(%first) : (tensor<2xui64>) -> tensor<4x4xf32>
  %b = func.call @normal(%second) : (tensor<2xui64>) -> tensor<4x4xf32>
  return %a, %b : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func private @normal(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %u = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %z = chlo.erf_inv %u : tensor<4x4xf32> -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

func.func private @uniform(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %state, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4x4xui32>)
  %one = stablehlo.constant dense<1065353216> : tensor<4x4xui32>
  %mantissa = stablehlo.or %bits, %one : tensor<4x4xui32>
  %u = stablehlo.bitcast_convert %mantissa : (tensor<4x4xui32>) -> tensor<4x4xf32>
  return %u : tensor<4x4xf32>
}
