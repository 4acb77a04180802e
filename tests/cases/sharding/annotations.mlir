sdy.mesh @mesh = <["x"=2]>
sdy.mesh @first = <[], device_ids=[0]>

func.func @main(
    %a: tensor<7x?xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>},
    %foreign: !acme.grid<8x8> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>},
    %order: !stablehlo.token {sdy.sharding = #sdy.sharding<@mesh, []>},
    // EXPECT error [sharding.rank]: parameter 3: the sharding has 1 dimension, but `tensor<8x8xf32>` has 2
    %low_rank: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    // EXPECT error [sharding.rank]: parameter 4: `tensor<*xf32>` has no rank, so it can have no sharding
    %unranked: tensor<*xf32> {sdy.sharding = #sdy.sharding<@mesh, []>},
    // EXPECT error [sharding.rank]: parameter 5: the sharding of `!stablehlo.token` can have no dimensions and no axes
    %split_token: !stablehlo.token {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    // EXPECT error [sharding.attribute-kind]: parameter 6: `sdy.sharding` must be one `#sdy.sharding<...>` here
    %listed: tensor<8xf32> {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>}) {
  return
}

// EXPECT error [sharding.axes]: result 0: mesh `@mesh` has no axis `"y"`
func.func @results(%a: tensor<8xf32>) -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) {
  %fine = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tensor<8xf32>
  %placed = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<@first, []>]>} : tensor<8xf32>
  stablehlo.custom_call @log(%a) {has_side_effect = true, sdy.sharding = #sdy.sharding_per_value<[<@first, []>]>} : (tensor<8xf32>) -> ()
  // EXPECT error [sharding.rank]: the sharding on mesh `@first`, which is one device, can have no dimensions and no axes
  %split_on_one = stablehlo.negate %a {sdy.sharding = #sdy.sharding_per_value<[<@first, [{}]>]>} : tensor<8xf32>
  // EXPECT error [sharding.attribute-kind]: on an op, `sdy.sharding` must be an `#sdy.sharding_per_value<[...]>`
  %unlisted = stablehlo.negate %a {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>} : tensor<8xf32>
  // EXPECT error [sharding.arity]: `stablehlo.custom_call` has 2 results, but 1 sharding for them
  %two:2 = stablehlo.custom_call @two(%a) {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : (tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>)
  // EXPECT error [sharding.arity]: Shardy can shard a tuple only if it has one member, but this is `tuple<tensor<8xf32>, tensor<8xf32>>`
  %pair = stablehlo.tuple %a, %a {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tuple<tensor<8xf32>, tensor<8xf32>>
  // EXPECT error [sharding.operand-type]: `sdy.reshard` declares `tensor<4xf32>`, but its operand is `tensor<8xf32>`
  %local = "sdy.reshard"(%a) {sharding = #sdy.sharding<@mesh, [{"x"}]>} : (tensor<8xf32>) -> tensor<4xf32>
  return %a : tensor<8xf32>
}
