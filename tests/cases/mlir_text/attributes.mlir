#twice = 1
// EXPECT error [syntax.redefinition]: `#twice` is defined twice
#twice = 2
func.func @main(%x: tensor<2x3xf32>, %t: tuple<tensor<f32>>) {
  // EXPECT error [syntax.missing-attribute]: `stablehlo.transpose` needs the attribute `permutation`
  %0 = "stablehlo.transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  // EXPECT error [syntax.attribute-value]: `permutation` must be an `array<i64>`
  %1 = "stablehlo.transpose"(%x) {permutation = [1, 0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  // EXPECT error [syntax.attribute-value]: `index` must be an integer of type `i32`
  %2 = "stablehlo.get_tuple_element"(%t) {index = 0} : (tuple<tensor<f32>>) -> tensor<f32>
  // EXPECT error [syntax.attribute-value]: `LESS` is not one of `EQ`, `NE`, `GE`, `GT`, `LE` or `LT`
  %3 = stablehlo.compare LESS, %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  // EXPECT error [syntax.repeated-attribute]: `test.a` is given twice
  %4 = stablehlo.abs %x {test.a = 1, test.a = 2} : tensor<2x3xf32>
  // EXPECT error [syntax.attribute-value]: `300` is out of the range of `i8`
  %5 = stablehlo.abs %x {test.a = 300 : i8} : tensor<2x3xf32>
  // EXPECT error [syntax.unknown-attribute]: the `stablehlo` dialect has no attribute `novel`
  %6 = stablehlo.abs %x {test.a = #stablehlo.novel<1>} : tensor<2x3xf32>
  // EXPECT error [syntax.attribute-value]: a `#stablehlo.gather` has no field `offset_dim`
  %7 = stablehlo.abs %x {test.a = #stablehlo.gather<offset_dim = [1]>} : tensor<2x3xf32>
  // EXPECT error [syntax.missing-attribute]: a `#stablehlo.channel_handle` needs the field `type`
  %8 = stablehlo.abs %x {test.a = #stablehlo.channel_handle<handle = 1>} : tensor<2x3xf32>
  // EXPECT error [syntax.attribute-value]: this lacks the dimension `0`
  %9 = stablehlo.abs %x {test.a = #stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>} : tensor<2x3xf32>
  // EXPECT error [syntax.undefined-alias]: `#missing` is not defined above
  %10 = stablehlo.abs %x {test.a = #missing} : tensor<2x3xf32>
  // EXPECT error [syntax.unexpected]: a backslash must be followed by `"`, `\`, `n`, `t` or two hexadecimal digits
  %11 = stablehlo.abs %x {test.a = "\q"} : tensor<2x3xf32>
  // EXPECT error [syntax.attribute-value]: `q1` is no priority, such as `p0` or `p12`
  %12 = stablehlo.abs %x {test.a = #sdy.sharding<@mesh, [{"x"}q1]>} : tensor<2x3xf32>
  // EXPECT error [syntax.attribute-value]: `source_target_pairs` must be a `tensor<Nx2xi64>` that lists each source and its target
  %13 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[0, 1]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense_resource<__elided__> : tensor<512x2xi64>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
