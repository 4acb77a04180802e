func.func @main(%a: tensor<8x8xf32>) {
  %product = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=8, k=8} reduction={k}>} : tensor<8x8xf32>
  %compound = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [ij, k])->([ij, k]) {i=2, j=4, k=8} need_replication={i, k} blocked_propagation={i}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: the sharding rule maps 1 operand, but `stablehlo.add` has 2
  %one_operand = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: operand 1: the sharding rule maps 1 dimension, but `tensor<8x8xf32>` has 2
  %low_rank = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i])->([i, j]) {i=8, j=8}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: operand 1: the sharding rule gives no size for factor `k`
  %no_size = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i, k])->([i, j]) {i=8, j=8}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: result 0: factor `i` is used twice
  %used_twice = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i, j])->([i, i]) {i=8, j=8}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: operand 0: factor `i` has size 1, so it cannot share dimension 0
  %idle_part = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [j, k])->([j, k]) {i=1, j=8, k=8}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: the sharding rule defines factor `k`, but no dimension has it
  %unused = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i, j])->([i, j]) {i=8, j=8, k=2}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: `permutation` must list its factors in order and once, but `i` follows `j`
  %out_of_order = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i, j])->([i, j]) {i=8, j=8} permutation={j, i}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: factor `k` is in more than one of `reduction`, `need_replication` and `permutation`
  %two_kinds = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=8, k=8} reduction={k} permutation={k}>} : tensor<8x8xf32>
  // EXPECT error [sharding.factors]: factor `j` is reduced, but a result has it
  %not_reduced = stablehlo.add %a, %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i, j])->([i, j]) {i=8, j=8} reduction={j}>} : tensor<8x8xf32>
  // EXPECT error [sharding.attribute-kind]: `sdy.sharding_rule` must be an `#sdy.op_sharding_rule<...>`
  %no_rule = stablehlo.add %a, %a {sdy.sharding_rule = "ij"} : tensor<8x8xf32>
  return
}
