func.func private @right(tensor<?x0x4xbf16>, tensor<*xf32>, tensor<?x3xf32, #stablehlo.bounds<8, ?>>,
    tuple<tuple<>, !stablehlo.token>, memref<2xf32>, i32, !shape.shape, tensor<2x!tf_type.string>,
    tensor<4x!quant.uniform<u8<1:255>:f32, 0.5:128>>, tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25:-3}>>)

// EXPECT error [syntax.shape]: `f33` is no type
func.func private @misspelled(tensor<4xf33>)
// EXPECT error [syntax.shape]: `s32` is no type
func.func private @from_hlo(tensor<4xs32>)
// EXPECT error [syntax.shape]: a size cannot be negative
func.func private @negative(tensor<-1xf32>)
// EXPECT error [syntax.shape]: `tensor<2xf32>` is no element type
func.func private @nested(tensor<2xtensor<2xf32>>)
// EXPECT error [syntax.shape]: this type has rank 2, so it needs as many bounds, not 1
func.func private @few_bounds(tensor<?x?xf32, #stablehlo.bounds<4>>)
// EXPECT error [syntax.shape]: dimension 0 is static, so its bound must be `?`, not 4
func.func private @static_bound(tensor<2xf32, #stablehlo.bounds<4>>)
// EXPECT error [syntax.shape]: the scale -0.5 is no positive number that `f32` can hold
func.func private @scale(tensor<4x!quant.uniform<i8:f32, -0.5>>)
// EXPECT error [syntax.shape]: the storage range -200:127 must rise, and lie within -128:127
func.func private @range(tensor<4x!quant.uniform<i8<-200:127>:f32, 0.5>>)
// EXPECT error [syntax.shape]: a quantized type stands for a float type, not for `i32`
func.func private @expressed(tensor<4x!quant.uniform<i8:i32, 0.5>>)
// EXPECT error [syntax.shape]: `!stablehlo.tokens` is no type
func.func private @dialect(!stablehlo.tokens)
// EXPECT error [syntax.undefined-alias]: `!matrix` is not defined above
func.func private @alias(!matrix)
func.func private @same_alias(!matrix)
