// A sharding's grid of tiles, and the devices that fill it.
#pragma once

#include "fault.h"

namespace hlocheck::sharding {

// What XLA rejects in a sharding that is no tuple, apart from a grid of another size than
// `device_count`. That is 0 if the module does not state it.
Verdict JudgeGrid(Sharding sharding, Type type, int64_t device_count);

// What XLA accepts, though the sharding does not give each tile a device.
Verdict JudgeFilling(Sharding sharding);

// Whether every device gets the same tile under both. True where an unfilled grid leaves it open.
bool PlacesAlike(Sharding a, Sharding b);

}  // namespace hlocheck::sharding
