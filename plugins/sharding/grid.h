// A sharding's grid of tiles, and the devices that fill it.
#pragma once

#include "fault.h"

namespace hlocheck::sharding {

// Each is for a sharding that is no tuple, and gives what XLA rejects.
MaybeFault JudgeRank(Sharding sharding, Type type);
// Passes over a grid of another size than `device_count`, which is 0 if the module does not say.
MaybeFault JudgeDevices(Sharding sharding, int64_t device_count);

// What XLA accepts, though the sharding does not give each tile a device.
MaybeFault JudgeFilling(Sharding sharding);

// Whether every device gets the same tile under both. True where an unfilled grid leaves it open.
bool PlacesAlike(Sharding a, Sharding b);

}  // namespace hlocheck::sharding
