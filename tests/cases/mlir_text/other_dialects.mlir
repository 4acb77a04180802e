func.func @opaque(%x: tensor<4xf32>, %p: i1) -> tensor<4xf32> {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<4xf32>
  %1 = tfl.mul(%0, %x) <{fused_activation_function = "RELU"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = arith.constant dense<1.0> : tensor<4xf32>
  %first = arith.constant 0 : index
  %size = tensor.dim %x, %first : tensor<4xf32>
  %3 = mhlo.broadcast_in_dim %2, dims = [0] : (tensor<4xf32>) -> tensor<4xf32>
  %half = mhlo.convert(%3) : (tensor<4xf32>) -> tensor<4xf16>
  %4 = "vendor.graph"(%3, %size) ({
    %a = "vendor.use"(%b) : (tensor<4xf32>) -> tensor<4xf32>
    %b = "vendor.make"() {how = #vendor<fast [1]>} : () -> tensor<4xf32>
  }) : (tensor<4xf32>, index) -> tensor<4xf32>
  "vendor.branch"(%p)[^done] : (i1) -> ()
^done:
  return %4 : tensor<4xf32>
}

func.func @unreadable(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  // EXPECT warning [syntax.custom-form]: `scf.for` has a syntax of its own, so hlocheck checks only its regions
  %0 = scf.for %i = %n to %n step %n iter_args(%v = %x) -> (tensor<4xf32>) {
    %next = stablehlo.abs %v : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  // EXPECT error [syntax.unknown-opcode]: `stablehlo.ad` is no op that hlocheck knows
  %1 = stablehlo.ad %0, %x : tensor<4xf32>
  // EXPECT error [syntax.unknown-opcode]: `stablehlo.novel` is no op that hlocheck knows
  %2 = "stablehlo.novel"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [syntax.unexpected]: `stablehlo.gather` has only the generic form
  %3 = stablehlo.gather %2, %x : tensor<4xf32>
  // EXPECT error [syntax.region]: this region has no block `nowhere`
  "vendor.branch"()[^nowhere] : () -> ()
}
