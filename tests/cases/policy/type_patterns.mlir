// RUN: --set plugins.policy.forbidden-types=["f8e4*","s*"]
func.func @main(%x: tensor<4xf32>) -> tensor<4xui8> {
  // EXPECT error [policy.element-type]: type `f8E4M3FN` is not allowed
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf8E4M3FN>
  %1 = stablehlo.convert %0 : (tensor<4xf8E4M3FN>) -> tensor<4xf8E5M2>
  // EXPECT error [policy.element-type]: type `i8` is not allowed
  %2 = stablehlo.convert %1 : (tensor<4xf8E5M2>) -> tensor<4xi8>
  %3 = stablehlo.convert %2 : (tensor<4xi8>) -> tensor<4xui8>
  return %3 : tensor<4xui8>
}
