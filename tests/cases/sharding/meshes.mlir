module {
  sdy.mesh @plain = <["x"=2, "y"=2]>
  sdy.mesh @reordered = <["x"=2, "y"=2], device_ids=[3, 2, 1, 0]>
  sdy.mesh @in_order = <["x"=2], device_ids=[0, 1]>
  sdy.mesh @one_device = <[], device_ids=[7]>
  sdy.mesh @undecided = <[]>
  // EXPECT error [sharding.mesh]: mesh `@repeated_axis` has two axes named `"x"`
  sdy.mesh @repeated_axis = <["x"=2, "x"=2]>
  // EXPECT error [sharding.mesh]: axis `"x"` of mesh `@no_devices` has size 0, but needs at least 1
  sdy.mesh @no_devices = <["x"=0]>
  // EXPECT error [sharding.mesh]: mesh `@short` lists 3 devices, but its axes make 4
  sdy.mesh @short = <["x"=2, "y"=2], device_ids=[2, 1, 0]>
  // EXPECT error [sharding.mesh]: mesh `@repeated_device` lists device 1 twice
  sdy.mesh @repeated_device = <["x"=2], device_ids=[1, 1]>
  // EXPECT error [sharding.mesh]: mesh `@beyond` lists device 2, but has devices 0 to 1
  sdy.mesh @beyond = <["x"=2], device_ids=[2, 0]>
  // EXPECT error [sharding.mesh]: mesh `@negative` lists device -1, but devices are numbered from 0
  sdy.mesh @negative = <[], device_ids=[-1]>

  func.func @main(%a: tensor<8xf32>) -> tensor<8xf32> {
    %defined_below = sdy.reshard %a <@late, [{"x"}]> : tensor<8xf32>
    %in_place = sdy.reshard %a <mesh<["z"=4]>, [{"z"}]> : tensor<8xf32>
    %already_reported = sdy.reshard %a <@repeated_axis, [{"y"}]> : tensor<8xf32>
    // EXPECT error [sharding.mesh]: axis `"z"` of mesh `["z"=0]` has size 0, but needs at least 1
    %wrong_in_place = sdy.reshard %a <mesh<["z"=0]>, [{"z"}]> : tensor<8xf32>
    // EXPECT error [sharding.mesh]: mesh `@nowhere` is not defined
    %undefined = sdy.reshard %a <@nowhere, [{"x"}]> : tensor<8xf32>
    %same_mistake = sdy.reshard %a <@nowhere, [{}]> : tensor<8xf32>
    return %a : tensor<8xf32>
  }

  sdy.mesh @late = <["x"=4]>
}
