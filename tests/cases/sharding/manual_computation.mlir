sdy.mesh @mesh = <["x"=2, "y"=4]>
sdy.mesh @other = <["x"=8]>

func.func @main(%a: tensor<8x12xf32>, %odd: tensor<7x12xf32>) {
  %both = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {"y"}]>] out_shardings=[<@mesh, [{"x"}, {"y"}]>] manual_axes={"x", "y"} (%mine: tensor<4x3xf32>) {
    sdy.return %mine : tensor<4x3xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  %one_is_free = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {"y"}]>] out_shardings=[<@mesh, [{"x"}, {"y"}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    %gathered = sdy.all_gather [{}, {"y"}] %mine out_sharding=<@mesh, [{}, {}]> : tensor<4x12xf32>
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  %nested = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    %inner = sdy.manual_computation(%mine) in_shardings=[<@mesh, [{}, {"y"}]>] out_shardings=[<@mesh, [{}, {"y"}]>] manual_axes={"y"} (%piece: tensor<4x3xf32>) {
      sdy.return %piece : tensor<4x3xf32>
    } : (tensor<4x12xf32>) -> tensor<4x12xf32>
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: operand 0: `tensor<8x12xf32>` divided by the manual axes is `tensor<4x12xf32>`, but the body takes `tensor<8x12xf32>`
  %left_global = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{}, {}]>] manual_axes={"x"} (%mine: tensor<8x12xf32>) {
    sdy.return %mine : tensor<8x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: result 0: `tensor<4x12xf32>` divided by the manual axes is `tensor<2x12xf32>`, but the body returns `tensor<4x12xf32>`
  %result_left_local = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<4x12xf32>
  // EXPECT error [sharding.manual-computation]: operand 0: the manual axes `{"x"}` split dimension 0 of `tensor<7x12xf32>` in 2, which is uneven
  %uneven = sdy.manual_computation(%odd) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<7x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: operand 0: manual axis `"x"` comes after free axis `"y"` in dimension 0
  %free_first = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"y", "x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: mesh `@mesh` has no axis `"z"` to make manual
  %unknown_axis = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x", "z"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT warning [sharding.manual-twice]: `manual_axes` lists `"x"` twice
  %listed_twice = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x", "x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: the in and out shardings are on meshes with different axes
  %two_meshes = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@other, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.arity]: `sdy.manual_computation` has 1 operand, but 2 shardings for it
  %two_shardings = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>, <@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  // EXPECT error [sharding.manual-computation]: `sdy.manual_computation` has 1 result, but its body returns 2
  %two_returned = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    sdy.return %mine, %mine : tensor<4x12xf32>, tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  %named_inside = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    // EXPECT error [sharding.manual-computation]: axis `"x"` is manual here, so no sharding can name it
    %again = sdy.reshard %mine <@mesh, [{"x"}, {}]> : tensor<4x12xf32>
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  %taken_inside = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%mine: tensor<4x12xf32>) {
    // EXPECT error [sharding.manual-computation]: axis `"x"` is already manual
    %inner = sdy.manual_computation(%mine) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%piece: tensor<2x12xf32>) {
      sdy.return %piece : tensor<2x12xf32>
    } : (tensor<4x12xf32>) -> tensor<4x12xf32>
    sdy.return %mine : tensor<4x12xf32>
  } : (tensor<8x12xf32>) -> tensor<8x12xf32>
  return
}
