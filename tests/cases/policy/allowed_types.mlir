// RUN: --set plugins.policy.allowed-types=["f*","i1","s8"]
// EXPECT error [policy.element-type]: type `i64` is not allowed
func.func @main(%p: tuple<tensor<4xf32>, tuple<tensor<i64>, tensor<i1>>>) -> tensor<4x!quant.uniform<i8:f32, 0.5:0>> {
  %x = stablehlo.get_tuple_element %p[0] : (tuple<tensor<4xf32>, tuple<tensor<i64>, tensor<i1>>>) -> tensor<4xf32>
  %wide = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf64>
  %square = stablehlo.multiply %wide, %wide : tensor<4xf64>
  %narrow = stablehlo.convert %square : (tensor<4xf64>) -> tensor<4xf32>
  %packed = stablehlo.uniform_quantize %narrow : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:0>>
  return %packed : tensor<4x!quant.uniform<i8:f32, 0.5:0>>
}
