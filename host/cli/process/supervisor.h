// A plugin can end the process with any status, by means that no handler sees. So once a third
// party's is loaded, the work goes on in a child, and the parent vouches for its exit status.
#pragma once

#include <string_view>

namespace hlocheck {

// Without this, the others do nothing.
void AllowSupervision();

// Call it before the plugin is loaded, while there is only one thread. It returns in the child.
void SupervisePlugin(std::string_view name);

// Adds `change` to the number of threads that are running the plugin.
void CountThreadsInside(std::string_view plugin, int change);

// Says that hlocheck itself ends the run, and with which status. Safe in a signal handler.
void SettleExitStatus(int status);

}  // namespace hlocheck
