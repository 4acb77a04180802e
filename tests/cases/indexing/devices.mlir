// Indices that follow from `axis_index`.
module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["d"=4]>
  func.func public @main(%x: tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>, tensor<32xf32>) {
    %out:3 = sdy.manual_computation(%x, %x) in_shardings=[<@mesh, [{"d"}]>, <@mesh, [{}]>] out_shardings=[<@mesh, [{"d"}]>, <@mesh, [{"d"}]>, <@mesh, [{"d"}]>] manual_axes={"d"} (%part: tensor<8xf32>, %whole: tensor<32xf32>) {
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %eight = stablehlo.constant dense<8> : tensor<i32>
      %size = stablehlo.constant dense<32> : tensor<i32>
      %id = stablehlo.partition_id : tensor<ui32>
      %device = stablehlo.convert %id : (tensor<ui32>) -> tensor<i32>
      %start = stablehlo.multiply %device, %eight : tensor<i32>
      %is_negative = stablehlo.compare LT, %start, %zero, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>

      %from_part_end = stablehlo.add %start, %eight : tensor<i32>
      %in_part = stablehlo.select %is_negative, %from_part_end, %start : tensor<i1>, tensor<i32>
      // EXPECT warning [indexing.out-of-bounds]: a window of 8 at 24 does not fit in dimension 0 of `tensor<8xf32>`, so it reads 0 to 7 instead
      %global_offset = stablehlo.dynamic_slice %part, %in_part, sizes = [8] : (tensor<8xf32>, tensor<i32>) -> tensor<8xf32>

      %from_whole_end = stablehlo.add %start, %size : tensor<i32>
      %in_whole = stablehlo.select %is_negative, %from_whole_end, %start : tensor<i1>, tensor<i32>
      %own_chunk = stablehlo.dynamic_slice %whole, %in_whole, sizes = [8] : (tensor<32xf32>, tensor<i32>) -> tensor<8xf32>

      // A partitioner counts on clamping, and does not count from the end.
      %clamped = stablehlo.dynamic_slice %part, %start, sizes = [8] : (tensor<8xf32>, tensor<i32>) -> tensor<8xf32>
      sdy.return %global_offset, %own_chunk, %clamped : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
    } : (tensor<32xf32>, tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>, tensor<32xf32>)
    return %out#0, %out#1, %out#2 : tensor<32xf32>, tensor<32xf32>, tensor<32xf32>
  }
}
