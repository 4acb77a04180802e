// MHLO has the checks of its namesakes in StableHLO, and for its own ops those of HLO.
!per_axis = tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>

func.func @namesakes(%x: tensor<2x3xf32>, %v: tensor<2xf32>, %flag: tensor<i1>, %q: !per_axis, %any: tensor<*xf32>) {
  // EXPECT error [shape.operand]: mhlo.add needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%v` is `tensor<2xf32>`; see add (C1)
  %longer = mhlo.add %x, %v : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  %product = "mhlo.dot"(%v, %x) : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<3xf32>
  // EXPECT error [shape.operand]: mhlo.dot needs dimension 1 of `%x` (`tensor<2x3xf32>`) and dimension 0 of `%v` (`tensor<2xf32>`) to be equal, but they are 3 and 2
  %unpaired = "mhlo.dot"(%x, %v) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>
  %chosen = "mhlo.if"(%flag) ({
    mhlo.return %v : tensor<2xf32>
  }, {
    mhlo.return %v : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  // StableHLO has none of these four.
  %larger = mhlo.maximum %q, %q : !per_axis
  %real = mhlo.convert %q : (!per_axis) -> tensor<2xf32>
  %ranked = mhlo.reshape %any : (tensor<*xf32>) -> tensor<6xf32>
  %swapped:2 = "mhlo.all_to_all"(%v, %v) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  // EXPECT error [shape.attribute]: mhlo.all_to_all needs all of `split_dimension`, `concat_dimension` and `split_count`, or none
  %half_said = "mhlo.all_to_all"(%v) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @own_ops(%x: tensor<2x3xf32>, %n: tensor<2x3xi32>, %bits: tensor<2x3xui32>, %t: !mhlo.token, %pair: tuple<tensor<f32>, !mhlo.token>) {
  %best:2 = mhlo.topk(%x, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  // EXPECT error [shape.attribute]: `k = 4` must be from 0 to the size of the last dimension, but `%x` is `tensor<2x3xf32>`
  %too_many:2 = mhlo.topk(%x, k = 4) : tensor<2x3xf32> -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %copied = "mhlo.copy"(%pair) : (tuple<tensor<f32>, !mhlo.token>) -> tuple<tensor<f32>, !mhlo.token>
  // EXPECT error [shape.result]: mhlo.copy declares `tensor<3x2xf32>` but produces `tensor<2x3xf32>`
  %turned = "mhlo.copy"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %flat = "mhlo.bitcast"(%x) : (tensor<2x3xf32>) -> tensor<6xi32>
  // EXPECT warning [shape.bitcast-size]: mhlo.bitcast declares `tensor<5xf32>`, which takes 20 bytes, but `%x` is `tensor<2x3xf32>`, which takes 24 bytes
  %shorter = "mhlo.bitcast"(%x) : (tensor<2x3xf32>) -> tensor<5xf32>
  %later = "mhlo.add_dependency"(%x, %t) : (tensor<2x3xf32>, !mhlo.token) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: mhlo.add_dependency declares `tensor<2x3xi32>` but produces `tensor<2x3xf32>`
  %retyped = "mhlo.add_dependency"(%x, %t) : (tensor<2x3xf32>, !mhlo.token) -> tensor<2x3xi32>
  // EXPECT error [shape.operand]: mhlo.add_dependency needs a token, but `%x` is `tensor<2x3xf32>`
  %no_token = "mhlo.add_dependency"(%x, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %erf = "mhlo.erf"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: mhlo.erf needs floating-point elements, but `%n` is `tensor<2x3xi32>`
  %of_integers = "mhlo.erf"(%n) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %rounded = "mhlo.stochastic_convert"(%x, %bits) : (tensor<2x3xf32>, tensor<2x3xui32>) -> tensor<2x3xi8>
  // EXPECT error [shape.element-type]: mhlo.stochastic_convert needs unsigned integer elements, but `%n` is `tensor<2x3xi32>`
  %signed = "mhlo.stochastic_convert"(%x, %n) : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xi8>
  %state = "mhlo.xla.rng_get_and_update_state"() <{delta = 1 : i64}> : () -> tensor<2xui64>
  // EXPECT error [shape.result]: mhlo.xla.rng_get_and_update_state declares `tensor<3xui64>` but produces `tensor<2xui64>`
  %long_state = "mhlo.xla.rng_get_and_update_state"() <{delta = 1 : i64}> : () -> tensor<3xui64>
  return
}

func.func @fusions(%x: tensor<4xf32>, %n: tensor<4xi32>) {
  %both:2 = "mhlo.fusion"(%x, %n) ({
  ^bb0(%a: tensor<4xf32>, %b: tensor<4xi32>):
    mhlo.return %b, %a : tensor<4xi32>, tensor<4xf32>
  }) : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xf32>)
  %retyped = "mhlo.fusion"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    mhlo.return %a : tensor<4xf32>
  // EXPECT warning [shape.specification]: mhlo.fusion declares `tensor<4xi32>` but produces `tensor<4xf32>`
  }) : (tensor<4xf32>) -> tensor<4xi32>
  // EXPECT error [shape.alias]: output {} is `tensor<4xf32>`, but it is aliased to `tensor<4xi32>` in `%n`
  %aliased = "mhlo.fusion"(%x, %n) <{output_operand_aliases = [#mhlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]}> ({
  ^bb0(%a: tensor<4xf32>, %b: tensor<4xi32>):
    mhlo.return %a : tensor<4xf32>
  }) : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xf32>
  return
}

// The verifier asks less of these than StableHLO's does.
func.func @looser(%image: tensor<3x2xbf16>, %kernel: tensor<2x4xf32>, %stack: tensor<5x3x2xf32>, %v: tensor<?xf32>, %sizes: tensor<?xindex>, %pairs: tensor<2x2xi32>) {
  %mixed = mhlo.convolution(%image, %kernel) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<3x2xbf16>, tensor<2x4xf32>) -> tensor<3x4xf32>
  // EXPECT warning [shape.specification]: the dimension numbers name 2 dimensions, but `%stack` (`tensor<5x3x2xf32>`) has rank 3; see convolution (C12)
  %unlabelled = "mhlo.convolution"(%stack, %stack) <{batch_group_count = 1 : i64, dimension_numbers = #mhlo.conv<raw input_batch_dimension = 1, input_feature_dimension = 2, kernel_input_feature_dimension = 2, kernel_output_feature_dimension = 1, output_batch_dimension = 1, output_feature_dimension = 2>, feature_group_count = 1 : i64}> : (tensor<5x3x2xf32>, tensor<5x3x2xf32>) -> tensor<5x3x3xf32>
  // EXPECT warning [shape.specification]: kernel `%kernel` (`tensor<2x4xf32>`) takes 2 input features, but `%kernel` (`tensor<2x4xf32>`) has 4; see dynamic_conv (C14)
  %padded = "mhlo.dynamic_conv"(%kernel, %kernel, %pairs) <{batch_group_count = 1 : i64, dimension_numbers = #mhlo.conv<[b, f]x[i, o]->[b, f]>, feature_group_count = 1 : i64}> : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x2xi32>) -> tensor<2x4xf32>
  %reshaped = mhlo.dynamic_reshape %v, %sizes : (tensor<?xf32>, tensor<?xindex>) -> tensor<?x?xf32>
  %wide = "mhlo.dynamic_broadcast_in_dim"(%v, %sizes) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<?xf32>, tensor<?xindex>) -> tensor<?x?xf32>
  // EXPECT warning [shape.specification]: `iota_dimension = 1` is out of range: the result has rank 1; see dynamic_iota (C1)
  %counted = "mhlo.dynamic_iota"(%sizes) <{iota_dimension = 1 : i64}> : (tensor<?xindex>) -> tensor<?xf32>
  // EXPECT warning [shape.specification]: mhlo.custom_call declares `memref<3xf32>` but `Pin` produces a buffer like `tensor<2x4xf32>`
  %pinned = mhlo.custom_call @Pin(%kernel) : (tensor<2x4xf32>) -> memref<3xf32>
  return
}

func.func @scans(%v: tensor<8xf32>, %s: tensor<f32>) {
  %sums:2 = "mhlo.scan"(%v, %s) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%next: tensor<f32>, %so_far: tensor<f32>):
    mhlo.return %so_far, %next : tensor<f32>, tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> (tensor<8xf32>, tensor<f32>)
  %narrowed:2 = "mhlo.scan"(%v, %s) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%next: tensor<f32>, %so_far: tensor<f32>):
    mhlo.return %so_far, %next : tensor<f32>, tensor<f32>
  // EXPECT error [shape.result]: mhlo.scan declares `tensor<8xf16>` for result 0 but produces `tensor<8xf32>`
  }) : (tensor<8xf32>, tensor<f32>) -> (tensor<8xf16>, tensor<f32>)
  return
}
