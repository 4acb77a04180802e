// What JAX writes for a mesh of one device, for which Shardy does not run.
module attributes {mhlo.num_partitions = 1 : i32} {
  func.func @main(
    %a: tensor<8xf32> {mhlo.sharding = "{devices=[1]<=[1]}", mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@mesh, [{\22x\22}]>"}},
    %b: tensor<8x6xf32> {mhlo.sharding = "{devices=[1,1,1]<=[1] last_tile_dim_replicate}"}
  ) -> tensor<8x6xf32> {
    %0 = stablehlo.negate %b {mhlo.sharding = "{devices=[1,1]<=[1,1]T(1,0)}"} : tensor<8x6xf32>
    return %0 : tensor<8x6xf32>
  }
}
