// Ops whose VHLO has changed since StableHLO 1.0, and attributes that VHLO spells differently.
module @model attributes {mhlo.num_partitions = 2 : i32} {
  func.func private @square(%side: tensor<6x7xf32>) -> tensor<6x7xf32> {
    %area = stablehlo.multiply %side, %side : tensor<6x7xf32>
    return %area : tensor<6x7xf32>
  }
  func.func public @main(%x: tensor<6x7xf32> {jax.buffer_donor = true} loc("params['x']"),
                         %image: tensor<1x5x5x2xf32>,
                         %some: tensor<?xf8E4M3FN, #stablehlo.bounds<3>>,
                         %token: !stablehlo.token) -> (tensor<6x7xf32> {jax.result_info = "y"}) {
    %zero = stablehlo.constant dense<-1.5> : tensor<f32>
    %rows = stablehlo.constant dense<[[0], [-3]]> : tensor<2x1xi32>
    %flags = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
    %flat = stablehlo.reshape %x : (tensor<6x7xf32>) -> tensor<42xf32>
        loc("jit(f)/reshape"(callsite("flatten"("layers.py":30:4) at "model.py":12:8)))
    %grown = stablehlo.exponential %x : tensor<6x7xf32>
    %product = stablehlo.dot_general %x, %grown, contracting_dims = [1] x [1],
        precision = [HIGH, HIGHEST] : (tensor<6x7xf32>, tensor<6x7xf32>) -> tensor<6x6xf32>
    %kernel = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<2x2x2x3xf32>
    %filtered = stablehlo.convolution(%image, %kernel)
        dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
        window = {stride = [2, 1], pad = [[0, 1], [0, 0]], rhs_dilate = [1, 2]}
        {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
        : (tensor<1x5x5x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x3x3xf32>
    %picked = "stablehlo.gather"(%x, %rows) {
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0],
                                            start_index_map = [0], index_vector_dim = 1>,
      slice_sizes = array<i64: 1, 7>
    } : (tensor<6x7xf32>, tensor<2x1xi32>) -> tensor<2x7xf32>
    %summed = "stablehlo.all_reduce"(%x) ({
    ^bb0(%left: tensor<f32>, %right: tensor<f32>):
      %total = stablehlo.add %left, %right : tensor<f32>
      stablehlo.return %total : tensor<f32>
    }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids,
        channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>}
        : (tensor<6x7xf32>) -> tensor<6x7xf32>
    %any = stablehlo.compare LT, %zero, %zero, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %chosen = "stablehlo.if"(%any) ({
      stablehlo.return %summed : tensor<6x7xf32>
    }, {
      %called = func.call @square(%grown) : (tensor<6x7xf32>) -> tensor<6x7xf32>
      stablehlo.return %called : tensor<6x7xf32>
    }) : (tensor<i1>) -> tensor<6x7xf32>
    %squared = stablehlo.composite "demo.square" %chosen {decomposition = @square, version = 2 : i32,
        composite_attributes = {scale = 0.5 : f32}} : (tensor<6x7xf32>) -> tensor<6x7xf32>
    %sent = "stablehlo.send"(%zero, %token) {is_host_transfer = true,
        channel_handle = #stablehlo.channel_handle<handle = 2, type = 2>}
        : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
    stablehlo.custom_call @sink(%x) {has_side_effect = true, api_version = 2 : i32,
        called_computations = [@square], operand_layouts = [dense<[0, 1]> : tensor<2xindex>],
        result_layouts = []} : (tensor<6x7xf32>) -> ()
    return %squared : tensor<6x7xf32>
  }
}
