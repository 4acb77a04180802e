func.func @linear_algebra(%square: tensor<3x3xf32>, %x: tensor<3x8xf32>,
    %spectrum: tensor<3x5xcomplex<f32>>, %n: tensor<3x3xi32>) {
  %factor = stablehlo.cholesky %square : tensor<3x3xf32>
  // EXPECT error [shape.operand]: stablehlo.cholesky needs square matrices in the last two dimensions, but `%x` is `tensor<3x8xf32>`; see cholesky (C3)
  %oblong = stablehlo.cholesky %x : tensor<3x8xf32>
  // EXPECT error [shape.element-type]: stablehlo.cholesky needs floating-point, complex or quantized elements, but `%n` is `tensor<3x3xi32>`; see cholesky (I1)
  %whole = stablehlo.cholesky %n : tensor<3x3xi32>
  %solved = "stablehlo.triangular_solve"(%square, %x) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x3xf32>, tensor<3x8xf32>) -> tensor<3x8xf32>
  // EXPECT error [shape.operand]: stablehlo.triangular_solve needs dimension 1 of `%square` (`tensor<3x3xf32>`) and dimension 1 of `%x` (`tensor<3x8xf32>`) to be equal, but they are 3 and 8; see triangular_solve (C3)
  %wrong_side = "stablehlo.triangular_solve"(%square, %x) <{left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x3xf32>, tensor<3x8xf32>) -> tensor<3x8xf32>
  %forward = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>
  // EXPECT error [shape.result]: stablehlo.fft declares `tensor<3x8xcomplex<f32>>` but produces `tensor<3x5xcomplex<f32>>`; see fft (C5)
  %unhalved = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x8xcomplex<f32>>
  // EXPECT error [shape.attribute]: `fft_length = [6]` needs size 6 in dimension 1, but `%x` is `tensor<3x8xf32>`; see fft (C4)
  %too_short = stablehlo.fft %x, type = RFFT, length = [6] : (tensor<3x8xf32>) -> tensor<3x4xcomplex<f32>>
  // EXPECT error [shape.element-type]: stablehlo.fft needs complex elements, but `%x` is `tensor<3x8xf32>`; see fft (C2)
  %of_reals = stablehlo.fft %x, type = FFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x8xcomplex<f32>>
  %back = stablehlo.fft %spectrum, type = IRFFT, length = [9] : (tensor<3x5xcomplex<f32>>) -> tensor<3x9xf32>
  // EXPECT error [shape.attribute]: `fft_length = [10]` needs size 6 in dimension 1, but `%spectrum` is `tensor<3x5xcomplex<f32>>`; see fft (C5)
  %too_long = stablehlo.fft %spectrum, type = IRFFT, length = [10] : (tensor<3x5xcomplex<f32>>) -> tensor<3x10xf32>
  return
}
