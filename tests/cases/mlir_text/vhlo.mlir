vhlo.func_v1 @main(%x: !vhlo.tensor_v1<2x3x!vhlo.f32_v1>) -> (!vhlo.tensor_v1<2x3x!vhlo.f32_v1>) {
  // EXPECT error [shape.result]: vhlo.transpose_v1 declares `tensor<2x3xf32>` but produces `tensor<3x2xf32>`; see transpose (C3)
  %0 = "vhlo.transpose_v1"(%x) <{permutation = #vhlo.tensor_v1<dense<[1, 0]> : tensor<2xi64>>}> : (!vhlo.tensor_v1<2x3x!vhlo.f32_v1>) -> !vhlo.tensor_v1<2x3x!vhlo.f32_v1>
  %1 = "vhlo.call_v1"(%0) <{callee = #vhlo.string_v1<"elsewhere">}> : (!vhlo.tensor_v1<2x3x!vhlo.f32_v1>) -> !vhlo.tensor_v1<2x3x!vhlo.bool_v1>
  // EXPECT error [structure.signature]: result 0 is `tensor<2x3xi1>`, but `@main` declares `tensor<2x3xf32>`
  "vhlo.return_v1"(%1) : (!vhlo.tensor_v1<2x3x!vhlo.bool_v1>) -> ()
} {arg_attrs = #vhlo.array_v1<[#vhlo.dict_v1<{#vhlo.string_v1<"mhlo.sharding"> = #vhlo.string_v1<"{replicated}">}>]>, res_attrs = #vhlo.array_v1<[]>, sym_visibility = #vhlo.string_v1<"">}

"vhlo.func_v1"() <{arg_attrs = #vhlo.array_v1<[]>, function_type = #vhlo.type_v1<!vhlo.func_v1<(!vhlo.tensor_v1<2x3x!vhlo.f32_v1>) -> !vhlo.tensor_v1<2x3x!vhlo.bool_v1>>>, res_attrs = #vhlo.array_v1<[]>, sym_name = #vhlo.string_v1<"elsewhere">, sym_visibility = #vhlo.string_v1<"private">}> ({
}) : () -> ()
