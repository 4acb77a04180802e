sdy.mesh @most = <["x"=4096, "y"=4096]>
// EXPECT error [limit.devices]: a mesh has more devices than the limit of 16777216
sdy.mesh @huge = <["x"=4096, "y"=4097]>
// EXPECT error [limit.devices]: a mesh has more devices than the limit of 16777216
sdy.mesh @overflowing = <["x"=4294967296, "y"=4294967296]>

// EXPECT error [limit.devices]: a mesh has more devices than the limit of 16777216
func.func private @in_place(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<mesh<["x"=20000000]>, [{}]>}) {
  return
}

func.func @main(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@huge, [{}]>}) {
  %named = sdy.sharding_constraint %x <@huge, [{}]> : tensor<8xf32>
  // EXPECT error [limit.devices]: a mesh has more devices than the limit of 16777216
  %in_place = sdy.sharding_constraint %x <mesh<["x"=20000000]>, [{}]> : tensor<8xf32>
  return
}
