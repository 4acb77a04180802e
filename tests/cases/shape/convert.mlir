func.func @convert(%x: tensor<2x3xf32>, %bytes: tensor<2x4xi8>, %bits: tensor<2x8xi1>,
    %z: tensor<2xcomplex<f32>>) {
  %whole = stablehlo.convert %x : (tensor<2x3xf32>) -> tensor<2x3xi32>
  // EXPECT error [shape.result]: stablehlo.convert declares `tensor<6xi32>` but produces `tensor<2x3xi32>`; see convert (C1)
  %flat = stablehlo.convert %x : (tensor<2x3xf32>) -> tensor<6xi32>
  %same_width = stablehlo.bitcast_convert %x : (tensor<2x3xf32>) -> tensor<2x3xui32>
  %split = stablehlo.bitcast_convert %x : (tensor<2x3xf32>) -> tensor<2x3x2xf16>
  // EXPECT error [shape.result]: stablehlo.bitcast_convert declares `tensor<2x3xf16>` but produces `tensor<2x3x2xf16>`; see bitcast_convert (C1)
  %unsplit = stablehlo.bitcast_convert %x : (tensor<2x3xf32>) -> tensor<2x3xf16>
  %joined = stablehlo.bitcast_convert %bytes : (tensor<2x4xi8>) -> tensor<2xf32>
  %packed = stablehlo.bitcast_convert %bits : (tensor<2x8xi1>) -> tensor<2xi8>
  // EXPECT error [shape.operand]: stablehlo.bitcast_convert joins 8 `i8` into each `f64`, so the last dimension must be 8, but `%bytes` is `tensor<2x4xi8>`; see bitcast_convert (C1)
  %too_few = stablehlo.bitcast_convert %bytes : (tensor<2x4xi8>) -> tensor<2xf64>
  // EXPECT error [shape.element-type]: stablehlo.bitcast_convert cannot turn `complex<f32>` into `f64`: only one is complex; see bitcast_convert (C2)
  %uncomplex = stablehlo.bitcast_convert %z : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  // EXPECT warning [shape.specification]: stablehlo.bitcast_convert declares `tensor<2xi32>` but produces `tensor<2x3xi32>`; see bitcast_convert (C1)
  %shorter = stablehlo.bitcast_convert %x : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}
