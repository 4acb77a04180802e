// Indices that data picks from a stated range, as JAX lowers them.

func.func public @too_many_buckets(%arg0: tensor<8x4xf32>, %arg1: tensor<6xi32>) -> (tensor<6x4xf32>) {
  %c = stablehlo.constant dense<16> : tensor<i32>
  %0 = call @too_many_buckets.remainder(%arg1, %c) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %2 = stablehlo.compare LT, %0, %1, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_1 = stablehlo.constant dense<8> : tensor<i32>
  %3 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %4 = stablehlo.add %0, %3 : tensor<6xi32>
  %5 = stablehlo.select %2, %4, %0 : tensor<6xi1>, tensor<6xi32>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  // EXPECT warning [indexing.out-of-bounds]: index 15 is outside dimension 0 of `tensor<8x4xf32>`, so it reads index 7 instead
  %7 = "stablehlo.gather"(%arg0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  return %7 : tensor<6x4xf32>
}
func.func private @too_many_buckets.remainder(%arg0: tensor<6xi32>, %arg1: tensor<i32>) -> tensor<6xi32> {
  %0 = stablehlo.convert %arg1 : tensor<i32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.compare EQ, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %2 = call @too_many_buckets._where(%1, %c_0, %0) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %4 = stablehlo.remainder %arg0, %3 : tensor<6xi32>
  %c_1 = stablehlo.constant dense<0> : tensor<i32>
  %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_2 = stablehlo.constant dense<0> : tensor<i32>
  %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %8 = stablehlo.compare LT, %4, %7, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %9 = stablehlo.compare LT, %2, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<i1>) -> tensor<6xi1>
  %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<6xi1>, tensor<6xi1>) -> tensor<6xi1>
  %12 = stablehlo.and %11, %6 : tensor<6xi1>
  %13 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %14 = stablehlo.add %4, %13 : tensor<6xi32>
  %15 = stablehlo.select %12, %14, %4 : tensor<6xi1>, tensor<6xi32>
  return %15 : tensor<6xi32>
}
func.func private @too_many_buckets._where(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<i32>
  return %0 : tensor<i32>
}

func.func public @folded_buckets(%arg0: tensor<8x4xf32>, %arg1: tensor<6xi32>) -> (tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>) {
  %c = stablehlo.constant dense<8> : tensor<i32>
  %0 = call @folded_buckets.remainder(%arg1, %c) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %2 = stablehlo.compare LT, %0, %1, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_1 = stablehlo.constant dense<8> : tensor<i32>
  %3 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %4 = stablehlo.add %0, %3 : tensor<6xi32>
  %5 = stablehlo.select %2, %4, %0 : tensor<6xi1>, tensor<6xi32>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  %7 = "stablehlo.gather"(%arg0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  %c_2 = stablehlo.constant dense<32> : tensor<i32>
  %8 = call @folded_buckets.remainder(%arg1, %c_2) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_3 = stablehlo.constant dense<4> : tensor<i32>
  %9 = call @folded_buckets.floor_divide(%8, %c_3) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_4 = stablehlo.constant dense<0> : tensor<i32>
  %10 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %11 = stablehlo.compare LT, %9, %10, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_5 = stablehlo.constant dense<8> : tensor<i32>
  %12 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %13 = stablehlo.add %9, %12 : tensor<6xi32>
  %14 = stablehlo.select %11, %13, %9 : tensor<6xi1>, tensor<6xi32>
  %15 = stablehlo.broadcast_in_dim %14, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  %16 = "stablehlo.gather"(%arg0, %15) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  %c_6 = stablehlo.constant dense<1009> : tensor<i32>
  %17 = call @folded_buckets.remainder(%arg1, %c_6) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_7 = stablehlo.constant dense<8> : tensor<i32>
  %18 = call @folded_buckets.remainder(%17, %c_7) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_8 = stablehlo.constant dense<0> : tensor<i32>
  %19 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %20 = stablehlo.compare LT, %18, %19, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_9 = stablehlo.constant dense<8> : tensor<i32>
  %21 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %22 = stablehlo.add %18, %21 : tensor<6xi32>
  %23 = stablehlo.select %20, %22, %18 : tensor<6xi1>, tensor<6xi32>
  %24 = stablehlo.broadcast_in_dim %23, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  %25 = "stablehlo.gather"(%arg0, %24) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  %c_10 = stablehlo.constant dense<16> : tensor<i32>
  %26 = call @folded_buckets.remainder(%arg1, %c_10) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_11 = stablehlo.constant dense<7> : tensor<i32>
  %27 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %28 = stablehlo.minimum %26, %27 : tensor<6xi32>
  %c_12 = stablehlo.constant dense<0> : tensor<i32>
  %29 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %30 = stablehlo.compare LT, %28, %29, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_13 = stablehlo.constant dense<8> : tensor<i32>
  %31 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %32 = stablehlo.add %28, %31 : tensor<6xi32>
  %33 = stablehlo.select %30, %32, %28 : tensor<6xi1>, tensor<6xi32>
  %34 = stablehlo.broadcast_in_dim %33, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  %35 = "stablehlo.gather"(%arg0, %34) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  %c_14 = stablehlo.constant dense<16> : tensor<i32>
  %36 = call @folded_buckets.remainder(%arg1, %c_14) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_15 = stablehlo.constant dense<8> : tensor<i32>
  %37 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %38 = stablehlo.compare LT, %36, %37, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %39 = stablehlo.broadcast_in_dim %38, dims = [0] : (tensor<6xi1>) -> tensor<6x1xi1>
  %c_16 = stablehlo.constant dense<16> : tensor<i32>
  %40 = call @folded_buckets.remainder(%arg1, %c_16) : (tensor<6xi32>, tensor<i32>) -> tensor<6xi32>
  %c_17 = stablehlo.constant dense<0> : tensor<i32>
  %41 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %42 = stablehlo.compare LT, %40, %41, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_18 = stablehlo.constant dense<8> : tensor<i32>
  %43 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %44 = stablehlo.add %40, %43 : tensor<6xi32>
  %45 = stablehlo.select %42, %44, %40 : tensor<6xi1>, tensor<6xi32>
  %46 = stablehlo.broadcast_in_dim %45, dims = [0] : (tensor<6xi32>) -> tensor<6x1xi32>
  %47 = "stablehlo.gather"(%arg0, %46) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<6x1xi32>) -> tensor<6x4xf32>
  %c_19 = stablehlo.constant dense<0> : tensor<i32>
  %48 = call @folded_buckets._where_1(%39, %47, %c_19) : (tensor<6x1xi1>, tensor<6x4xf32>, tensor<i32>) -> tensor<6x4xf32>
  return %7, %16, %25, %35, %48 : tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>, tensor<6x4xf32>
}
func.func private @folded_buckets.remainder(%arg0: tensor<6xi32>, %arg1: tensor<i32>) -> tensor<6xi32> {
  %0 = stablehlo.convert %arg1 : tensor<i32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.compare EQ, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %2 = call @folded_buckets._where(%1, %c_0, %0) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %4 = stablehlo.remainder %arg0, %3 : tensor<6xi32>
  %c_1 = stablehlo.constant dense<0> : tensor<i32>
  %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_2 = stablehlo.constant dense<0> : tensor<i32>
  %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %8 = stablehlo.compare LT, %4, %7, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %9 = stablehlo.compare LT, %2, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<i1>) -> tensor<6xi1>
  %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<6xi1>, tensor<6xi1>) -> tensor<6xi1>
  %12 = stablehlo.and %11, %6 : tensor<6xi1>
  %13 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %14 = stablehlo.add %4, %13 : tensor<6xi32>
  %15 = stablehlo.select %12, %14, %4 : tensor<6xi1>, tensor<6xi32>
  return %15 : tensor<6xi32>
}
func.func private @folded_buckets._where(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<i32>
  return %0 : tensor<i32>
}
func.func private @folded_buckets.floor_divide(%arg0: tensor<6xi32>, %arg1: tensor<i32>) -> tensor<6xi32> {
  %0 = stablehlo.convert %arg1 : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %2 = stablehlo.divide %arg0, %1 : tensor<6xi32>
  %3 = stablehlo.sign %arg0 : tensor<6xi32>
  %4 = stablehlo.sign %0 : tensor<i32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %6 = stablehlo.compare NE, %3, %5, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %7 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %8 = stablehlo.remainder %arg0, %7 : tensor<6xi32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %10 = stablehlo.compare NE, %8, %9, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %11 = stablehlo.and %6, %10 : tensor<6xi1>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %12 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<6xi32>
  %13 = stablehlo.subtract %2, %12 : tensor<6xi32>
  %14 = call @folded_buckets._where_0(%11, %13, %2) : (tensor<6xi1>, tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  return %14 : tensor<6xi32>
}
func.func private @folded_buckets._where_0(%arg0: tensor<6xi1>, %arg1: tensor<6xi32>, %arg2: tensor<6xi32>) -> tensor<6xi32> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<6xi1>, tensor<6xi32>
  return %0 : tensor<6xi32>
}
func.func private @folded_buckets._where_1(%arg0: tensor<6x1xi1>, %arg1: tensor<6x4xf32>, %arg2: tensor<i32>) -> tensor<6x4xf32> {
  %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<6x1xi1>) -> tensor<6x4xi1>
  %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<6x4xf32>
  %3 = stablehlo.select %1, %arg1, %2 : tensor<6x4xi1>, tensor<6x4xf32>
  return %3 : tensor<6x4xf32>
}

func.func public @byte_histogram(%arg0: tensor<4096xi32>) -> (tensor<4xui8>) {
  %c = stablehlo.constant dense<0> : tensor<ui8>
  %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui8>) -> tensor<4xui8>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4096xi32>
  %2 = stablehlo.compare LT, %arg0, %1, SIGNED : (tensor<4096xi32>, tensor<4096xi32>) -> tensor<4096xi1>
  %c_1 = stablehlo.constant dense<4> : tensor<i32>
  %3 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<4096xi32>
  %4 = stablehlo.add %arg0, %3 : tensor<4096xi32>
  %5 = stablehlo.select %2, %4, %arg0 : tensor<4096xi1>, tensor<4096xi32>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<4096xi32>) -> tensor<4096x1xi32>
  %c_2 = stablehlo.constant dense<1> : tensor<ui8>
  %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<4096xui8>
  // EXPECT warning [indexing.overflow]: some count reaches 1024 or more and wraps around, as `ui8` ends at 255
  %8 = "stablehlo.scatter"(%0, %6, %7) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
  ^bb0(%arg1: tensor<ui8>, %arg2: tensor<ui8>):
    %9 = stablehlo.add %arg1, %arg2 : tensor<ui8>
    stablehlo.return %9 : tensor<ui8>
  }) : (tensor<4xui8>, tensor<4096x1xi32>, tensor<4096xui8>) -> tensor<4xui8>
  return %8 : tensor<4xui8>
}

func.func public @write_in_one_phase(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<f32>) -> (tensor<4xf32>) {
  %c = stablehlo.constant dense<10> : tensor<i32>
  %0 = call @write_in_one_phase.remainder(%arg1, %c) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.compare LT, %0, %c_0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_1 = stablehlo.constant dense<4> : tensor<i32>
  %2 = stablehlo.add %0, %c_1 : tensor<i32>
  %3 = stablehlo.select %1, %2, %0 : tensor<i1>, tensor<i32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i32>) -> tensor<1xi32>
  %5 = "stablehlo.scatter"(%arg0, %4, %arg2) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    stablehlo.return %arg4 : tensor<f32>
  }) : (tensor<4xf32>, tensor<1xi32>, tensor<f32>) -> tensor<4xf32>
  return %5 : tensor<4xf32>
}
func.func private @write_in_one_phase.remainder(%arg0: tensor<i32>, %arg1: tensor<i32>) -> tensor<i32> {
  %0 = stablehlo.convert %arg1 : tensor<i32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1 = stablehlo.compare EQ, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %2 = call @write_in_one_phase._where(%1, %c_0, %0) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %3 = stablehlo.remainder %arg0, %2 : tensor<i32>
  %c_1 = stablehlo.constant dense<0> : tensor<i32>
  %4 = stablehlo.compare NE, %3, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_2 = stablehlo.constant dense<0> : tensor<i32>
  %5 = stablehlo.compare LT, %3, %c_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %c_3 = stablehlo.constant dense<0> : tensor<i32>
  %6 = stablehlo.compare LT, %2, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %7 = stablehlo.compare NE, %5, %6, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %8 = stablehlo.and %7, %4 : tensor<i1>
  %9 = stablehlo.add %3, %2 : tensor<i32>
  %10 = stablehlo.select %8, %9, %3 : tensor<i1>, tensor<i32>
  return %10 : tensor<i32>
}
func.func private @write_in_one_phase._where(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
  %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<i32>
  return %0 : tensor<i32>
}
