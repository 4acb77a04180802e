// StableHLO's verifier accepts all of these.
module attributes {mhlo.num_partitions = 4 : i32} {
  func.func @main(
      %a: tensor<8x6xf32> {mhlo.sharding = "{devices=[4,1]<=[4]}"},
      %serialized: tensor<8xf32> {mhlo.sharding = "\08\01\1A\01\01\22\01\00"},
      // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: `{devices=[4]<=[4]}` tiles 1 dimension, but `tensor<8x6xf32>` has 2
      %low_rank: tensor<8x6xf32> {mhlo.sharding = "{devices=[4]<=[4]}"})
      -> (tensor<8x6xf32> {mhlo.sharding = "{replicated}"}) {
    %with_metadata = stablehlo.negate %a {mhlo.sharding = "{replicated metadata={op_name=\22f\22}}"} : tensor<8x6xf32>
    %each:2 = stablehlo.custom_call @two(%a) {mhlo.sharding = "{{devices=[2,2]<=[4]}, {replicated}}"} : (tensor<8x6xf32>) -> (tensor<8x6xf32>, tensor<i32>)
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: the sharding has 1 element, but the op has 2 arrays
    %too_few:2 = stablehlo.custom_call @two(%a) {mhlo.sharding = "{{replicated}}"} : (tensor<8x6xf32>) -> (tensor<8x6xf32>, tensor<i32>)
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: it cannot be read: expected `}` or a part of a sharding, such as `replicated` or `devices=[2,1]0,1`, but found the end of the string
    %cut_short = stablehlo.negate %a {mhlo.sharding = "{devices=[2,2]<=[4]"} : tensor<8x6xf32>
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: it cannot be read: expected `}` or a part of a sharding, such as `replicated` or `devices=[2,1]0,1`, but found `replicate`
    %misspelled = stablehlo.negate %a {mhlo.sharding = "{replicate}"} : tensor<8x6xf32>
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: it cannot be read: expected nothing after the sharding, but found `{`
    %runs_on = stablehlo.negate %a {mhlo.sharding = "{manual} {manual}"} : tensor<8x6xf32>
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: it cannot be read: it is not a string
    %no_string = stablehlo.negate %a {mhlo.sharding = 2 : i32} : tensor<8x6xf32>
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: `{devices=[2,2]0,1,1,2}` names device 1 twice
    %repeated = stablehlo.negate %a {mhlo.sharding = "{devices=[2,2]0,1,1,2}"} : tensor<8x6xf32>
    // EXPECT warning [sharding.malformed-string]: `mhlo.sharding`: `{devices=[2,1]<=[2]}` has a grid of 2 devices, but the module has 4
    %half_of_them = stablehlo.negate %a {mhlo.sharding = "{devices=[2,1]<=[2]}"} : tensor<8x6xf32>
    // EXPECT warning [sharding.unfilled-grid]: `mhlo.sharding`: `{devices=[2,2]<=[8]}` gives 8 devices to a grid of 4
    %long_iota = stablehlo.negate %a {mhlo.sharding = "{devices=[2,2]<=[8]}"} : tensor<8x6xf32>
    %mine = stablehlo.custom_call @SPMDFullToShardShape(%a) {mhlo.sharding = "{manual}"} : (tensor<8x6xf32>) -> tensor<2x6xf32>
    // EXPECT warning [sharding.manual-shape]: `tensor<8x6xf32>` sharded `{devices=[4,1]<=[4]}` gives each device `tensor<2x6xf32>`, but `SPMDFullToShardShape` declares `tensor<4x6xf32>`
    %too_much = stablehlo.custom_call @SPMDFullToShardShape(%a) {mhlo.sharding = "{manual}"} : (tensor<8x6xf32>) -> tensor<4x6xf32>
    return %a : tensor<8x6xf32>
  }
}
