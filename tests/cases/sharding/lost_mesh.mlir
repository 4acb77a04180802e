module attributes {mhlo.num_partitions = 2 : i32, mhlo.frontend_attributes = {xla.sdy.meshes = "{in_string = #sdy.mesh<[\22x\22=2]>}"}} {
  sdy.mesh @as_op = <["x"=2]>
  // EXPECT warning [sharding.lost-mesh]: `xla.sdy.sharding` names mesh `@of_result`, which is not defined
  func.func @main(
    %a: tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@in_string, [{\22x\22}]>"}},
    %b: tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@as_op, [{\22x\22}]>"}},
    // EXPECT warning [sharding.lost-mesh]: `xla.sdy.sharding` names mesh `@of_parameter`, which is not defined
    %c: tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@of_parameter, [{}]>"}}
  ) -> (tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@of_result, [{}]>"}}) {
    // EXPECT warning [sharding.lost-mesh]: `xla.sdy.sharding` names mesh `@of_op`, which is not defined
    %0 = stablehlo.custom_call @Sharding(%a) {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding_per_value<[<@of_op, [{}]>]>"}} : (tensor<8xf32>) -> tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
