func.func private @declared(tensor<4xf32>) -> tensor<4xf32>

func.func @main(%x: tensor<4xf32>, %any: tensor<?xf32>) {
  %right = call @declared(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: call passes 2 operands, but its callee `@declared` has 1 parameter
  %two = call @declared(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: operand 0 is `tensor<?xf32>`, but callee `@declared` takes `tensor<4xf32>` there
  %inexact = call @declared(%any) : (tensor<?xf32>) -> tensor<4xf32>
  // EXPECT error [shape.signature]: call declares `tensor<5xf32>`, but its callee `@declared` returns `tensor<4xf32>`
  %resized = call @declared(%x) : (tensor<4xf32>) -> tensor<5xf32>
  return
}
