func.func @main(
    %kept: tensor<8xbf16> {tf.aliasing_output = 0 : i32},
    // EXPECT warning [sharding.donation]: parameter 1 is donated, but fits no output: it is `tensor<8xbf16>` and result 1 is `tensor<8xf32>`, so 64 bytes in 2 such donors are not reused
    %promoted: tensor<8xbf16> {jax.buffer_donor = true},
    %also_promoted: tensor<4x6xbf16> {jax.buffer_donor = true},
    %same_size: tensor<5xi32> {jax.buffer_donor = true},
    %scalar: tensor<i8> {jax.buffer_donor = true},
    %unused: tensor<7xf32> {jax.buffer_donor = true})
    -> (tensor<8xbf16>, tensor<8xf32>, tensor<4x6xf32>, tensor<5xf32>, tensor<f32>) {
  %0 = stablehlo.convert %promoted : (tensor<8xbf16>) -> tensor<8xf32>
  %1 = stablehlo.convert %also_promoted : (tensor<4x6xbf16>) -> tensor<4x6xf32>
  %2 = stablehlo.convert %same_size : (tensor<5xi32>) -> tensor<5xf32>
  %3 = stablehlo.convert %scalar : (tensor<i8>) -> tensor<f32>
  return %kept, %0, %1, %2, %3 : tensor<8xbf16>, tensor<8xf32>, tensor<4x6xf32>, tensor<5xf32>, tensor<f32>
}
