sdy.mesh @mesh = <["x"=2]>

func.func @main(%a: tensor<8xf32>, %open: tensor<?xf32>) {
  // EXPECT error [sharding.factors]: an op with no operands can have no sharding rule
  %made = stablehlo.iota dim = 0 {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8}>} : tensor<8xf32>
  // EXPECT error [sharding.factors]: operand 0: a sharding rule needs a static shape, but this is `tensor<?xf32>`
  %dynamic = stablehlo.negate %open {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8}>} : tensor<?xf32>
  // EXPECT error [sharding.attribute-kind]: `sdy.propagation_edges` must hold `#sdy.propagation_edges<[...]>`
  %no_edges = stablehlo.negate %a {sdy.propagation_edges = "none"} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: `sdy.propagation_edges` has the negative step -1
  %negative = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step--1 = [{"x" = operand-0 -> [result-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: `sdy.propagation_edges` has step 0 twice
  %repeated = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}, {step-0 = [{"x" = operand-0 -> [result-0]}]}]>} : tensor<8xf32>
  return
}
