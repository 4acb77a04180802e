func.func private @kernel()

func.func @regions(%x: tensor<4xf32>, %n: index, %p: i1) -> tensor<4xf32> {
  // EXPECT warning [syntax.custom-form]: `scf.for` has a syntax of its own, so hlocheck checks only its regions
  %0 = scf.for %i = %n to %n step %n iter_args(%v = %x) -> (tensor<4xf32>) {
    // EXPECT warning [syntax.custom-form]: `scf.if` has a syntax of its own, so hlocheck checks only its regions
    %1 = scf.if %p -> (tensor<4xf32>) {
      // EXPECT error [shape.result]: stablehlo.reshape declares `tensor<5xf32>`, which has 5 elements, but `%v` is `tensor<4xf32>`, which has 4; see reshape (C2)
      %wrong = stablehlo.reshape %v : (tensor<4xf32>) -> tensor<5xf32>
      scf.yield %v : tensor<4xf32>
    } else {
      scf.yield %x : tensor<4xf32>
    }
    scf.yield %1 : tensor<4xf32>
  }
  scf.for %i = %n to %n step %n {
    // EXPECT warning [syntax.custom-form]: `gpu.launch_func` has a syntax of its own, so hlocheck checks only its regions
    gpu.launch_func @kernel blocks in (%i, %i, %i) threads in (%n,
        %n, %n)
  }
  %read = stablehlo.abs %0 : tensor<4xf32>
  // EXPECT warning [syntax.custom-form]: `linalg.generic` has a syntax of its own, so hlocheck checks only its regions
  %2 = linalg.generic {iterator_types = ["parallel"]} ins(%read : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

func.func @slips(%x: tensor<4xf32>) -> tensor<4xf32> {
  // EXPECT error [syntax.unknown-opcode]: `stablhlo` is no dialect that hlocheck knows
  %0 = stablhlo.abs %x : tensor<4xf32>
  // EXPECT error [syntax.unknown-opcode]: `StableHLO` is no dialect that hlocheck knows
  %1 = "StableHLO.abs"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [syntax.unknown-opcode]: `mlho` is no dialect that hlocheck knows
  %2 = mlho.abs %1 : tensor<4xf32>
  %3 = "lmhlo.abs"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [syntax.unknown-opcode]: `mhlo.tahn` is no op that hlocheck knows
  %4 = mhlo.tahn %3 : tensor<4xf32>
  return %4 : tensor<4xf32>
}
