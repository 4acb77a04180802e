// Ops after the module, spelled as ones inside it.
module {
  %a = stablehlo.constant dense<1.0> : tensor<f32>
  %b = stablehlo.constant dense<1.0> : tensor<f32>
  %c = stablehlo.constant dense<1.0> : tensor<f32>
}
%d = stablehlo.constant dense<1.0> : tensor<f32>
%e = stablehlo.constant dense<1.0> : tensor<f32>
