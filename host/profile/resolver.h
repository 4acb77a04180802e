// From the command line and an input's path to the plan for that input.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/plugins/loader.h"
#include "host/plugins/plan.h"

namespace hlocheck {

// The flags that choose and change profiles.
struct ProfileFlags {
  std::string config;
  std::vector<std::string> profiles;
  bool isolated = false;
  std::vector<std::string> assignments;  // KEY=VALUE
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;
  std::vector<std::string> plugin_dirs;
};

// Not for use by several threads, though the plans that it gives are.
class PlanResolver {
 public:
  explicit PlanResolver(ProfileFlags flags);
  ~PlanResolver();

  // For a file, a folder or `-`. The plan lasts as long as the resolver. Throws Error.
  const Plan& PlanFor(const std::string& path);

  // The same for a path that is no folder, and quicker for one in the folder of the last.
  const Plan& PlanForFile(const std::string& path);

  PluginLoader& loader() { return loader_; }

 private:
  class Cache;

  PluginLoader loader_;
  std::unique_ptr<Cache> cache_;
  std::string last_folder_;
  const Plan* last_folders_plan_ = nullptr;  // If all its files have the same.
};

}  // namespace hlocheck
