module attributes {mhlo.num_replicas = 4 : i32, mhlo.num_partitions = 1 : i32} {
sdy.mesh @grid = <["a"=2, "b"=2]>
func.func @main(%x: tensor<4xf32>) {
  %listed = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  // EXPECT error [shape.replica-groups]: `replica_groups` has id 1 more than once; see all_gather (C2)
  %repeated = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1], [1, 3]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  // EXPECT error [shape.replica-groups]: `replica_groups` has negative id -1; see all_gather (C4)
  %padded = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1], [2, -1]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  // EXPECT warning [shape.specification]: `replica_groups` has 2 ids, but the module has 4 replicas; see all_gather (C3)
  %too_few = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<4xf32>) -> tensor<8xf32>
  %meshed = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grid, axes = [#stablehlo.axis_ref<name = "a">]>} : (tensor<4xf32>) -> tensor<8xf32>
  // EXPECT error [shape.replica-groups]: `replica_groups` names the mesh `@grit`, which is not defined
  %no_mesh = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grit, axes = [#stablehlo.axis_ref<name = "a">]>} : (tensor<4xf32>) -> tensor<8xf32>
  // EXPECT warning [shape.specification]: `replica_groups` names the mesh `@main`, which is a function
  %function = "stablehlo.all_gather"(%x) {all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @main, axes = [#stablehlo.axis_ref<name = "a">]>} : (tensor<4xf32>) -> tensor<8xf32>
  %unequal = "stablehlo.all_reduce"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {replica_groups = dense<[[0, 1, 2], [3, -1, -1]]> : tensor<2x3xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  %no_channel = "stablehlo.all_reduce"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  // EXPECT error [shape.channel-id]: stablehlo.all_reduce has `use_global_device_ids` but no channel; see all_reduce (C4)
  }) {replica_groups = dense<[[0, 1, 2, 3]]> : tensor<1x4xi64>, use_global_device_ids} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.replica-groups]: `replica_groups` has id 1 more than once; see collective_broadcast (C1)
  %overlapping = "stablehlo.collective_broadcast"(%x) {replica_groups = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  %ring = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.source-target-pairs]: device 1 is the target of 2 pairs, but the limit is 1; see collective_permute (C3)
  %collision = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [syntax.attribute-value]: `source_target_pairs` must be a `tensor<Nx2xi64>` that lists each source and its target
  %triple = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1, 2]]> : tensor<1x3xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
}
