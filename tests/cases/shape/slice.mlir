func.func @slice(%x: tensor<4x6xf32>, %patch: tensor<2x2xf32>, %tall: tensor<5x2xf32>,
    %n: tensor<4x6xi32>, %zero: tensor<f32>, %i: tensor<i32>, %j: tensor<i64>,
    %both: tensor<2xi32>) {
  %part = stablehlo.slice %x [1:3, 0:6:4] : (tensor<4x6xf32>) -> tensor<2x2xf32>
  // EXPECT error [shape.result]: stablehlo.slice declares `tensor<2x1xf32>` but produces `tensor<2x2xf32>`; see slice (C5)
  %rounded_down = stablehlo.slice %x [1:3, 0:6:4] : (tensor<4x6xf32>) -> tensor<2x1xf32>
  // EXPECT error [shape.attribute]: the slice `[1:5]` of dimension 0 of `%x` (`tensor<4x6xf32>`) ends past the last element; see slice (C3)
  %outside = stablehlo.slice %x [1:5, 0:6] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.attribute]: the slice `[0:6:0]` of dimension 1 of `%x` (`tensor<4x6xf32>`) needs a stride of at least 1; see slice (C4)
  %stuck = stablehlo.slice %x [1:3, 0:6:0] : (tensor<4x6xf32>) -> tensor<2x6xf32>
  // EXPECT error [shape.dimension-list]: `start_indices = [1]` covers 1 dimension, but `%x` (`tensor<4x6xf32>`) has rank 2; see slice (C2)
  %rows_only = stablehlo.slice %x [1:3] : (tensor<4x6xf32>) -> tensor<2x6xf32>
  %moving = stablehlo.dynamic_slice %x, %i, %i, sizes = [2, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  // EXPECT error [shape.operand-count]: stablehlo.dynamic_slice has start indices for 1 dimension, but `%x` (`tensor<4x6xf32>`) has rank 2; see dynamic_slice (C2)
  %one_index = stablehlo.dynamic_slice %x, %both, sizes = [2, 2] : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  // EXPECT error [shape.element-type]: stablehlo.dynamic_slice needs one element type, but `%i` is `tensor<i32>` and `%j` is `tensor<i64>`; see dynamic_slice (C3)
  %mixed_indices = stablehlo.dynamic_slice %x, %i, %j, sizes = [2, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i64>) -> tensor<2x2xf32>
  // EXPECT error [shape.attribute]: `slice_sizes = [5, 2]` takes 5 elements from dimension 0, but `%x` is `tensor<4x6xf32>`; see dynamic_slice (C4)
  %too_large = stablehlo.dynamic_slice %x, %i, %i, sizes = [5, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<5x2xf32>
  %patched = stablehlo.dynamic_update_slice %x, %patch, %i, %i : (tensor<4x6xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
  // EXPECT error [shape.operand]: the update does not fit in dimension 0: `%tall` is `tensor<5x2xf32>` and `%x` is `tensor<4x6xf32>`; see dynamic_update_slice (C6)
  %overflowing = stablehlo.dynamic_update_slice %x, %tall, %i, %i : (tensor<4x6xf32>, tensor<5x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
  // EXPECT error [shape.element-type]: stablehlo.dynamic_update_slice needs one element type, but `%n` is `tensor<4x6xi32>` and `%patch` is `tensor<2x2xf32>`; see dynamic_update_slice (C2)
  %patched_unlike = stablehlo.dynamic_update_slice %n, %patch, %i, %i : (tensor<4x6xi32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xi32>
  %padded = stablehlo.pad %x, %zero, low = [1, -1], high = [0, 0], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<8x5xf32>
  // EXPECT error [shape.result]: stablehlo.pad declares `tensor<5x5xf32>` but produces `tensor<8x5xf32>`; see pad (C4)
  %padded_short = stablehlo.pad %x, %zero, low = [1, -1], high = [0, 0], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<5x5xf32>
  // EXPECT error [shape.attribute]: the padding (low 0, high 0, interior -1) of dimension 0 of `%x` (`tensor<4x6xf32>`) is negative between the elements; see pad (C3)
  %squeezed = stablehlo.pad %x, %zero, low = [0, 0], high = [0, 0], interior = [-1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<1x6xf32>
  // EXPECT error [shape.dimension-list]: `edge_padding_low = [0, 0]` and `edge_padding_high = [0]` pair up, so they must be equally long; see pad (C2)
  %uneven = stablehlo.pad %x, %zero, low = [0, 0], high = [0], interior = [0, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  // EXPECT error [shape.element-type]: stablehlo.pad needs one element type, but `%x` is `tensor<4x6xf32>` and `%i` is `tensor<i32>`; see pad (C1)
  %filled_unlike = stablehlo.pad %x, %i, low = [0, 0], high = [0, 0], interior = [0, 0] : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x6xf32>
  %joined = stablehlo.concatenate %patch, %tall, dim = 0 : (tensor<2x2xf32>, tensor<5x2xf32>) -> tensor<7x2xf32>
  // EXPECT error [shape.operand]: stablehlo.concatenate needs dimension 0 of `%patch` (`tensor<2x2xf32>`) and dimension 0 of `%tall` (`tensor<5x2xf32>`) to be equal, but they are 2 and 5; see concatenate (C2)
  %ragged = stablehlo.concatenate %patch, %tall, dim = 1 : (tensor<2x2xf32>, tensor<5x2xf32>) -> tensor<2x4xf32>
  // EXPECT error [shape.dimension-list]: `dimension = 2` names dimension 2, but `%x` (`tensor<4x6xf32>`) has rank 2; see concatenate (C4)
  %joined_outside = stablehlo.concatenate %x, %x, dim = 2 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.element-type]: stablehlo.concatenate needs one element type, but `%x` is `tensor<4x6xf32>` and `%n` is `tensor<4x6xi32>`; see concatenate (C1)
  %joined_unlike = stablehlo.concatenate %x, %n, dim = 0 : (tensor<4x6xf32>, tensor<4x6xi32>) -> tensor<8x6xf32>
  return
}
