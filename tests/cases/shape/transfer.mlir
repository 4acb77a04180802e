func.func @main(%x: tensor<4xf32>) {
  %order = stablehlo.create_token : !stablehlo.token
  %sent = "stablehlo.send"(%x, %order) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  // EXPECT error [shape.attribute]: stablehlo.send with `is_host_transfer` needs channel type 2 (device to host), but has 3; see send (C5)
  %backwards = "stablehlo.send"(%x, %order) {channel_handle = #stablehlo.channel_handle<handle = 2, type = 3>, is_host_transfer = true} : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %got:2 = "stablehlo.recv"(%order) {channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>} : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  // EXPECT error [shape.result]: stablehlo.recv produces tensors and then a token, but declares `tensor<4xf32>` for result 0
  %unordered = "stablehlo.recv"(%order) {channel_handle = #stablehlo.channel_handle<handle = 4, type = 1>} : (!stablehlo.token) -> tensor<4xf32>
  %fed:2 = "stablehlo.infeed"(%order) {layout = [[0]]} : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  // EXPECT error [shape.result]: stablehlo.infeed produces tensors and then a token, but declares `!stablehlo.token` for result 0; see infeed (C2)
  %token_first:2 = "stablehlo.infeed"(%order) : (!stablehlo.token) -> (!stablehlo.token, !stablehlo.token)
  // EXPECT error [shape.attribute]: `layout` has 2 lists, but stablehlo.infeed receives 1 tensor
  %two_layouts:2 = "stablehlo.infeed"(%order) {layout = [[0], [0]]} : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  %out = "stablehlo.outfeed"(%x, %sent) : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  // EXPECT error [shape.operand]: stablehlo.outfeed needs a token, but `%x` is `tensor<4xf32>`; see outfeed (I2)
  %no_token = "stablehlo.outfeed"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> !stablehlo.token
  %all = stablehlo.after_all %out, %sent : !stablehlo.token
  return
}
