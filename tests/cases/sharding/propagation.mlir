sdy.mesh @mesh = <["x"=2]>

func.func @barriers(%a: tensor<8xf32>, %unranked: tensor<*xf32>) {
  %one_way = sdy.propagation_barrier %a allowed_direction=FORWARD : tensor<8xf32>
  sdy.sharding_group %a group_id=0 : tensor<8xf32>
  // EXPECT error [sharding.propagation]: a barrier that allows `BOTH` directions blocks nothing
  %both_ways = sdy.propagation_barrier %a allowed_direction=BOTH : tensor<8xf32>
  // EXPECT error [sharding.operand-type]: `sdy.sharding_group` takes a tensor of known rank, but its operand is `tensor<*xf32>`
  sdy.sharding_group %unranked group_id=1 : tensor<*xf32>
  return
}

func.func @edges(%a: tensor<8xf32>, %b: tensor<8xf32>, %sized_later: tensor<?xf32>) {
  %entered = sdy.func_data_flow_edge %a : tensor<8xf32>
  %kept:3 = stablehlo.optimization_barrier %b, %b, %b : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
  %fine = sdy.data_flow_edge %kept#0 sharding=<@mesh, [{"x"}]> : tensor<8xf32>
  // EXPECT error [sharding.propagation]: `sdy.data_flow_edge` must be the only user of `%kept#1`, which has 2 uses
  %shared = sdy.data_flow_edge %kept#1 : tensor<8xf32>
  %other_user = stablehlo.negate %kept#1 : tensor<8xf32>
  // EXPECT error [sharding.propagation]: `sdy.data_flow_edge` cannot follow `sdy.data_flow_edge`, which passes no data between regions
  %after_an_edge = sdy.data_flow_edge %fine : tensor<8xf32>
  // EXPECT error [sharding.propagation]: `sdy.func_data_flow_edge` takes a function's parameter or a call's result, but `%kept#2` is neither
  %no_call = sdy.func_data_flow_edge %kept#2 : tensor<8xf32>
  // EXPECT error [sharding.operand-type]: `sdy.func_data_flow_edge` takes a tensor of known shape, but its operand is `tensor<?xf32>`
  %dynamic = sdy.func_data_flow_edge %sized_later : tensor<?xf32>
  return
}

func.func @records(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %bare: tensor<8xf32>) {
  %fine = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: a propagation edge names operand 1, but `stablehlo.negate` has 1 operand
  %no_such_operand = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-1 -> [result-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: an edge of step 0 names operand 0 twice
  %to_itself = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [operand-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: a propagation edge runs along `"y"`, which mesh `@mesh` lacks
  %no_such_axis = stablehlo.negate %a {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"y" = operand-0 -> [result-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.propagation]: the values that the propagation edges join have no sharding
  %unsharded = stablehlo.negate %bare {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}]>} : tensor<8xf32>
  // EXPECT error [sharding.attribute-kind]: `sdy.result_propagation_edges` must be a list of `#sdy.propagation_edges<[...]>`
  %no_list = stablehlo.negate %a {sdy.result_propagation_edges = 3} : tensor<8xf32>
  return
}
