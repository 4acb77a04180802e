func.func @control_flow(%x: tensor<4xf32>, %y: tensor<5xf32>, %open: tensor<?xf32>,
    %flag: tensor<i1>, %i: tensor<i32>, %pair: tuple<tensor<4xf32>, tensor<i1>>) {
  %looped = "stablehlo.while"(%x) ({
  ^bb0(%seen: tensor<4xf32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%carried: tensor<4xf32>):
    stablehlo.return %carried : tensor<4xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: the condition returns `tensor<i32>`, but stablehlo.while needs `tensor<i1>`; see while (C1)
  %counting = "stablehlo.while"(%x) ({
  ^bb0(%seen: tensor<4xf32>):
    stablehlo.return %i : tensor<i32>
  }, {
  ^bb0(%carried: tensor<4xf32>):
    stablehlo.return %carried : tensor<4xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: the body returns `tensor<5xf32>`, but stablehlo.while needs `tensor<4xf32>`; see while (C2)
  %growing = "stablehlo.while"(%x) ({
  ^bb0(%seen: tensor<4xf32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%carried: tensor<4xf32>):
    stablehlo.return %y : tensor<5xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: the body returns 2 values, but stablehlo.while needs 1; see while (C2)
  %doubling = "stablehlo.while"(%x) ({
  ^bb0(%seen: tensor<4xf32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%carried: tensor<4xf32>):
    stablehlo.return %carried, %carried : tensor<4xf32>, tensor<4xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  %grown = "stablehlo.while"(%x) ({
  ^bb0(%seen: tensor<4xf32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%carried: tensor<4xf32>):
    stablehlo.return %carried : tensor<4xf32>
  // EXPECT error [shape.result]: stablehlo.while declares `tensor<5xf32>` but produces `tensor<4xf32>`; see while (C3)
  }) : (tensor<4xf32>) -> tensor<5xf32>
  %either = "stablehlo.if"(%flag) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  // EXPECT error [shape.operand]: stablehlo.if chooses its branch by a `tensor<i1>`, but `%i` is `tensor<i32>`; see if (I1)
  %by_number = "stablehlo.if"(%i) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: branch 1 returns `tensor<5xf32>`, but stablehlo.if needs `tensor<4xf32>`; see if (C2)
  %unlike = "stablehlo.if"(%flag) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %y : tensor<5xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  %one_of = "stablehlo.case"(%i) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %open : tensor<?xf32>
  }) : (tensor<i32>) -> tensor<?xf32>
  %none_of = "stablehlo.case"(%i) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  // EXPECT error [shape.result]: stablehlo.case declares `tensor<5xf32>` but produces `tensor<4xf32>`; see case (C4)
  }) : (tensor<i32>) -> tensor<5xf32>
  %packed = stablehlo.tuple %x, %flag : tuple<tensor<4xf32>, tensor<i1>>
  // EXPECT error [shape.result]: stablehlo.tuple declares `tensor<?xf32>` but produces `tensor<4xf32>` at index {0}; see tuple (C1)
  %loosely_packed = "stablehlo.tuple"(%x, %flag) : (tensor<4xf32>, tensor<i1>) -> tuple<tensor<?xf32>, tensor<i1>>
  %first = stablehlo.get_tuple_element %pair[0] : (tuple<tensor<4xf32>, tensor<i1>>) -> tensor<4xf32>
  // EXPECT error [shape.result]: stablehlo.get_tuple_element declares `tensor<4xf32>` but produces `tensor<i1>`; see get_tuple_element (C2)
  %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<4xf32>, tensor<i1>>) -> tensor<4xf32>
  // EXPECT error [shape.attribute]: `index = 2` is outside `%pair`, which has 2 elements; see get_tuple_element (C1)
  %third = stablehlo.get_tuple_element %pair[2] : (tuple<tensor<4xf32>, tensor<i1>>) -> tensor<4xf32>
  // EXPECT error [shape.operand]: stablehlo.negate needs a ranked tensor, but `%pair` is `tuple<tensor<4xf32>, tensor<i1>>`; see negate (I1)
  %unpacked = stablehlo.negate %pair : (tuple<tensor<4xf32>, tensor<i1>>) -> tensor<4xf32>
  %held:2 = stablehlo.optimization_barrier %x, %y : tensor<4xf32>, tensor<5xf32>
  // EXPECT error [shape.result]: stablehlo.optimization_barrier declares `tensor<?xf32>` but produces `tensor<4xf32>`; see optimization_barrier (C1)
  %loosely_held = "stablehlo.optimization_barrier"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  return
}
