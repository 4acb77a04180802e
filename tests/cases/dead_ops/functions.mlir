module {
  func.func @main(%x: tensor<f32>) -> tensor<f32> {
    // EXPECT note [dead-ops.unused-op]: nothing needs `%stray`; 2 functions would go with it
    %stray = stablehlo.composite "acme.twice" %x {decomposition = @decomposition} : (tensor<f32>) -> tensor<f32>
    // EXPECT note [dead-ops.unused-op]: this `call` has no result and no effect; 1 function would go with it
    call @idle() : () -> ()
    %out = stablehlo.custom_call @run(%x) {backend_config = {kernels = [@named]}, api_version = 4 : i32} : (tensor<f32>) -> tensor<f32>
    return %out : tensor<f32>
  }

  func.func private @decomposition(%a: tensor<f32>) -> tensor<f32> {
    %0 = call @leaf(%a) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }

  func.func private @leaf(%a: tensor<f32>) -> tensor<f32> {
    return %a : tensor<f32>
  } loc("leaf")

  func.func private @idle() {
    return
  }

  // EXPECT note [dead-ops.unused-computation]: private function `@recursive` is called only by code that never runs
  func.func private @recursive() {
    call @recursive() : () -> ()
    return
  }

  // EXPECT note [dead-ops.unused-computation]: private function `@declared` is never called
  func.func private @declared(tensor<f32>) -> tensor<f32> attributes {llvm.emit_c_interface}

  func.func private @named() {
    return
  }

  func.func @exported() {
    return
  }
}
