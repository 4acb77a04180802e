#pragma once

#include <memory>

#include "host/plugins/loader.h"
#include "host/plugins/plan.h"
#include "host/profile/settings.h"

namespace hlocheck {

// Loads the plugins that `settings` need, and no others. Throws Error for an unknown plugin, rule
// or option.
std::unique_ptr<Plan> MakePlan(Settings settings, PluginLoader& loader);

}  // namespace hlocheck
