func.func @main(%x: tensor<4xf32>) {
  %laid_out = stablehlo.custom_call @f(%x) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.layout-constraint]: stablehlo.custom_call has `operand_layouts` but no `result_layouts`
  %half = stablehlo.custom_call @f(%x) {operand_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.layout-constraint]: the layout `[0]` of result 0 does not list each dimension of `tensor<2x2xf32>` once
  %short = stablehlo.custom_call @f(%x) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<2x2xf32>
  %in_place:2 = stablehlo.custom_call @f(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>)
  // EXPECT error [shape.alias]: output {0} is `tensor<i32>`, but it is aliased to `tensor<4xf32>` in `%x`
  %misplaced:2 = stablehlo.custom_call @f(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>)
  %typed = stablehlo.custom_call @f() {api_version = 4 : i32, backend_config = {n = 1}} : () -> tensor<4xf32>
  // EXPECT error [shape.attribute]: `backend_config` is a dictionary, but `api_version` is not 4 (typed FFI)
  %untyped = stablehlo.custom_call @f() {backend_config = {n = 1}} : () -> tensor<4xf32>
  %pinned = stablehlo.custom_call @Pin(%x) : (tensor<4xf32>) -> memref<4xf32>
  %updated = stablehlo.custom_call @f(%pinned) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (memref<4xf32>) -> memref<4xf32>
  // EXPECT error [shape.buffer]: in the result, the buffer is in no alias
  %unaliased = stablehlo.custom_call @f(%updated) : (memref<4xf32>) -> memref<4xf32>
  // EXPECT error [shape.result]: stablehlo.custom_call declares `tensor<5xf32>` but `Unpin` produces a tensor like `memref<4xf32>`
  %unpinned = stablehlo.custom_call @Unpin(%updated) : (memref<4xf32>) -> tensor<5xf32>
  return
}
