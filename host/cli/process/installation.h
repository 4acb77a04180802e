// Where hlocheck's other files are. Each is found from the program's own path, so that an
// installation can be moved.
#pragma once

#include <string>
#include <vector>

#include "host/engine/plugins/loader.h"

namespace hlocheck {

struct Installation {
  std::string program;
  std::vector<EmbeddedPlugin> plugins;  // Those that Python offers, if it runs the program.
};

// It is set once, at the start.
Installation& TheInstallation();

std::string BundledPluginFolder();
std::string IncludeFolder();

}  // namespace hlocheck
