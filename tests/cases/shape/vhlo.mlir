// VHLO as text has the checks of StableHLO, whatever the version in an op's name.
!matrix = !vhlo.tensor_v1<2x3x!vhlo.f32_v1>
!vector = !vhlo.tensor_v1<3x!vhlo.f32_v1>
!flag = !vhlo.tensor_v1<!vhlo.bool_v1>
module {
  vhlo.func_v1 @main(%x: !matrix, %v: !vector, %flag: !flag) -> (!vector) {
    %chosen = "vhlo.if_v1"(%flag) ({
      "vhlo.return_v1"(%v) : (!vector) -> ()
    }, {
      "vhlo.return_v1"(%v) : (!vector) -> ()
    }) : (!flag) -> !vector
    // EXPECT error [shape.operand]: vhlo.dot_v1 needs dimension 0 of `%v` (`tensor<3xf32>`) and dimension 0 of `%x` (`tensor<2x3xf32>`) to be equal, but they are 3 and 2
    %unpaired = "vhlo.dot_v1"(%v, %x) <{precision_config = #vhlo.array_v1<[]>}> : (!vector, !matrix) -> !vector
    // EXPECT error [shape.operand]: vhlo.add_v1 needs operands of the same dimensions, but `%v` is `tensor<3xf32>` and `%x` is `tensor<2x3xf32>`; see add (C1)
    %unlike = "vhlo.add_v1"(%v, %x) : (!vector, !matrix) -> !vector
    "vhlo.return_v1"(%chosen) : (!vector) -> ()
  } {arg_attrs = #vhlo.array_v1<[]>, res_attrs = #vhlo.array_v1<[]>, sym_visibility = #vhlo.string_v1<"">}
}
