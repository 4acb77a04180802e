// Checks a profile's values against the options that a plugin declares.
#pragma once

#include <string>
#include <string_view>

#include "host/engine/plugins/plan.h"
#include "host/engine/profile/settings.h"

namespace hlocheck {

// Fills `planned.options`, and adds them to the plan's settings in force. Throws Error.
void ResolveOptions(const PluginSettings& settings, PlannedPlugin& planned, Plan& plan);

// "a list of strings".
std::string_view OptionTypeName(const PluginOption& option);

// As TOML; empty if it has none.
std::string DefaultText(const PluginOption& option);

}  // namespace hlocheck
