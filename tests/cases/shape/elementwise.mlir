func.func @elementwise(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>, %half: tensor<2x3xbf16>,
    %n: tensor<2x3xi32>, %u: tensor<2x3xui32>, %p: tensor<2x3xi1>, %z: tensor<2x3xcomplex<f32>>,
    %one: tensor<f32>, %flag: tensor<i1>, %odd: tensor<2x3xsi32>, %loose: tensor<*xf32>) {
  %root = stablehlo.cbrt %z : tensor<2x3xcomplex<f32>>
  // EXPECT error [shape.element-type]: stablehlo.sqrt needs floating-point, complex or quantized elements, but `%n` is `tensor<2x3xi32>`; see sqrt (I1)
  %whole_root = stablehlo.sqrt %n : tensor<2x3xi32>
  // EXPECT error [shape.result]: stablehlo.negate declares `tensor<3x2xf32>` but produces `tensor<2x3xf32>`; see negate (C1)
  %turned = stablehlo.negate %x : (tensor<2x3xf32>) -> tensor<3x2xf32>
  // EXPECT error [shape.element-type]: stablehlo.negate needs `iN` or `uiN` integers of 2, 4, 8, 16, 32 or 64 bits, but `%odd` is `tensor<2x3xsi32>`; see negate (I1)
  %signed = stablehlo.negate %odd : tensor<2x3xsi32>
  // EXPECT error [shape.operand]: stablehlo.tan needs a ranked tensor, but `%loose` is `tensor<*xf32>`; see tan (I1)
  %unranked = stablehlo.tan %loose : tensor<*xf32>
  %length = stablehlo.abs %z : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
  // EXPECT error [shape.result]: stablehlo.abs declares `tensor<2x3xcomplex<f32>>` but produces `tensor<2x3xf32>`; see abs (C2)
  %complex_length = stablehlo.abs %z : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  // EXPECT error [shape.element-type]: stablehlo.abs needs signed integer, floating-point, complex or quantized elements, but `%u` is `tensor<2x3xui32>`; see abs (I1)
  %unsigned_length = stablehlo.abs %u : tensor<2x3xui32>
  // EXPECT error [shape.result]: stablehlo.real declares `tensor<2x3xf64>` but produces `tensor<2x3xf32>`; see real (C2)
  %part = stablehlo.real %z : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf64>
  %finite = stablehlo.is_finite %x : (tensor<2x3xf32>) -> tensor<2x3xi1>
  // EXPECT error [shape.result]: stablehlo.is_finite declares `tensor<2x3xi32>` but produces `tensor<2x3xi1>`
  %finite_count = stablehlo.is_finite %x : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %exact = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
  // EXPECT error [shape.attribute]: `ulps` of `result_accuracy` must be 0 in mode `HIGHEST`
  %inexact = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<2x3xf32>
  %rounded = stablehlo.reduce_precision %x, format = e5m10 : tensor<2x3xf32>
  // EXPECT error [shape.attribute]: `exponent_bits = 0` must be from 1 to 2147483647; see reduce_precision (C2)
  %no_exponent = stablehlo.reduce_precision %x, format = e0m10 : tensor<2x3xf32>
  %sum = stablehlo.add %p, %p : tensor<2x3xi1>
  // EXPECT error [shape.element-type]: stablehlo.subtract needs integer, floating-point, complex or quantized elements, but `%p` is `tensor<2x3xi1>`; see subtract (I1)
  %difference = stablehlo.subtract %p, %p : tensor<2x3xi1>
  // EXPECT error [shape.operand]: stablehlo.add needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%y` is `tensor<3x2xf32>`; see add (C1)
  %crossed = stablehlo.add %x, %y : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.operand]: stablehlo.multiply needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%one` is `tensor<f32>`; see multiply (C1)
  %scaled = stablehlo.multiply %x, %one : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  // EXPECT error [shape.mixed-precision]: stablehlo.add needs one element type, but `%x` is `tensor<2x3xf32>` and `%half` is `tensor<2x3xbf16>`; see add (C1)
  %mixed = stablehlo.add %x, %half : (tensor<2x3xf32>, tensor<2x3xbf16>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: stablehlo.maximum needs one element type, but `%x` is `tensor<2x3xf32>` and `%n` is `tensor<2x3xi32>`; see maximum (C1)
  %counted = stablehlo.maximum %x, %n : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: stablehlo.shift_left needs integer elements, but `%x` is `tensor<2x3xf32>`; see shift_left (I1)
  %shifted = stablehlo.shift_left %x, %x : tensor<2x3xf32>
  %pair = stablehlo.complex %x, %x : tensor<2x3xcomplex<f32>>
  // EXPECT error [shape.element-type]: stablehlo.complex needs `f32` or `f64` elements, but `%half` is `tensor<2x3xbf16>`; see complex (I1)
  %short_pair = stablehlo.complex %half, %half : (tensor<2x3xbf16>, tensor<2x3xbf16>) -> tensor<2x3xcomplex<f32>>
  // EXPECT error [shape.result]: stablehlo.complex declares `tensor<2x3xcomplex<f64>>` but produces `tensor<2x3xcomplex<f32>>`; see complex (C3)
  %wide_pair = stablehlo.complex %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xcomplex<f64>>
  %less = stablehlo.compare LT, %x, %x, TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  // EXPECT warning [shape.specification]: `compare_type = SIGNED` cannot compare `f32` elements; see compare (C3)
  %less_signed = stablehlo.compare LT, %x, %x, SIGNED : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  // EXPECT error [shape.element-type]: stablehlo.compare needs one element type, but `%x` is `tensor<2x3xf32>` and `%n` is `tensor<2x3xi32>`; see compare (C1)
  %less_unlike = stablehlo.compare LT, %x, %n : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  %chosen = stablehlo.select %flag, %x, %x : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.operand]: stablehlo.select needs operands of the same dimensions, but `%y` is `tensor<3x2xf32>` and `%p` is `tensor<2x3xi1>`; see select (C1)
  %chosen_crossed = stablehlo.select %p, %y, %y : (tensor<2x3xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  // EXPECT error [shape.element-type]: stablehlo.select needs one element type, but `%x` is `tensor<2x3xf32>` and `%n` is `tensor<2x3xi32>`; see select (C2)
  %chosen_unlike = stablehlo.select %p, %x, %n : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: stablehlo.select needs `i1` elements, but `%n` is `tensor<2x3xi32>`; see select (I1)
  %chosen_by_number = stablehlo.select %n, %x, %x : (tensor<2x3xi32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %clamped = stablehlo.clamp %one, %x, %x : (tensor<f32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.operand]: stablehlo.clamp needs operands of the same dimensions, but `%x` is `tensor<2x3xf32>` and `%y` is `tensor<3x2xf32>`; see clamp (C2)
  %clamped_crossed = stablehlo.clamp %one, %x, %y : (tensor<f32>, tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  // EXPECT error [shape.element-type]: stablehlo.clamp needs one element type, but `%x` is `tensor<2x3xf32>` and `%n` is `tensor<2x3xi32>`; see clamp (C3)
  %clamped_unlike = stablehlo.clamp %n, %x, %one : (tensor<2x3xi32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}
