func.func @broadcast(%x: tensor<4xf32>, %n: tensor<3xi8>, %one: tensor<1xi32>, %two: tensor<2xi32>) {
  %several:2 = "stablehlo.collective_broadcast"(%x, %n) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<3xi8>) -> (tensor<4xf32>, tensor<3xi8>)
  %rooted:2 = "stablehlo.collective_broadcast"(%x, %n, %two) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<3xi8>, tensor<2xi32>) -> (tensor<4xf32>, tensor<3xi8>)
  // EXPECT error [shape.result]: stablehlo.collective_broadcast declares 1 result but produces 2; see collective_broadcast (C5)
  %dropped = "stablehlo.collective_broadcast"(%x, %n) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<3xi8>) -> (tensor<4xf32>)
  // EXPECT error [shape.result]: stablehlo.collective_broadcast declares `tensor<4xf32>` for result 1 but produces `tensor<3xi8>`; see collective_broadcast (C3)
  %changed:2 = "stablehlo.collective_broadcast"(%x, %n) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<3xi8>) -> (tensor<4xf32>, tensor<4xf32>)
  // EXPECT error [shape.operand-count]: stablehlo.collective_broadcast has 1 operand, but with `has_dynamic_root` needs one or more arrays and then their roots; see collective_broadcast (C4)
  %no_roots = "stablehlo.collective_broadcast"(%x) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  // EXPECT error [shape.operand]: stablehlo.collective_broadcast needs `tensor<2xi32>` as its last operand, a root for each of the others, but `%one` is `tensor<1xi32>`; see collective_broadcast (C4)
  %few_roots:2 = "stablehlo.collective_broadcast"(%x, %n, %one) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<3xi8>, tensor<1xi32>) -> (tensor<4xf32>, tensor<3xi8>)
  return
}

func.func @reduce(%x: tensor<4xf32>, %n: tensor<3xi8>, %one: tensor<1xi32>, %two: tensor<2xi32>) {
  %plain:2 = "stablehlo.collective_reduce"(%x, %x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  %rooted = "stablehlo.collective_reduce"(%x, %one) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4xf32>, tensor<1xi32>) -> (tensor<4xf32>)
  %widened = "stablehlo.collective_reduce"(%n) <{replica_groups = dense<[[0, 1], [2, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %both = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %both : tensor<i32>
  }) : (tensor<3xi8>) -> (tensor<3xi32>)
  // EXPECT error [shape.signature]: argument 0 of the reducer is `tensor<i32>`, but `%x` gives it `tensor<f32>`; see collective_reduce (C4)
  %wrong_reducer = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %both = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %both : tensor<i32>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  %resized = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %both : tensor<f32>
  // EXPECT error [shape.result]: stablehlo.collective_reduce declares `tensor<2xf32>` but produces `tensor<4xf32>`; see collective_reduce (C3)
  }) : (tensor<4xf32>) -> (tensor<2xf32>)
  // EXPECT error [shape.operand]: stablehlo.collective_reduce needs `tensor<1xi32>` as its last operand, a root for each of the others, but `%x` is `tensor<4xf32>`; see collective_reduce (C3)
  %float_roots = "stablehlo.collective_reduce"(%x, %x) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  // EXPECT error [shape.replica-groups]: `replica_groups` has id 0 more than once; see collective_reduce (C1)
  %repeated = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %both = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %both : tensor<f32>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
