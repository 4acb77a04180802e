module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["x"=4]>
  func.func public @main(%field: tensor<4xf32>) {
    sdy.manual_computation(%field) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[] manual_axes={"x"} (%shard: tensor<1xf32>) {
      %own = stablehlo.reshape %shard : (tensor<1xf32>) -> tensor<f32>
      %one = stablehlo.constant dense<1.0> : tensor<f32>
      %tolerance = stablehlo.constant dense<0.01> : tensor<f32>
      // Each device stops on its own residual.
      // EXPECT warning [collectives.divergent]: devices 0 and 1 can leave this loop on different trips, and its stablehlo.collective_permute then hangs
      %local:2 = stablehlo.while(%u = %own, %error = %one) : tensor<f32>, tensor<f32>
      cond {
        %go = stablehlo.compare GT, %error, %tolerance : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %next = "stablehlo.collective_permute"(%u) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 3]]> : tensor<3x2xi64>}> : (tensor<f32>) -> tensor<f32>
        %change = stablehlo.subtract %next, %u : tensor<f32>
        stablehlo.return %next, %change : tensor<f32>, tensor<f32>
      }
      // All stop on the sum.
      %global:2 = stablehlo.while(%u = %own, %error = %one) : tensor<f32>, tensor<f32>
      cond {
        %go = stablehlo.compare GT, %error, %tolerance : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %next = "stablehlo.collective_permute"(%u) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 3]]> : tensor<3x2xi64>}> : (tensor<f32>) -> tensor<f32>
        %change = stablehlo.subtract %next, %u : tensor<f32>
        %total = "stablehlo.all_reduce"(%change) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1, 2, 3]]> : tensor<1x4xi64>, use_global_device_ids}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %sum = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %sum : tensor<f32>
        }) : (tensor<f32>) -> tensor<f32>
        stablehlo.return %next, %total : tensor<f32>, tensor<f32>
      }
      %id = stablehlo.partition_id : tensor<ui32>
      %step = stablehlo.constant dense<1> : tensor<ui32>
      %end = stablehlo.add %id, %step : tensor<ui32>
      // From 1 to id + 1.
      // EXPECT warning [collectives.divergent]: devices 0 and 1 can leave this loop on different trips, and its stablehlo.collective_permute then hangs
      %uneven:2 = stablehlo.while(%u = %own, %i = %step) : tensor<f32>, tensor<ui32>
      cond {
        %go = stablehlo.compare LT, %i, %end : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %next = "stablehlo.collective_permute"(%u) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 3]]> : tensor<3x2xi64>}> : (tensor<f32>) -> tensor<f32>
        %j = stablehlo.add %i, %step : tensor<ui32>
        stablehlo.return %next, %j : tensor<f32>, tensor<ui32>
      }
      // From id to id + 1.
      %even:2 = stablehlo.while(%u = %own, %i = %id) : tensor<f32>, tensor<ui32>
      cond {
        %go = stablehlo.compare LT, %i, %end : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
        stablehlo.return %go : tensor<i1>
      } do {
        %next = "stablehlo.collective_permute"(%u) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 3]]> : tensor<3x2xi64>}> : (tensor<f32>) -> tensor<f32>
        %j = stablehlo.add %i, %step : tensor<ui32>
        stablehlo.return %next, %j : tensor<f32>, tensor<ui32>
      }
      sdy.return
    } : (tensor<4xf32>) -> ()
    return
  }
}
