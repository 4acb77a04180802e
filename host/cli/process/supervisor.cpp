#include "host/cli/process/supervisor.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <vector>

#include "core/support/format.h"
#include "host/cli/log.h"
#include "host/cli/process/exit_status.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

struct SupervisedPlugin {
  std::array<char, 64> name{};
  std::atomic<int> threads_inside = 0;

  std::string_view Name() const { return {name.data(), strnlen(name.data(), name.size())}; }
};

// In memory that the parent and the child share.
struct Supervision {
  std::atomic<int> status = -1;
  std::array<SupervisedPlugin, 32> plugins;
};

bool is_supervision_allowed = false;
Supervision* supervision = nullptr;

[[noreturn]] void AwaitChild(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  if (supervision->status >= 0) _exit(supervision->status);
  std::vector<std::string_view> inside;
  for (const SupervisedPlugin& plugin : supervision->plugins) {
    if (plugin.threads_inside > 0) inside.push_back(plugin.Name());
  }
  LogError(Format(
      "{} ended the process with status {} before the run was over; with --isolate, `check` names "
      "the file and goes on to the others",
      inside.empty() ? "a plugin" : Format("plugin `{}`", Join(inside, "` or `")),
      WEXITSTATUS(status)));
  _exit(kExitTrouble);
}

void BeginSupervision() {
  void* memory =
      mmap(nullptr, sizeof(Supervision), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  // If whoever started us ignores this signal, the child ends without a trace.
  std::signal(SIGCHLD, SIG_DFL);
  std::fflush(nullptr);
  if (memory != MAP_FAILED) supervision = new (memory) Supervision();
  const pid_t child = supervision != nullptr ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child != 0) AwaitChild(child);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

}  // namespace

void AllowSupervision() { is_supervision_allowed = true; }

void SupervisePlugin(std::string_view name) {
  if (!is_supervision_allowed) return;
  if (supervision == nullptr) BeginSupervision();
  for (SupervisedPlugin& plugin : supervision->plugins) {
    if (plugin.Name() == name) return;
    if (!plugin.Name().empty()) continue;
    name.copy(plugin.name.data(), plugin.name.size());
    return;
  }
}

void CountThreadsInside(std::string_view plugin, int change) {
  if (supervision == nullptr) return;
  for (SupervisedPlugin& each : supervision->plugins) {
    if (each.Name() == plugin) each.threads_inside += change;
  }
}

void SettleExitStatus(int status) {
  if (supervision != nullptr) supervision->status = status;
}

}  // namespace hlocheck
