module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%batch: tensor<2x2xf32>) {
    // Nothing is reduced.
    // EXPECT warning [collectives.false-replication]: a result (`tensor<f32>`) is declared the same on devices {0,1,2,3}, but devices 0 and 2 compute different values
    %unreduced = sdy.manual_computation(%batch) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, []>] manual_axes={"x", "y"} (%shard: tensor<1x2xf32>) {
      %first = stablehlo.slice %shard [0:1, 0:1] : (tensor<1x2xf32>) -> tensor<1x1xf32>
      %own = stablehlo.reshape %first : (tensor<1x1xf32>) -> tensor<f32>
      %out = stablehlo.abs %own : tensor<f32>
      sdy.return %out : tensor<f32>
    } : (tensor<2x2xf32>) -> tensor<f32>
    // It is split along one axis, and summed along that.
    %reduced = sdy.manual_computation(%batch) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, []>] manual_axes={"x", "y"} (%shard: tensor<1x2xf32>) {
      %first = stablehlo.slice %shard [0:1, 0:1] : (tensor<1x2xf32>) -> tensor<1x1xf32>
      %own = stablehlo.reshape %first : (tensor<1x1xf32>) -> tensor<f32>
      %out = "stablehlo.all_reduce"(%own) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %sum = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %sum : tensor<f32>
      }) : (tensor<f32>) -> tensor<f32>
      sdy.return %out : tensor<f32>
    } : (tensor<2x2xf32>) -> tensor<f32>
    // It is split along both.
    // EXPECT warning [collectives.false-replication]: a result (`tensor<f32>`) is declared the same on devices {0,1,2,3}, but devices 0 and 1 compute different values
    %half = sdy.manual_computation(%batch) in_shardings=[<@mesh, [{"x"}, {"y"}]>] out_shardings=[<@mesh, []>] manual_axes={"x", "y"} (%shard: tensor<1x1xf32>) {
      %first = stablehlo.slice %shard [0:1, 0:1] : (tensor<1x1xf32>) -> tensor<1x1xf32>
      %own = stablehlo.reshape %first : (tensor<1x1xf32>) -> tensor<f32>
      %out = "stablehlo.all_reduce"(%own) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %sum = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %sum : tensor<f32>
      }) : (tensor<f32>) -> tensor<f32>
      sdy.return %out : tensor<f32>
    } : (tensor<2x2xf32>) -> tensor<f32>
    // A ring of additions is an all-reduce.
    %ring = sdy.manual_computation(%batch) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, []>] manual_axes={"x", "y"} (%shard: tensor<1x2xf32>) {
      %first = stablehlo.slice %shard [0:1, 0:1] : (tensor<1x2xf32>) -> tensor<1x1xf32>
      %own = stablehlo.reshape %first : (tensor<1x1xf32>) -> tensor<f32>
      %other = "stablehlo.collective_permute"(%own) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 2], [2, 0], [1, 3], [3, 1]]> : tensor<4x2xi64>}> : (tensor<f32>) -> tensor<f32>
      %out = stablehlo.add %own, %other : tensor<f32>
      sdy.return %out : tensor<f32>
    } : (tensor<2x2xf32>) -> tensor<f32>
    // The first row sends its value to the second.
    %broadcast = sdy.manual_computation(%batch) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, []>] manual_axes={"x", "y"} (%shard: tensor<1x2xf32>) {
      %first = stablehlo.slice %shard [0:1, 0:1] : (tensor<1x2xf32>) -> tensor<1x1xf32>
      %own = stablehlo.reshape %first : (tensor<1x1xf32>) -> tensor<f32>
      %other = "stablehlo.collective_permute"(%own) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<f32>) -> tensor<f32>
      %id = stablehlo.partition_id : tensor<ui32>
      %two = stablehlo.constant dense<2> : tensor<ui32>
      %is_first = stablehlo.compare LT, %id, %two : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      %out = stablehlo.select %is_first, %own, %other : tensor<i1>, tensor<f32>
      sdy.return %out : tensor<f32>
    } : (tensor<2x2xf32>) -> tensor<f32>
    return
  }
}
