// Finds and loads plugins, from where it is told and from nowhere else. Not for several threads.
#pragma once

#include <hlocheck/hlocheck.h>

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/engine/log.h"
#include "host/engine/plugins/plugin.h"
#include "host/engine/plugins/watcher.h"

namespace hlocheck {

// A plugin that is part of the program, and no file.
struct EmbeddedPlugin {
  std::string name;
  decltype(hlocheck_embedded_plugin::entry) entry;
  void* user_data;
};

// In the order in which they are searched.
struct PluginSources {
  std::vector<EmbeddedPlugin> embedded;
  std::vector<std::string> folders;
  std::string bundled_folder;
  // Ends "give the folder that holds `NAME.so`", in the program's own terms.
  std::string how_to_add_folder = "as a folder of plugins";
  PluginWatcher* watcher = nullptr;
};

// The names of the plugins in these folders, sorted. Loads nothing.
std::vector<std::string> PluginsIn(std::span<const std::string> folders,
                                   std::string_view ending = ".so");

class PluginLoader {
 public:
  PluginLoader(PluginSources sources, DebugLog log);

  // These three load nothing, and are safe on any thread.
  bool Has(std::string_view name) const;
  std::vector<std::string> Available() const;
  PluginWatcher* watcher() const { return sources_.watcher; }

  // Whether that name gives one of hlocheck's own plugins.
  bool IsBundled(std::string_view name) const;
  // Says that there is no such plugin, and how to supply it.
  std::string Missing(std::string_view name) const;
  // Loads it once. Throws Error if it is missing or is no plugin.
  const Plugin& Load(std::string_view name);

 private:
  const EmbeddedPlugin* FindEmbedded(std::string_view name) const;
  std::string FindFile(std::string_view name) const;
  bool IsBundledFile(std::string_view name, const std::string& path) const;
  std::unique_ptr<Plugin> LoadFile(std::string_view name) const;

  PluginSources sources_;  // Its folders end with the bundled one.
  DebugLog log_;
  std::map<std::string, std::unique_ptr<Plugin>, std::less<>> loaded_;
};

}  // namespace hlocheck
