// The last device of a chain sends nothing, so it can receive. A ring has no such device.
module attributes {mhlo.num_partitions = 3 : i32} {
  func.func public @chain(%x: tensor<f32>, %order: !stablehlo.token) -> tensor<f32> {
    %sent = "stablehlo.send"(%x, %order) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}> : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
    %got:2 = "stablehlo.recv"(%sent) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}> : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
    return %got#0 : tensor<f32>
  }
  func.func public @ring(%x: tensor<f32>, %order: !stablehlo.token) -> tensor<f32> {
    // EXPECT warning [collectives.deadlock]: devices {0,1,2} wait for each other forever
    %sent = "stablehlo.send"(%x, %order) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
    %got:2 = "stablehlo.recv"(%sent) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 0]]> : tensor<3x2xi64>}> : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
    return %got#0 : tensor<f32>
  }
}
