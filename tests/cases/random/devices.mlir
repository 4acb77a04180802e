module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["d"=4]>
  func.func private @uniform(%key: tensor<2xui64>) -> tensor<8xf32> {
    %new, %bits = stablehlo.rng_bit_generator %key, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<8xui32>)
    %floats = stablehlo.convert %bits : (tensor<8xui32>) -> tensor<8xf32>
    return %floats : tensor<8xf32>
  }

  func.func public @main(%a: tensor<2xui64>, %b: tensor<2xui64>, %keys: tensor<8xui64>, %x: tensor<32xf32>, %w: tensor<8xf32>) -> (tensor<32xf32>, tensor<32xf32>, tensor<8xf32>) {
    %out:3 = sdy.manual_computation(%a, %b, %keys, %x, %w) in_shardings=[<@mesh, [{}]>, <@mesh, [{}]>, <@mesh, [{"d"}]>, <@mesh, [{"d"}]>, <@mesh, [{}]>] out_shardings=[<@mesh, [{"d"}]>, <@mesh, [{"d"}]>, <@mesh, [{}]>] manual_axes={"d"} (%shared: tensor<2xui64>, %other: tensor<2xui64>, %own: tensor<2xui64>, %part: tensor<8xf32>, %weights: tensor<8xf32>) {
      // EXPECT warning [random.loop-invariant-key]: this uniform draw of shape 8 gives the same numbers to all devices
      %same = func.call @uniform(%shared) : (tensor<2xui64>) -> tensor<8xf32>
      %repeated = stablehlo.add %part, %same : tensor<8xf32>

      %fresh = func.call @uniform(%own) : (tensor<2xui64>) -> tensor<8xf32>
      %independent = stablehlo.add %part, %fresh : tensor<8xf32>

      // Replicated weights must stay the same.
      %noise = func.call @uniform(%other) : (tensor<2xui64>) -> tensor<8xf32>
      %noisy = stablehlo.add %weights, %noise : tensor<8xf32>
      sdy.return %repeated, %independent, %noisy : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
    } : (tensor<2xui64>, tensor<2xui64>, tensor<8xui64>, tensor<32xf32>, tensor<8xf32>) -> (tensor<32xf32>, tensor<32xf32>, tensor<8xf32>)
    return %out#0, %out#1, %out#2 : tensor<32xf32>, tensor<32xf32>, tensor<8xf32>
  }
}
