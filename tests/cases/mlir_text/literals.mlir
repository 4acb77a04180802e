func.func @right() {
  %0 = stablehlo.constant dense<[[1, -128], [255, 0x7f]]> : tensor<2x2xi8>
  %1 = stablehlo.constant dense<[1.0, -2.5e-3, 0x7FC00000]> : tensor<3xf32>
  %2 = stablehlo.constant dense<(1.0, -1.0)> : tensor<8xcomplex<f32>>
  %3 = stablehlo.constant dense<"0x0000803F00000040"> : tensor<2xf32>
  %4 = stablehlo.constant dense<"0x0000803F"> : tensor<100xf32>
  %5 = stablehlo.constant dense<"0x5501"> : tensor<9xi1>
  %6 = stablehlo.constant dense<"0x010001"> : tensor<3xi1>
  %7 = stablehlo.constant dense<> : tensor<0x4xf32>
  %8 = stablehlo.constant dense_resource<weights> : tensor<2xf32>
  %9 = stablehlo.constant dense_resource<__elided__> : tensor<1000xf32>
  %10 = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  return
}

func.func @wrong() {
  // EXPECT error [syntax.literal]: `256` is out of the range of `i8`
  %0 = stablehlo.constant dense<[1, 256]> : tensor<2xi8>
  // EXPECT error [syntax.literal]: `-1` is out of the range of `ui8`
  %1 = stablehlo.constant dense<-1> : tensor<ui8>
  // EXPECT error [syntax.literal]: `1` needs a decimal point to be of type `f32`
  %2 = stablehlo.constant dense<1> : tensor<f32>
  // EXPECT error [syntax.literal]: `1.5` is no integer, so it is not of type `i32`
  %3 = stablehlo.constant dense<1.5> : tensor<i32>
  // EXPECT error [syntax.literal]: `true` is of type `i1`, not `i32`
  %4 = stablehlo.constant dense<true> : tensor<i32>
  // EXPECT error [syntax.literal]: `0x7FC00000` has more bits than `f16`
  %5 = stablehlo.constant dense<0x7FC00000> : tensor<f16>
  // EXPECT error [syntax.literal]: these elements have the shape `3`, but their type is `tensor<2xi32>`
  %6 = stablehlo.constant dense<[1, 2, 3]> : tensor<2xi32>
  // EXPECT error [syntax.literal]: this differs in shape from the items before it
  %7 = stablehlo.constant dense<[[1, 2], [3]]> : tensor<2x2xi32>
  // EXPECT error [syntax.literal]: 3 bytes are neither all of a `tensor<2xf32>` nor one element of it
  %8 = stablehlo.constant dense<"0x000080"> : tensor<2xf32>
  // EXPECT error [syntax.literal]: a string of numbers is `0x` and then hexadecimal digits
  %9 = stablehlo.constant dense<"0xZZ"> : tensor<i8>
  // EXPECT error [syntax.literal]: a complex number is written `(real, imaginary)`
  %10 = stablehlo.constant dense<1.0> : tensor<complex<f32>>
  // EXPECT error [syntax.literal]: a literal's type is a tensor of static shape, not `tensor<?xf32>`
  %11 = stablehlo.constant dense<1.0> : tensor<?xf32>
  // EXPECT error [syntax.literal]: this has no elements, but `tensor<2xf32>` has 2
  %12 = stablehlo.constant dense<> : tensor<2xf32>
  return
}

{-#
  dialect_resources: { builtin: { weights: "0x040000000000803F00000040" } }
#-}
