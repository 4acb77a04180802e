func.func @remat(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %h = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %y = stablehlo.dot_general %h, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %later:2 = stablehlo.optimization_barrier %key, %y : tensor<2xui64>, tensor<4x4xf32>
  %b = func.call @bernoulli(%later#0, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %dx = stablehlo.select %b, %later#1, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  return %dx : tensor<4x4xf32>
}

func.func @backward_pass(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %h = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %y = stablehlo.dot_general %h, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %dh = stablehlo.dot_general %y, %w, contracting_dims = [1] x [1] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %dx = stablehlo.select %b, %dh, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  return %dx : tensor<4x4xf32>
}

func.func @recurrence(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %h = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %y = stablehlo.dot_general %h, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %next = stablehlo.select %b, %y, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %z = stablehlo.dot_general %next, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %z : tensor<4x4xf32>
}

func.func @second_pass(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %h = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %y = stablehlo.dot_general %h, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %dx = stablehlo.select %a, %y, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %worse = stablehlo.add %x, %dx : tensor<4x4xf32>
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %again = stablehlo.select %b, %worse, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  return %again : tensor<4x4xf32>
}

func.func @antithetic(%key: tensor<2xui64>, %x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %up = stablehlo.add %x, %a : tensor<4x4xf32>
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %down = stablehlo.subtract %x, %b : tensor<4x4xf32>
  return %up, %down : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @common_random_numbers(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %y: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %a = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %first = stablehlo.add %x, %a : tensor<4x4xf32>
  %b = func.call @normal(%key) : (tensor<2xui64>) -> tensor<4x4xf32>
  %second = stablehlo.add %y, %b : tensor<4x4xf32>
  %gap = stablehlo.subtract %first, %second : tensor<4x4xf32>
  return %gap : tensor<4x4xf32>
}

func.func @image_and_labels(%key: tensor<2xui64>, %image: tensor<4x4xf32>, %labels: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %x = stablehlo.select %a, %image, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %y = stablehlo.select %b, %labels, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  return %x, %y : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @complement(%key: tensor<2xui64>, %x: tensor<4x4xf32>, %y: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<4x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x4xf32>
  %a = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %kept = stablehlo.select %a, %x, %zero : tensor<4x4xi1>, tensor<4x4xf32>
  %b = func.call @bernoulli(%key, %half) : (tensor<2xui64>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %rest = stablehlo.select %b, %zero, %y : tensor<4x4xi1>, tensor<4x4xf32>
  %mixed = stablehlo.add %kept, %rest : tensor<4x4xf32>
  return %mixed : tensor<4x4xf32>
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
