// RUN: --set plugins.policy.max-peak-memory="1KiB"
// Of three arrays of 4 KiB, only the one between the two moves is on the device.
// EXPECT error [policy.peak-memory]: on each device the estimated peak memory is 4 KiB, over the budget of 1 KiB
func.func @main(%kept: tensor<1024xf32> {mhlo.memory_kind = "pinned_host"}) -> tensor<1024xf32> {
  %near = stablehlo.custom_call @annotate_device_placement(%kept) {mhlo.frontend_attributes = {_xla_buffer_placement = "device"}} : (tensor<1024xf32>) -> tensor<1024xf32>
  %far = stablehlo.custom_call @annotate_device_placement(%near) {mhlo.frontend_attributes = {_xla_buffer_placement = "pinned_host"}} : (tensor<1024xf32>) -> tensor<1024xf32>
  return %far : tensor<1024xf32>
}
