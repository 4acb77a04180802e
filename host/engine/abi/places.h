// From a place that a plugin names to where it is in the module and in the user's program.
#pragma once

#include "core/ir/locate.h"
#include "host/engine/abi/run.h"

namespace hlocheck {

// Fails the run if there is no such place.
std::optional<Location> LocateChecked(Run& run, const Place& place);

// Empty unless the place is a node. It must exist.
std::vector<Frame> OriginOfNode(Run& run, const Place& place);

}  // namespace hlocheck
