// The generic form, with properties, aliases and each kind of location. Nothing is wrong.
!vector = tensor<4xf32>
#file = loc("model.py":12:4 to :20)
#rows = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
"builtin.module"() <{sym_name = "generic"}> ({
  "func.func"() <{function_type = (!vector, tensor<3x4xf32>, tensor<2x1xi32>) -> !vector, sym_name = "main",
                  arg_attrs = [{test.a = unit}, {}, {}]}> ({
  ^bb0(%x: !vector loc("x"), %table: tensor<3x4xf32> loc(unknown), %at: tensor<2x1xi32>):
    %0 = "stablehlo.compare"(%x, %x) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (!vector, !vector) -> tensor<4xi1> loc(#later)
    %1 = "stablehlo.gather"(%table, %at) {dimension_numbers = #rows, slice_sizes = array<i64: 1, 4>} : (tensor<3x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32> loc(callsite("f"(#file) at "g"("main.py":3:1)))
    %2 = "stablehlo.sort"(%x) <{is_stable = true}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %less = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      "stablehlo.return"(%less) : (tensor<i1>) -> ()
    }) {test.any = [1, 2.5 : f16, "s", @main, @a::@b, {k = i32}, affine_map<(d0) -> (d0)>, array<f32: 1.0>]} : (!vector) -> !vector loc(fused<"why">[#file, "b"])
    %3 = "chlo.constant_like"(%x) <{value = 1.5 : f32}> : (!vector) -> !vector
    "func.return"(%2) : (!vector) -> ()
  }) : () -> ()
}) : () -> ()
#later = loc("jit(f)/ne"(#file))
