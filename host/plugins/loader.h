// Finds and loads plugins: from `--plugin-dir`, HLOCHECK_PLUGIN_PATH and the installation, in that
// order, and from nowhere else. Not for use by several threads.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/plugins/plugin.h"

namespace hlocheck {

// The names of the plugins in these folders, sorted. Loads nothing.
std::vector<std::string> PluginsIn(std::span<const std::string> folders);

class PluginLoader {
 public:
  explicit PluginLoader(std::vector<std::string> plugin_dirs);

  // These two load nothing.
  bool Has(std::string_view name) const { return !Find(name).empty(); }
  std::vector<std::string> Available() const { return PluginsIn(folders_); }

  const std::vector<std::string>& folders() const { return folders_; }
  // Says that there is no such plugin, and how to supply it.
  std::string Missing(std::string_view name) const;

  // Loads it once. Throws Error if it is missing or is no plugin.
  const Plugin& Load(std::string_view name);

 private:
  std::string Find(std::string_view name) const;

  std::vector<std::string> folders_;
  std::map<std::string, std::unique_ptr<Plugin>, std::less<>> loaded_;
};

}  // namespace hlocheck
