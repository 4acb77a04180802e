// RUN: --set plugins.policy.max-undonated-parameter-size="1MiB"
module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["x"=4]>
  func.func @main(
    %split: tensor<1024x1024xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>},
    %whole: tensor<1024x1024xf32> {tf.aliasing_output = 0 : i32, sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>} loc("params['w']"),
    // EXPECT error [policy.undonated-parameter]: parameter `%unsaid` is not donated and takes 4 MiB, over the limit of 1 MiB
    %unsaid: tensor<1024x1024xf32>,
    %small: tensor<1024xf32> {mhlo.sharding = "{replicated}"}
  ) -> (tensor<1024x1024xf32>, tensor<1024x1024xf32>, tensor<1024x1024xf32>) {
    return %whole, %split, %unsaid : tensor<1024x1024xf32>, tensor<1024x1024xf32>, tensor<1024x1024xf32>
  }
}
