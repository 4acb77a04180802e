// What JAX puts around an index: counting from the end, filling, and clamping under `vmap`.

func.func @window_before_the_start(%x: tensor<8xf32>) -> tensor<4xf32> {
  %i = stablehlo.constant dense<-2> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %size = stablehlo.constant dense<8> : tensor<i32>
  %negative = stablehlo.compare LT, %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %from_end = stablehlo.add %i, %size : tensor<i32>
  %start = stablehlo.select %negative, %from_end, %i : tensor<i1>, tensor<i32>
  // EXPECT warning [indexing.out-of-bounds]: a window of 4 at -2, which counts from the end, does not fit in dimension 0 of `tensor<8xf32>`, so it reads 4 to 7 instead
  %window = stablehlo.dynamic_slice %x, %start, sizes = [4] : (tensor<8xf32>, tensor<i32>) -> tensor<4xf32>
  return %window : tensor<4xf32>
}

func.func private @_take(%table: tensor<8x2xf32>, %i: tensor<12xi32>) -> tensor<12x2xf32> {
  // EXPECT warning [indexing.out-of-bounds]: index 11 is outside dimension 0 of `tensor<8x2xf32>`, so it reads NaN
  %rows = "stablehlo.gather"(%table, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<8x2xf32>, tensor<12xi32>) -> tensor<12x2xf32>
  %last = stablehlo.constant dense<7> : tensor<12xi32>
  %inside = stablehlo.compare LE, %i, %last : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
  %mask = stablehlo.broadcast_in_dim %inside, dims = [0] : (tensor<12xi1>) -> tensor<12x2xi1>
  %nan = stablehlo.constant dense<0x7FC00000> : tensor<12x2xf32>
  %filled = stablehlo.select %mask, %rows, %nan : tensor<12x2xi1>, tensor<12x2xf32>
  return %filled : tensor<12x2xf32>
}

func.func @embed(%table: tensor<8x2xf32>) -> tensor<12x2xf32> {
  %i = stablehlo.iota dim = 0 : tensor<12xi32>
  %rows = call @_take(%table, %i) : (tensor<8x2xf32>, tensor<12xi32>) -> tensor<12x2xf32>
  return %rows : tensor<12x2xf32>
}

// With `mode="clip"`.
func.func private @_take_0(%x: tensor<8xf32>, %i: tensor<12xi32>) -> tensor<12xf32> {
  %y = "stablehlo.gather"(%x, %i) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<8xf32>, tensor<12xi32>) -> tensor<12xf32>
  return %y : tensor<12xf32>
}

func.func @repeat_the_edge(%x: tensor<8xf32>) -> tensor<12xf32> {
  %i = stablehlo.iota dim = 0 : tensor<12xi32>
  %y = call @_take_0(%x, %i) : (tensor<8xf32>, tensor<12xi32>) -> tensor<12xf32>
  return %y : tensor<12xf32>
}

func.func @batched_update(%cache: tensor<2x8xf32>, %new: tensor<2x3xf32>) -> tensor<2x8xf32> {
  %start = stablehlo.constant dense<6> : tensor<1xi32>
  %first = stablehlo.constant dense<0> : tensor<1xi32>
  %last = stablehlo.constant dense<5> : tensor<1xi32>
  %clamped = stablehlo.clamp %first, %start, %last : tensor<1xi32>
  // EXPECT warning [indexing.out-of-bounds]: a window of 3 at 6 does not fit in dimension 1 of `tensor<2x8xf32>`, so it overwrites 5 to 7 instead
  %y = "stablehlo.scatter"(%cache, %clamped, %new) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1], scatter_dims_to_operand_dims = [1]>, unique_indices = true}> ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    stablehlo.return %update : tensor<f32>
  }) : (tensor<2x8xf32>, tensor<1xi32>, tensor<2x3xf32>) -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}

func.func @reversed(%x: tensor<8xf32>) -> tensor<8xf32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %back = stablehlo.reverse %i, dims = [0] : tensor<8xi32>
  // EXPECT warning [indexing.false-promise]: this `gather` promises `indices_are_sorted`, but index 6 comes after 7, so its result is undefined
  %y = "stablehlo.gather"(%x, %back) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1>}> : (tensor<8xf32>, tensor<8xi32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// The product under the branch is not taken on the trips on which it would wrap.
func.func @tokens_seen(%x: tensor<i32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %warm_up = stablehlo.constant dense<100> : tensor<i32>
  %steps = stablehlo.constant dense<1000> : tensor<i32>
  %batch = stablehlo.constant dense<4194304> : tensor<i32>
  %loop:2 = stablehlo.while(%step = %zero, %most = %x) : tensor<i32>, tensor<i32>
  cond {
    %more = stablehlo.compare LT, %step, %steps : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %early = stablehlo.compare LT, %step, %warm_up : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %guarded = "stablehlo.if"(%early) ({
      %few = stablehlo.multiply %step, %batch : tensor<i32>
      stablehlo.return %few : tensor<i32>
    }, {
      stablehlo.return %most : tensor<i32>
    }) : (tensor<i1>) -> tensor<i32>
    // EXPECT warning [indexing.overflow]: this `multiply` reaches 4190109696 and wraps around, as `i32` ends at 2147483647
    %tokens = stablehlo.multiply %step, %batch : tensor<i32>
    %greater = stablehlo.maximum %tokens, %guarded : tensor<i32>
    %next = stablehlo.add %step, %one : tensor<i32>
    stablehlo.return %next, %greater : tensor<i32>, tensor<i32>
  }
  return %loop#1 : tensor<i32>
}
