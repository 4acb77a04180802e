// Says who is to blame when the process dies in the middle of its work.
#pragma once

#include <array>
#include <csignal>
#include <string>
#include <string_view>

#include "core/ir/finding.h"
#include "host/plugins/supervisor.h"

namespace hlocheck {

// Whose code a thread is running.
struct Activity {
  std::string_view plugin;     // Empty for hlocheck's own.
  const Rule* rule = nullptr;  // Null outside a check.
};

Activity& ThisThreadsActivity();

// Such as "SIGSEGV"; empty for a signal that is no sign of a crash.
std::string_view CrashSignalName(int signal);

// From now on, a plugin that crashes or calls exit() is named, and the exit status is 2.
void GuardAgainstCrashes();

// For a worker process, whose parent does the naming from `shared`: it then dies in silence.
void LeaveCrashesToParent(Activity& shared);

// While it lasts, a crash on this thread is said to be on the file at `path`. Keep it on the stack.
class CrashScene {
 public:
  explicit CrashScene(std::string_view path);
  ~CrashScene();
  CrashScene(const CrashScene&) = delete;
  CrashScene& operator=(const CrashScene&) = delete;

  const std::string& prefix() const { return prefix_; }
  // The file's bytes, which fault if they are mapped and the file shrinks.
  std::string_view text() const { return text_; }
  void set_text(std::string_view text) { text_ = text; }

 private:
  std::string prefix_;
  std::string_view text_;
  const CrashScene* outer_;
  stack_t outer_stack_{};
  // Where the handler runs, since the cause may be that the thread's own stack is full.
  std::array<char, 1 << 16> handler_stack_;
};

// While it lasts, this thread is running `plugin`.
class InsidePlugin {
 public:
  explicit InsidePlugin(std::string_view plugin) {
    activity_ = {plugin};
    CountThreadsInside(plugin, 1);
  }
  ~InsidePlugin() {
    CountThreadsInside(activity_.plugin, -1);
    activity_ = {};
  }
  InsidePlugin(const InsidePlugin&) = delete;
  InsidePlugin& operator=(const InsidePlugin&) = delete;

  const Rule* rule() const { return activity_.rule; }
  void set_rule(const Rule* rule) { activity_.rule = rule; }

 private:
  Activity& activity_ = ThisThreadsActivity();
};

}  // namespace hlocheck
