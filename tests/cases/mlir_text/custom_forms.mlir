// Every layout of custom syntax, with nothing wrong.
module @forms attributes {mhlo.num_partitions = 1 : i32} {
  func.func private @declared(tensor<4xf32> {test.note}, tensor<i1>) -> tensor<4xf32>
  func.func private @"a name with spaces"(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
    func.return %x, %x : tensor<4xf32>, tensor<4xf32>
  }
  func.func public @main(%x: tensor<4xf32> {jax.buffer_donor = true}, %m: tensor<2x4xf32>, %i: tensor<i32>,
                         %image: tensor<1x8x8x3xf32>, %kernel: tensor<3x3x3x2xf32>)
      -> (tensor<4xf32> {jax.result_info = "result"}) attributes {test.kind = "entry"} {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sum = stablehlo.add %x, %x : tensor<4xf32>
    %wide = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf64>
    %less = stablehlo.compare LT, %x, %sum, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %least = stablehlo.select %less, %x, %sum : tensor<4xi1>, tensor<4xf32>
    %z = stablehlo.complex %x, %sum : tensor<4xcomplex<f32>>
    %short = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>
    %rows = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %both = stablehlo.concatenate %x, %sum, dim = 0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
    %even = stablehlo.slice %both [0:8:2] : (tensor<8xf32>) -> tensor<4xf32>
    %part = stablehlo.dynamic_slice %both, %i, sizes = [2] : (tensor<8xf32>, tensor<i32>) -> tensor<2xf32>
    %padded = stablehlo.pad %x, %zero, low = [1], high = [-1], interior = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %count = stablehlo.iota dim = 0 : tensor<4xi32>
    %pair = stablehlo.tuple %x, %i : tuple<tensor<4xf32>, tensor<i32>>
    %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<4xf32>, tensor<i32>>) -> tensor<i32>
    %held:2 = stablehlo.optimization_barrier %x, %i : tensor<4xf32>, tensor<i32>
    %dot = stablehlo.dot_general %m, %rows, batching_dims = [0] x [0], contracting_dims = [1] x [1],
        precision = [HIGHEST, DEFAULT] : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2xf32>
    %plain = stablehlo.dot %m, %held#0 : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2xf32>
    %features = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
        window = {stride = [2, 2], pad = [[1, 1], [1, 1]], reverse = [false, true]}
        {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
        : (tensor<1x8x8x3xf32>, tensor<3x3x3x2xf32>) -> tensor<1x4x4x2xf32>
    %total = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %top, %where = stablehlo.reduce(%x init: %zero), (%count init: %i) across dimensions = [0]
        : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
      reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<i32>, %d: tensor<i32>) {
        stablehlo.return %a, %d : tensor<f32>, tensor<i32>
      }
    %loop:2 = stablehlo.while(%n = %i, %v = %x) : tensor<i32>, tensor<4xf32>
    cond {
      %go = stablehlo.compare LT, %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    } do {
      %twice:2 = func.call @"a name with spaces"(%v) : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
      stablehlo.return %n, %twice#1 : tensor<i32>, tensor<4xf32>
    }
    %token = stablehlo.create_token : !stablehlo.token
    %ext = stablehlo.custom_call @outside(%x) {backend_config = "a\0A\"b\"", api_version = 2 : i32} : (tensor<4xf32>) -> tensor<4xf32>
    %erf = chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
    %best:2 = chlo.top_k(%x, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
    return %loop#1 : tensor<4xf32>
  }
}
