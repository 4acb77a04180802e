// Checks and fixes modules. It owns nothing of its process, so any number can work side by side.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "core/formats/read.h"
#include "host/engine/file_report.h"
#include "host/engine/plugins/loader.h"
#include "host/engine/profile/resolver.h"
#include "host/engine/runner.h"

namespace hlocheck {

struct EngineOptions {
  PluginSources plugins;
  ProfileChoice profile;
  DebugLog log;
};

class Engine {
 public:
  explicit Engine(EngineOptions options)
      : loader_(std::move(options.plugins), options.log),
        resolver_(std::move(options.profile), loader_, std::move(options.log)) {}

  // As PlanResolver's, but safe on any thread. Plans and reports last as long as the engine.
  const Plan& PlanFor(const std::string& path);
  const Plan& PlanForFile(const std::string& path);

  // Not for use while another thread asks for a plan.
  PluginLoader& loader() { return loader_; }

 private:
  std::mutex mutex_;
  PluginLoader loader_;
  PlanResolver resolver_;
};

using Examiner = std::function<CheckResult(const Module&, const Plan&)>;

// Checks the modules of the file at `path`. If a plugin fails, the report's `failure` says why.
FileReport CheckModules(const Modules& modules, const std::string& path, const Plan& plan,
                        const Examiner& examine = &RunPlugins);

}  // namespace hlocheck
