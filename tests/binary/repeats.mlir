module @repeats {
  func.func private @half(%x: tensor<4xf32>) -> tensor<2xf32> {
    %0 = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func public @main(%x: tensor<4xf32>, %y: tensor<3xf32>, %z: tensor<f32>) -> tensor<2xf32> {
    %0 = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    %1 = stablehlo.slice %y [0:2] : (tensor<3xf32>) -> tensor<2xf32>
    %2 = stablehlo.slice %x [1:3] : (tensor<4xf32>) -> tensor<2xf32>
    %3 = call @half(%x) : (tensor<4xf32>) -> tensor<2xf32>
    %4 = call @half(%x) : (tensor<4xf32>) -> tensor<2xf32>
    %5 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %c : tensor<f32>
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %6 = "stablehlo.reduce"(%x, %5) <{dimensions = array<i64: 0>}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.maximum %a, %b : tensor<f32>
      stablehlo.return %c : tensor<f32>
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %7 = stablehlo.add %5, %6 : tensor<f32>
    return %4 : tensor<2xf32>
  }
}
