sdy.mesh @mesh = <["x"=2]>

func.func @main(
    %same: tensor<8xf32> {tf.aliasing_output = 0 : i32, sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    // EXPECT warning [sharding.donation]: parameter 1 is aliased to result 1: each device holds `tensor<3xf32>` (12 bytes) of the parameter, but `tensor<6xf32>` (24 bytes) of the result
    %gathered: tensor<6xf32> {tf.aliasing_output = 1 : i32, sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    %still_open: tensor<10xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    // EXPECT warning [sharding.donation]: parameter 3 is donated, but fits no output, not even result 3: each device holds `tensor<7xf32>` (28 bytes) of the parameter, but `tensor<14xf32>` (56 bytes) of the result
    %wasted: tensor<14xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    // EXPECT warning [sharding.donation]: parameter 4 is aliased to result 4: each device holds `tensor<2xf32>` (8 bytes) of the parameter, but `tensor<16xf32>` (64 bytes) of the result
    %smaller: tensor<2xf32> {tf.aliasing_output = 4 : i32},
    // EXPECT warning [sharding.donation]: parameter 5 is aliased to result 5, but `@main` has 5 results
    %beyond: tensor<16xf32> {tf.aliasing_output = 5 : i32})
    -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
        tensor<6xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}]>},
        tensor<10xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}]>},
        tensor<14xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}]>},
        tensor<16xf32>) {
  return %same, %gathered, %still_open, %wasted, %beyond : tensor<8xf32>, tensor<6xf32>, tensor<10xf32>, tensor<14xf32>, tensor<16xf32>
}
