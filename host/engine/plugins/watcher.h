// Lets the program around an engine know whose code is running, so that it can name a plugin that
// crashes.
#pragma once

#include <string_view>

#include "core/ir/finding.h"

namespace hlocheck {

struct Activity {
  std::string_view plugin;     // Empty for hlocheck's own code.
  const Rule* rule = nullptr;  // Null outside a check.
};

class PluginWatcher {
 public:
  virtual ~PluginWatcher() = default;

  // Before a shared object that is not hlocheck's own is opened.
  virtual void WillLoadThirdParty(std::string_view plugin) = 0;
  // Gives the place where this thread says what it is doing, until it leaves.
  virtual Activity& Enter(std::string_view plugin) = 0;
  virtual void Leave() = 0;
};

// While it lasts, this thread is running `plugin`.
class InsidePlugin {
 public:
  InsidePlugin(PluginWatcher* watcher, std::string_view plugin)
      : watcher_(watcher), activity_(watcher != nullptr ? watcher->Enter(plugin) : unwatched_) {}
  ~InsidePlugin() {
    if (watcher_ != nullptr) watcher_->Leave();
  }
  InsidePlugin(const InsidePlugin&) = delete;
  InsidePlugin& operator=(const InsidePlugin&) = delete;

  const Rule* rule() const { return activity_.rule; }
  void set_rule(const Rule* rule) { activity_.rule = rule; }

 private:
  PluginWatcher* watcher_;
  Activity unwatched_;
  Activity& activity_;
};

}  // namespace hlocheck
