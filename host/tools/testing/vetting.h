// Finds the slips in a plugin's declarations that do not keep it from loading.
#pragma once

#include <string>
#include <vector>

#include "host/engine/plugins/loader.h"

namespace hlocheck {

// Adds a line to `faults` for each sure mistake, and to `doubts` for each doubtful one.
void VetDeclarations(const Plugin& plugin, PluginLoader& loader, std::vector<std::string>& faults,
                     std::vector<std::string>& doubts);

}  // namespace hlocheck
