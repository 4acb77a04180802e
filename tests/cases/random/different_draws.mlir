func.func @shapes(%key: tensor<2xui64>) -> (tensor<4x4xf32>, tensor<4xf32>) {
  %a = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this uniform draw of shape 4 shares its key with a uniform draw of shape 4x4, so the two are not independent
  %b = call @short(%key) : (tensor<2xui64>) -> tensor<4xf32>
  return %a, %b : tensor<4x4xf32>, tensor<4xf32>
}

func.func @distributions(%key: tensor<2xui64>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with a uniform draw of shape 4x4, so the two are not independent
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  return %a, %b : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @probabilities(%key: tensor<2xui64>) -> (tensor<4x4xi1>, tensor<4x4xi1>) {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %most = stablehlo.constant dense<0.9> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  // EXPECT warning [random.key-reuse]: this Bernoulli draw of shape 4x4 shares its key with one of another probability, so the two are not independent
  %b = func.call @bernoulli(%key, %most) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  return %a, %b : tensor<4x4xi1>, tensor<4x4xi1>
}

func.func @two_keys(%key: tensor<2xui64>, %other: tensor<2xui64>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %b = func.call @normal(%other) : (tensor<2xui64>) -> tensor<4x4xf32>
  return %a, %b : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @arms_of_a_select(%key: tensor<2xui64>, %p: tensor<4x4xi1>) -> tensor<4x4xf32> {
  %a = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %either = stablehlo.select %p, %a, %b : tensor<4x4xi1>, tensor<4x4xf32>
  return %either : tensor<4x4xf32>
}

func.func @branches(%key: tensor<2xui64>, %i: tensor<i32>) -> tensor<4x4xf32> {
  %either = "stablehlo.case"(%i) ({
    %a = func.call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
    stablehlo.return %a : tensor<4x4xf32>
  }, {
    %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
    stablehlo.return %b : tensor<4x4xf32>
  }) : (tensor<i32>) -> tensor<4x4xf32>
  return %either : tensor<4x4xf32>
}

func.func private @normal(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %u = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %z = chlo.erf_inv %u : tensor<4x4xf32> -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

func.func private @bernoulli(%key: tensor<2xui64>, %p: tensor<4x4xf32>) -> tensor<4x4xi1> {
  %u = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %keep = stablehlo.compare LT, %u, %p : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  return %keep : tensor<4x4xi1>
}

func.func private @short(%key: tensor<2xui64>) -> tensor<4xf32> {
  %state, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %one = stablehlo.constant dense<1065353216> : tensor<4xui32>
  %mantissa = stablehlo.or %bits, %one : tensor<4xui32>
  %u = stablehlo.bitcast_convert %mantissa : (tensor<4xui32>) -> tensor<4xf32>
  return %u : tensor<4xf32>
}

func.func private @uniform(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %state, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4x4xui32>)
  %one = stablehlo.constant dense<1065353216> : tensor<4x4xui32>
  %mantissa = stablehlo.or %bits, %one : tensor<4x4xui32>
  %u = stablehlo.bitcast_convert %mantissa : (tensor<4x4xui32>) -> tensor<4x4xf32>
  return %u : tensor<4x4xf32>
}
