#pragma once

#include <memory>

#include "host/engine/plugins/loader.h"
#include "host/engine/plugins/plan.h"
#include "host/engine/profile/settings.h"

namespace hlocheck {

// Loads the plugins that `settings` need, and no others. Throws Error for an unknown plugin, rule
// or option.
std::unique_ptr<Plan> MakePlan(Settings settings, PluginLoader& loader);

}  // namespace hlocheck
