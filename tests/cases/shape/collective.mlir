func.func @main(%x: tensor<4xf32>, %m: tensor<4x6xf32>, %h: tensor<4xf16>, %n: tensor<4xi32>, %any: tensor<?xf32>) {
  %gathered = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  %dynamic = "stablehlo.all_gather"(%any) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<?xf32>) -> tensor<7xf32>
  // EXPECT error [shape.result]: stablehlo.all_gather declares `tensor<7xf32>`, but dimension 0 must be the operand's 4 multiplied by 2; see all_gather (C6)
  %no_multiple = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<7xf32>
  // EXPECT warning [shape.specification]: stablehlo.all_gather declares `tensor<12xf32>`, but dimension 0 must be the operand's 4 multiplied by 2; see all_gather (C6)
  %other_multiple = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<12xf32>
  // EXPECT error [shape.dimension-list]: `all_gather_dim = 1` names dimension 1, but `%x` (`tensor<4xf32>`) has rank 1; see all_gather (C1)
  %no_such_dim = "stablehlo.all_gather"(%x) {all_gather_dim = 1, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  %widened = "stablehlo.all_reduce"(%h) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf16>) -> tensor<4xf32>
  %narrow = "stablehlo.all_reduce"(%h) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  // EXPECT error [shape.result]: stablehlo.all_reduce declares `tensor<4xf16>` but produces `tensor<4xf32>`; see all_reduce (C7)
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf16>) -> tensor<4xf16>
  // EXPECT error [shape.signature]: argument 0 of the reducer is `tensor<f32>`, but `%n` gives it `tensor<i32>`; see all_reduce (C5)
  %integers = "stablehlo.all_reduce"(%n) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xi32>) -> tensor<4xf32>
  %part = "stablehlo.reduce_scatter"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<2xf32>
  %uneven = "stablehlo.reduce_scatter"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  // EXPECT error [shape.result]: stablehlo.reduce_scatter declares `tensor<3xf32>`, but dimension 0 must be the operand's 4 divided by 2; see reduce_scatter (C8)
  }) {scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<3xf32>
  %swapped = "stablehlo.all_to_all"(%m) {split_dimension = 0, concat_dimension = 1, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4x6xf32>) -> tensor<2x12xf32>
  // EXPECT error [shape.result]: stablehlo.all_to_all declares `tensor<4x6xf32>` but produces `tensor<2x12xf32>`; see all_to_all (C9)
  %unswapped = "stablehlo.all_to_all"(%m) {split_dimension = 0, concat_dimension = 1, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // EXPECT error [shape.attribute]: `split_count = 4` makes a part for each device, but a group has 2 devices; see all_to_all (C8)
  %miscounted = "stablehlo.all_to_all"(%m) {split_dimension = 0, concat_dimension = 1, split_count = 4, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4x6xf32>) -> tensor<1x24xf32>
  // EXPECT error [shape.result]: stablehlo.collective_broadcast declares `tensor<5xf32>` but produces `tensor<4xf32>`; see collective_broadcast (C3)
  %resized = "stablehlo.collective_broadcast"(%x) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<5xf32>
  return
}
