// An artifact keeps `sdy` as it is, with casts around its ops.
module @sharded {
  sdy.mesh @grid = <["x"=2, "y"=4]>
  func.func public @main(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {"y":(2)2, ?}p1]>})
      -> tensor<8x8xf32> {
    %placed = sdy.sharding_constraint %a <@grid, [{}, {"x"}], replicated={"y"}> : tensor<8x8xf32>
    %each = sdy.manual_computation(%placed) in_shardings=[<@grid, [{"x"}, {}]>]
        out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%local: tensor<4x8xf32>) {
      %minus = stablehlo.negate %local : tensor<4x8xf32>
      sdy.return %minus : tensor<4x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %size = stablehlo.abs %each {
      sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"y"}, {}]>]>,
      sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8}>
    } : tensor<8x8xf32>
    "demo.trace"(%size) <{level = 2 : i32}> : (tensor<8x8xf32>) -> ()
    return %size : tensor<8x8xf32>
  }
}
