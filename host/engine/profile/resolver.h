// From the user's choice and an input's path to the plan for that input.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/engine/plugins/loader.h"
#include "host/engine/plugins/plan.h"

namespace hlocheck {

// Which profiles apply, and what is set on top of them.
struct ProfileChoice {
  std::string config;
  std::vector<std::string> profiles;
  bool isolated = false;
  std::vector<std::string> assignments;  // KEY=VALUE
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;
  std::string name_prefix;  // Comes before `config`, `set` and the others in messages.
};

// Not for use by several threads, though the plans that it gives are.
class PlanResolver {
 public:
  PlanResolver(ProfileChoice choice, PluginLoader& loader, DebugLog log);
  ~PlanResolver();

  // For a file, a folder or `-`. The plan lasts as long as the resolver. Throws Error.
  const Plan& PlanFor(const std::string& path);

  // The same for a path that is no folder, and quicker for one in the folder of the last.
  const Plan& PlanForFile(const std::string& path);

 private:
  class Cache;

  PluginLoader& loader_;
  std::unique_ptr<Cache> cache_;
  std::string last_folder_;
  const Plan* last_folders_plan_ = nullptr;  // If all its files have the same.
};

}  // namespace hlocheck
