!coarse = !quant.uniform<i8:f32, 0.5>
!fine = !quant.uniform<i8:f32, 0.25>
!shifted = !quant.uniform<i8:f32, 0.5:3>
!wide = !quant.uniform<i16:f32, 0.5>
!short = !quant.uniform<i8:f16, 0.5>
!by_row = !quant.uniform<i8:f32:0, {0.5, 0.25}>
!by_column = !quant.uniform<i8:f32:1, {0.5, 0.25}>
!one_row = !quant.uniform<i8:f32:0, {0.5}>
!two_like_rows = !quant.uniform<i8:f32:0, {0.5, 0.5}>

func.func @quantization(%x: tensor<2x2xf32>, %coarse: tensor<2x2x!coarse>,
    %fine: tensor<2x2x!fine>, %shifted: tensor<2x2x!shifted>, %wide: tensor<2x2x!wide>,
    %short: tensor<2x2x!short>, %rows: tensor<2x2x!by_row>, %columns: tensor<2x2x!by_column>,
    %row: tensor<1x2x!one_row>) {
  %stored = "stablehlo.constant"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!coarse>
  // EXPECT error [shape.result]: stablehlo.constant declares `tensor<2x!quant.uniform<i8:f32, 0.5>>` but produces `tensor<2xi16>`; see constant (C1)
  %stored_wide = "stablehlo.constant"() <{value = dense<1> : tensor<2xi16>}> : () -> tensor<2x!coarse>
  %quantized = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2x!by_row>
  // EXPECT error [shape.quantization]: stablehlo.uniform_quantize needs one expressed type, but `%x` is `tensor<2x2xf32>` and the result is `tensor<2x2x!quant.uniform<i8:f16, 0.5>>`; see uniform_quantize (C2)
  %reexpressed = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2x!short>
  // EXPECT error [shape.result]: stablehlo.uniform_quantize declares `tensor<2x2xf32>`, but its result needs quantized elements
  %unquantized = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %restored = stablehlo.uniform_dequantize %rows : (tensor<2x2x!by_row>) -> tensor<2x2xf32>
  // EXPECT error [shape.result]: stablehlo.uniform_dequantize declares `tensor<2x2xf32>` but produces `tensor<2x2xf16>`; see uniform_dequantize (C2)
  %restored_short = stablehlo.uniform_dequantize %short : (tensor<2x2x!short>) -> tensor<2x2xf32>
  // EXPECT error [shape.element-type]: stablehlo.convert needs `i1`, integer, floating-point or complex elements, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>`; see convert (I1)
  %converted = stablehlo.convert %coarse : (tensor<2x2x!coarse>) -> tensor<2x2xf32>
  %rescaled = stablehlo.multiply %coarse, %fine : (tensor<2x2x!coarse>, tensor<2x2x!fine>) -> tensor<2x2x!shifted>
  // EXPECT error [shape.element-type]: stablehlo.multiply needs one element type, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%wide` is `tensor<2x2x!quant.uniform<i16:f32, 0.5>>`; see multiply (C1)
  %widened = stablehlo.multiply %coarse, %wide : (tensor<2x2x!coarse>, tensor<2x2x!wide>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.element-type]: stablehlo.multiply needs per-tensor quantization, but `%rows` is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see multiply (I1)
  %per_axis = stablehlo.multiply %rows, %rows : (tensor<2x2x!by_row>, tensor<2x2x!by_row>) -> tensor<2x2x!by_row>
  %sum = stablehlo.add %rows, %fine : (tensor<2x2x!by_row>, tensor<2x2x!fine>) -> tensor<2x2x!by_row>
  // EXPECT error [shape.quantization]: stablehlo.add needs all of its values quantized or none, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%x` is `tensor<2x2xf32>`; see add (C2)
  %hybrid_sum = stablehlo.add %coarse, %x : (tensor<2x2x!coarse>, tensor<2x2xf32>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.add needs one storage type, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%wide` is `tensor<2x2x!quant.uniform<i16:f32, 0.5>>`; see add (C3)
  %wide_sum = stablehlo.add %coarse, %wide : (tensor<2x2x!coarse>, tensor<2x2x!wide>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.add needs one expressed type, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%short` is `tensor<2x2x!quant.uniform<i8:f16, 0.5>>`; see add (C4)
  %short_sum = stablehlo.add %coarse, %short : (tensor<2x2x!coarse>, tensor<2x2x!short>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.add needs a per-axis result exactly if an operand is per-axis, but `%rows` is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>` and the result is `tensor<2x2x!quant.uniform<i8:f32, 0.25>>`; see add (C5)
  %coarsened_sum = stablehlo.add %rows, %fine : (tensor<2x2x!by_row>, tensor<2x2x!fine>) -> tensor<2x2x!fine>
  // EXPECT error [shape.quantization]: stablehlo.add needs the scales along dimension 0, as in its result, but `%columns` is `tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>`; see add (C7)
  %crossed_sum = stablehlo.add %rows, %columns : (tensor<2x2x!by_row>, tensor<2x2x!by_column>) -> tensor<2x2x!by_row>
  %part = stablehlo.slice %coarse [0:1, 0:2] : (tensor<2x2x!coarse>) -> tensor<1x2x!coarse>
  // EXPECT error [shape.result]: stablehlo.slice declares `tensor<1x2x!quant.uniform<i8:f32, 0.25>>` but produces `tensor<1x2x!quant.uniform<i8:f32, 0.5>>`; see slice (C1)
  %rescaled_part = stablehlo.slice %coarse [0:1, 0:2] : (tensor<2x2x!coarse>) -> tensor<1x2x!fine>
  %turned = stablehlo.transpose %rows, dims = [1, 0] : (tensor<2x2x!by_row>) -> tensor<2x2x!by_column>
  // EXPECT error [shape.quantization]: stablehlo.transpose needs the scales along dimension 1, where the permutation puts the operand's, but the result is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see transpose (C4)
  %half_turned = stablehlo.transpose %rows, dims = [1, 0] : (tensor<2x2x!by_row>) -> tensor<2x2x!by_row>
  // EXPECT error [shape.quantization]: stablehlo.transpose needs its operand's scales and zero points in its result, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and the result is `tensor<2x2x!quant.uniform<i8:f32, 0.25>>`; see transpose (C1)
  %rescaled_turn = stablehlo.transpose %coarse, dims = [1, 0] : (tensor<2x2x!coarse>) -> tensor<2x2x!fine>
  %nested = stablehlo.reshape %rows : (tensor<2x2x!by_row>) -> tensor<1x2x2x!by_column>
  // EXPECT error [shape.quantization]: stablehlo.reshape needs the quantized dimension kept whole, with as many elements before it, but `%rows` is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>` and the result is `tensor<2x2x1x!quant.uniform<i8:f32:1, {0.5, 0.25}>>`; see reshape (C3)
  %regrouped = stablehlo.reshape %rows : (tensor<2x2x!by_row>) -> tensor<2x2x1x!by_column>
  // EXPECT error [shape.result]: stablehlo.reshape declares `tensor<4x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`, but its result needs 4 scales, one for each index of dimension 0
  %too_few_scales = stablehlo.reshape %rows : (tensor<2x2x!by_row>) -> tensor<4x!by_row>
  %stretched = stablehlo.broadcast_in_dim %row, dims = [0, 1] : (tensor<1x2x!one_row>) -> tensor<2x2x!two_like_rows>
  // EXPECT error [shape.quantization]: stablehlo.broadcast_in_dim needs its operand's one scale and zero point throughout its result, but `%row` is `tensor<1x2x!quant.uniform<i8:f32:0, {0.5}>>` and the result is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see broadcast_in_dim (C6)
  %stretched_unevenly = stablehlo.broadcast_in_dim %row, dims = [0, 1] : (tensor<1x2x!one_row>) -> tensor<2x2x!by_row>
  // EXPECT error [shape.quantization]: stablehlo.broadcast_in_dim needs the scales along dimension 1, where the operand's go, but the result is `tensor<2x2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see broadcast_in_dim (C6)
  %moved_axis = stablehlo.broadcast_in_dim %rows, dims = [1, 2] : (tensor<2x2x!by_row>) -> tensor<2x2x2x!by_row>
  %product = stablehlo.dot_general %shifted, %columns, contracting_dims = [1] x [0] : (tensor<2x2x!shifted>, tensor<2x2x!by_column>) -> tensor<2x2x!by_column>
  %weights_only = stablehlo.dot_general %x, %coarse, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2x!coarse>) -> tensor<2x2xf32>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs a quantized right operand if anything is quantized, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%x` is `tensor<2x2xf32>`; see dot_general (C14)
  %activations_only = stablehlo.dot_general %coarse, %x, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2xf32>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs its left operand and its result both quantized or neither, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and the result is `tensor<2x2xf32>`; see dot_general (C14)
  %real_result = stablehlo.dot_general %coarse, %coarse, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2x!coarse>) -> tensor<2x2xf32>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs zero points of 0 on the right, but `%shifted` is `tensor<2x2x!quant.uniform<i8:f32, 0.5:3>>`; see dot_general (C15)
  %shifted_weights = stablehlo.dot_general %coarse, %shifted, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2x!shifted>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: `rhs_contracting_dimensions = [0]` contracts dimension 0, which has the scales: `%rows` is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see dot_general (C16)
  %contracted_scales = stablehlo.dot_general %coarse, %rows, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2x!by_row>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs one storage type, but `%coarse` is `tensor<2x2x!quant.uniform<i8:f32, 0.5>>` and `%wide` is `tensor<2x2x!quant.uniform<i16:f32, 0.5>>`; see dot_general (C17)
  %wide_weights = stablehlo.dot_general %coarse, %wide, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2x!wide>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs a per-tensor result of a per-tensor right operand, but `%fine` is `tensor<2x2x!quant.uniform<i8:f32, 0.25>>` and the result is `tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>`; see dot_general (C19)
  %refined_result = stablehlo.dot_general %coarse, %fine, contracting_dims = [1] x [0] : (tensor<2x2x!coarse>, tensor<2x2x!fine>) -> tensor<2x2x!by_column>
  // EXPECT error [shape.quantization]: stablehlo.dot_general needs one expressed type, but `%x` is `tensor<2x2xf32>` and `%short` is `tensor<2x2x!quant.uniform<i8:f16, 0.5>>`; see dot_general (C20)
  %short_weights = stablehlo.dot_general %x, %short, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2x!short>) -> tensor<2x2xf32>
  %convolved = stablehlo.convolution(%coarse, %columns) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x2x!coarse>, tensor<2x2x!by_column>) -> tensor<2x2x!by_column>
  // EXPECT error [shape.quantization]: stablehlo.convolution needs the scales along dimension 1, which holds the output features, but `%rows` is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see convolution (C29)
  %scaled_inputs = stablehlo.convolution(%coarse, %rows) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x2x!coarse>, tensor<2x2x!by_row>) -> tensor<2x2x!coarse>
  // EXPECT error [shape.quantization]: stablehlo.convolution needs the scales along dimension 1, which holds the output features, but the result is `tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>`; see convolution (C30)
  %scaled_batch = stablehlo.convolution(%coarse, %columns) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x2x!coarse>, tensor<2x2x!by_column>) -> tensor<2x2x!by_row>
  return
}
