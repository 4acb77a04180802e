#shared = @twice

func.func @main() {
  // EXPECT note [dead-ops.unused-op]: this `stablehlo.custom_call` has no result and no effect; 2 functions would go with it
  stablehlo.custom_call @run() {called_computations = [@first, #shared]} : () -> ()
  "vendor.launch"() {kernel = #shared} : () -> ()
  return
}

func.func private @first() {
  stablehlo.custom_call @run() {called_computations = [@second]} : () -> ()
  return
}

func.func private @second() {
  return
}

func.func private @twice() {
  return
}
