// RUN: --profile on-device
sdy.mesh @mesh = <["x"=4]>
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  // EXPECT error [policy.op]: op `sdy.sharding_constraint` is not allowed
  %0 = sdy.sharding_constraint %x <@mesh, [{"x"}]> : tensor<8xf32>
  return %0 : tensor<8xf32>
}
