// Says who is to blame when the process dies in the middle of its work.
#pragma once

#include <array>
#include <csignal>
#include <string>
#include <string_view>

#include "host/engine/plugins/watcher.h"

namespace hlocheck {

// For each engine of the program.
PluginWatcher& CrashWatcher();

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

}  // namespace hlocheck
