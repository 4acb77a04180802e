func.func @carried_unchanged(%key: tensor<2xui64>, %x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %start = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %end = stablehlo.constant dense<10> : tensor<i32>
  %out:3 = stablehlo.while(%i = %start, %k = %key, %h = %x) : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // EXPECT warning [random.loop-invariant-key]: this normal draw of shape 4x4 gives the same numbers to all 10 trips of a loop
    %z = func.call @normal(%k) : (tensor<2xui64>) -> tensor<4x4xf32>
    %next = stablehlo.add %h, %z : tensor<4x4xf32>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %k, %next : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  }
  return %out#2 : tensor<4x4xf32>
}

func.func @hoisted_by_grad(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %end: tensor<i32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  // EXPECT warning [random.loop-invariant-key]: this Bernoulli draw of shape 4x4 gives the same numbers to every trip of a loop
  %keep = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %start = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %out:3 = stablehlo.while(%i = %start, %k = %key, %h = %x) : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.select %keep, %h, %zero : tensor<4x4xi1>, tensor<4x4xf32>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %k, %next : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  }
  return %out#2 : tensor<4x4xf32>
}

func.func @advanced(%key: tensor<2xui64>, %x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %start = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %end = stablehlo.constant dense<10> : tensor<i32>
  %out:3 = stablehlo.while(%i = %start, %k = %key, %h = %x) : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %z = func.call @normal(%k) : (tensor<2xui64>) -> tensor<4x4xf32>
    %next = stablehlo.add %h, %z : tensor<4x4xf32>
    %new, %bits = stablehlo.rng_bit_generator %k, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<16xui32>)
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %new, %next : tensor<i32>, tensor<2xui64>, tensor<4x4xf32>
  }
  return %out#2 : tensor<4x4xf32>
}

func.func @rows(%key: tensor<2xui64>, %x: tensor<8x4x4xf32>) -> tensor<8x4x4xf32> {
  // EXPECT warning [random.loop-invariant-key]: this normal draw of shape 4x4 gives the same numbers to all 8 rows of a batch
  %z = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %all = stablehlo.broadcast_in_dim %z, dims = [1, 2] : (tensor<4x4xf32>) -> tensor<8x4x4xf32>
  %noisy = stablehlo.add %x, %all : tensor<8x4x4xf32>
  return %noisy : tensor<8x4x4xf32>
}

func.func @main(%key: tensor<2xui64>, %x: tensor<4x4xf32>) -> (tensor<2xui64>, tensor<4x4xf32>) {
  // EXPECT warning [random.loop-invariant-key]: the key of this normal draw of shape 4x4 is returned unchanged, so the next step gets the same numbers
  %z = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %noisy = stablehlo.add %x, %z : tensor<4x4xf32>
  return %key, %noisy : tensor<2xui64>, tensor<4x4xf32>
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

func.func private @uniform(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %state, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4x4xui32>)
  %one = stablehlo.constant dense<1065353216> : tensor<4x4xui32>
  %mantissa = stablehlo.or %bits, %one : tensor<4x4xui32>
  %u = stablehlo.bitcast_convert %mantissa : (tensor<4x4xui32>) -> tensor<4x4xf32>
  return %u : tensor<4x4xf32>
}
