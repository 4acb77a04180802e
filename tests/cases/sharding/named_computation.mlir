sdy.mesh @mesh = <["x"=2]>

func.func @main(%a: tensor<8xf32>) {
  %fine = sdy.named_computation<"f">(%a) in_shardings=[<@mesh, [{"x"}]>] (%b: tensor<8xf32>) {
    %whole = sdy.all_gather [{"x"}] %b out_sharding=<@mesh, [{}]> : tensor<8xf32>
    sdy.return %whole : tensor<8xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  // EXPECT error [sharding.named-computation]: operand 0 is `tensor<8xf32>`, but the body takes `tensor<4xf32>`
  %takes_less = sdy.named_computation<"f">(%a) (%b: tensor<4xf32>) {
    sdy.return %b : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<4xf32>
  // EXPECT error [sharding.named-computation]: `sdy.named_computation` has 1 result, but its body returns 2
  %returns_more = sdy.named_computation<"f">(%a) (%b: tensor<8xf32>) {
    sdy.return %b, %b : tensor<8xf32>, tensor<8xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  // EXPECT error [sharding.rank]: result 0: the sharding has 2 dimensions, but `tensor<8xf32>` has 1
  %high_rank = sdy.named_computation<"f">(%a) out_shardings=[<@mesh, [{"x"}, {}]>] (%b: tensor<8xf32>) {
    sdy.return %b : tensor<8xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return
}
