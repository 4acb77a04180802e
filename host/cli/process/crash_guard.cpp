#include "host/cli/process/crash_guard.h"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "host/cli/process/exit_status.h"
#include "host/cli/process/supervisor.h"
#include "host/support/escape.h"

namespace hlocheck {
namespace {

struct CrashSignal {
  int number;
  std::string_view name;
  struct sigaction earlier = {};
};

std::array<CrashSignal, 6> crash_signals{{{SIGSEGV, "SIGSEGV"},
                                          {SIGBUS, "SIGBUS"},
                                          {SIGILL, "SIGILL"},
                                          {SIGFPE, "SIGFPE"},
                                          {SIGABRT, "SIGABRT"},
                                          {SIGTRAP, "SIGTRAP"}}};

thread_local Activity own_activity;
thread_local const CrashScene* current_scene = nullptr;
Activity* shared_activity = nullptr;

// It runs in a signal handler, so it allocates nothing and takes no lock.
void WriteLastWords(std::initializer_list<std::string_view> pieces) {
  std::array<char, 8192> line;
  size_t size = 0;
  for (const std::string_view piece : pieces)
    size += piece.copy(&line[size], line.size() - 1 - size);
  line[size++] = '\n';
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), size);
}

void ExitIfInsidePlugin(std::string_view deed, std::string_view cause) {
  const auto [plugin, rule] = own_activity;
  if (plugin.empty()) return;
  const std::string_view file =
      current_scene != nullptr ? std::string_view(current_scene->prefix()) : "";
  WriteLastWords({"hlocheck: error: ", file, "plugin `", plugin, "` ", deed, cause,
                  rule != nullptr ? " in rule `" : "", rule != nullptr ? rule->id : "",
                  rule != nullptr ? "`" : "",
                  file.empty() ? "" : "; with --isolate, `check` goes on to the other files"});
  SettleExitStatus(kExitTrouble);
  _exit(kExitTrouble);
}

void RestoreEarlierHandlers() {
  for (const CrashSignal& each : crash_signals) sigaction(each.number, &each.earlier, nullptr);
}

void ExitIfFileShrank(const void* address) {
  const std::string_view text = current_scene != nullptr ? current_scene->text() : "";
  if (reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(text.data()) >=
      text.size()) {
    return;
  }
  WriteLastWords({"hlocheck: error: ", current_scene->prefix(),
                  "the file shrank, or its device failed, while it was being checked"});
  SettleExitStatus(kExitTrouble);
  _exit(kExitTrouble);
}

void OnCrash(int signal, siginfo_t* fault, void* /*context*/) {
  if (signal == SIGBUS) ExitIfFileShrank(fault->si_addr);
  ExitIfInsidePlugin("crashed with ", CrashSignalName(signal));
  if (current_scene != nullptr) {
    WriteLastWords({"hlocheck: error: ", current_scene->prefix(), "hlocheck crashed with ",
                    CrashSignalName(signal),
                    ", which is a bug in it or in a plugin that ran before"});
  }
  RestoreEarlierHandlers();
  raise(signal);
}

class ActivityWatcher : public PluginWatcher {
  void WillLoadThirdParty(std::string_view plugin) override { SupervisePlugin(plugin); }
  Activity& Enter(std::string_view plugin) override {
    CountThreadsInside(plugin, 1);
    return Current() = {plugin};
  }
  void Leave() override { CountThreadsInside(std::exchange(Current(), {}).plugin, -1); }

  static Activity& Current() {
    return shared_activity != nullptr ? *shared_activity : own_activity;
  }
};

}  // namespace

PluginWatcher& CrashWatcher() {
  static ActivityWatcher watcher;
  return watcher;
}

std::string_view CrashSignalName(int signal) {
  for (const CrashSignal& each : crash_signals) {
    if (each.number == signal) return each.name;
  }
  return {};
}

void GuardAgainstCrashes() {
  struct sigaction action = {};
  action.sa_sigaction = &OnCrash;
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  for (CrashSignal& each : crash_signals) sigaction(each.number, &action, &each.earlier);
  AllowSupervision();
  std::atexit([] { ExitIfInsidePlugin("called exit()", ""); });
}

void LeaveCrashesToParent(Activity& shared) {
  shared_activity = &shared;
  for (const CrashSignal& each : crash_signals) std::signal(each.number, SIG_DFL);
}

CrashScene::CrashScene(std::string_view path)
    : prefix_(Printable(path) + ": "), outer_(current_scene) {
  const stack_t stack{.ss_sp = handler_stack_.data(), .ss_size = handler_stack_.size()};
  sigaltstack(&stack, &outer_stack_);
  current_scene = this;
}

CrashScene::~CrashScene() {
  current_scene = outer_;
  sigaltstack(&outer_stack_, nullptr);
}

}  // namespace hlocheck
