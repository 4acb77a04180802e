func.func @twins(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %square = stablehlo.multiply %a, %b : tensor<4x4xf32>
  return %square : tensor<4x4xf32>
}

func.func @equal_results(%key: tensor<2xui64>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  return %a, %b : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @scaled_results(%key: tensor<2xui64>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %small = stablehlo.multiply %b, %half : tensor<4x4xf32>
  return %a, %small : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @weighted_sum(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %rho = stablehlo.constant dense<-0.6> : tensor<4x4xf32>
  %rest = stablehlo.constant dense<0.8> : tensor<4x4xf32>
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %shared = stablehlo.multiply %a, %rho : tensor<4x4xf32>
  %own = stablehlo.multiply %b, %rest : tensor<4x4xf32>
  %z = stablehlo.add %shared, %own : tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

func.func @two_layers(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %h = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %y = stablehlo.dot_general %h, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this Bernoulli draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %out = stablehlo.select %b, %y, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  return %out : tensor<4x4xf32>
}

func.func @queries_and_keys(%key: tensor<2xui64>, %q: tensor<4x4xf32>, %k: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %left = stablehlo.select %a, %q, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this Bernoulli draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %right = stablehlo.select %b, %k, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %scores = stablehlo.dot_general %left, %right, contracting_dims = [1] x [1] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %scores : tensor<4x4xf32>
}

func.func @noisy_gradients(%key: tensor<2xui64>, %g: tensor<4x4xf32>, %h: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %noisy_g = stablehlo.add %g, %a : tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this normal draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %noisy_h = stablehlo.add %h, %b : tensor<4x4xf32>
  return %noisy_g, %noisy_h : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @two_heads(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %y: tensor<4x4xf32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %a = call @gumbel(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %first = stablehlo.add %x, %a : tensor<4x4xf32>
  // EXPECT warning [random.key-reuse]: this Gumbel or categorical draw of shape 4x4 shares its key with another, so both get the same numbers
  %b = call @gumbel(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %second = stablehlo.add %y, %b : tensor<4x4xf32>
  %i = call @argmax(%first) : (tensor<4x4xf32>) -> tensor<4xi32>
  %j = call @argmax(%second) : (tensor<4x4xf32>) -> tensor<4xi32>
  return %i, %j : tensor<4xi32>, tensor<4xi32>
}

func.func private @argmax(%x: tensor<4x4xf32>) -> tensor<4xi32> {
  %places = stablehlo.iota dim = 1 : tensor<4x4xi32>
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %best:2 = "stablehlo.reduce"(%x, %places, %least, %zero) ({
  ^bb0(%a: tensor<f32>, %i: tensor<i32>, %b: tensor<f32>, %j: tensor<i32>):
    %wins = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %most = stablehlo.maximum %a, %b : tensor<f32>
    %place = stablehlo.select %wins, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %most, %place : tensor<f32>, tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<4x4xf32>, tensor<4x4xi32>, tensor<f32>, tensor<i32>) -> (tensor<4xf32>, tensor<4xi32>)
  return %best#1 : tensor<4xi32>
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

func.func private @gumbel(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %u = call @uniform(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %log = stablehlo.log %u : tensor<4x4xf32>
  %exponential = stablehlo.negate %log : tensor<4x4xf32>
  %g = stablehlo.log %exponential : tensor<4x4xf32>
  return %g : tensor<4x4xf32>
}

func.func private @uniform(%key: tensor<2xui64>) -> tensor<4x4xf32> {
  %state, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4x4xui32>)
  %one = stablehlo.constant dense<1065353216> : tensor<4x4xui32>
  %mantissa = stablehlo.or %bits, %one : tensor<4x4xui32>
  %u = stablehlo.bitcast_convert %mantissa : (tensor<4x4xui32>) -> tensor<4x4xf32>
  return %u : tensor<4x4xf32>
}
