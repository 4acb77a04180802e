// Nothing here is known to be dead: only its dialect knows what an op or a type needs.
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "vendor.composite"(%x) <{decomposition = #vendor.string<"in_string">}> : (tensor<f32>) -> tensor<f32>
  %1 = "vendor.call"(%0) {callee = "plain_string", next = #vendor.ref<@"with\22quote", @bare>} : (tensor<f32>) -> tensor<f32>
  %2 = "vendor.pointer"() : () -> !vendor.function<@in_type>
  %3 = "vendor.wrap"() ({
    %wrapped = stablehlo.abs %1 : tensor<f32>
  }) : () -> tensor<f32>
  return %3 : tensor<f32>
}

func.func private @in_string()
func.func private @plain_string()
func.func private @"with\22quote"()
func.func private @bare()
func.func private @in_type()
