// RUN: --set plugins.policy.parameter-budget-per-device="9MiB"
module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["x"=4]>
  // EXPECT error [policy.parameter-budget]: on each device the parameters take 9.004 MiB, over the budget of 9 MiB
  func.func @main(
    %split: tensor<1024x1024xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>},
    %whole: tensor<1024x1024xf32> {tf.aliasing_output = 0 : i32, sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>} loc("params['w']"),
    %unsaid: tensor<1024x1024xf32>,
    %small: tensor<1024xf32> {mhlo.sharding = "{replicated}"}
  ) -> (tensor<1024x1024xf32>, tensor<1024x1024xf32>) {
    return %whole, %split : tensor<1024x1024xf32>, tensor<1024x1024xf32>
  }
}
