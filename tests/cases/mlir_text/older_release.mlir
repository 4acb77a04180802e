module @jit_f {
  func @main(%x: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xf32>) {
    %0 = "stablehlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %1 = "mhlo.compare"(%x, %x) {comparison_direction = "LT"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %2 = "mhlo.compare"(%x, %x) {comparison_direction = #mhlo<"comparison_direction GT">} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    // EXPECT error [shape.result]: mhlo.transpose declares `tensor<2x3xf32>` but produces `tensor<3x2xf32>`; see transpose (C3)
    %3 = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // EXPECT warning [syntax.newer-name]: `stablehlo.softplus` is no op that hlocheck knows
    %4 = stablehlo.softplus %3, beta = 2 : tensor<2x3xf32>
    %5 = stablehlo.softplus %4, beta = 2 : tensor<2x3xf32>
    return %0, %1, %2, %5 : tensor<3x2xf32>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xf32>
  }
}
