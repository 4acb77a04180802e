#include "host/cli/process/worker.h"

#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <system_error>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/process/report_codec.h"

namespace hlocheck {
namespace {

void RequireOfSystem(bool has_worked) {
  if (has_worked) return;
  throw Error(Format("cannot start a worker: {}", std::generic_category().message(errno)));
}

std::FILE* NewMemoryFile() {
  const int descriptor = memfd_create("report", MFD_CLOEXEC);
  std::FILE* file = descriptor >= 0 ? fdopen(descriptor, "r+") : nullptr;
  RequireOfSystem(file != nullptr);
  return file;
}

Activity* NewSharedActivity() {
  void* memory =
      mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  RequireOfSystem(memory != MAP_FAILED);
  return new (memory) Activity();
}

// By SIGKILL, which no plugin can block or catch.
bool KillSelfAfter(std::chrono::duration<double> delay) {
  const int64_t nanoseconds = std::chrono::nanoseconds::period::den;
  const int64_t total = std::chrono::ceil<std::chrono::nanoseconds>(delay).count();
  const itimerspec when{.it_value = {total / nanoseconds, total % nanoseconds}};
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGKILL;
  timer_t timer{};
  return timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 &&
         timer_settime(timer, 0, &when, nullptr) == 0;
}

std::string WholeFile(std::FILE* file) {
  std::fseek(file, 0, SEEK_END);
  std::string bytes(static_cast<size_t>(std::ftell(file)), '\0');
  std::rewind(file);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  return bytes;
}

}  // namespace

Worker::Worker(IsolatedJob job, std::chrono::duration<double> time_limit)
    : job_(std::move(job)),
      time_limit_(time_limit),
      report_file_(NewMemoryFile(), &std::fclose),
      activity_(NewSharedActivity(), [](Activity* shared) { munmap(shared, sizeof *shared); }) {
  const pid_t parent = getpid();
  pid_ = fork();
  RequireOfSystem(pid_ >= 0);
  if (pid_ == 0) Work(parent);
}

Worker::~Worker() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Worker::Work(pid_t parent) noexcept {
  LeaveCrashesToParent(*activity_);
  // Neither the parent's buffered output nor a plugin's printing may reach the report.
  __fpurge(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent || !KillSelfAfter(time_limit_)) _exit(kExitTrouble);

  const std::string bytes = EncodeReport(job_.check());
  std::fwrite(bytes.data(), 1, bytes.size(), report_file_.get());
  std::fflush(report_file_.get());
  std::fflush(stdout);
  _exit(kExitClean);
}

FileReport Worker::Finish(int status) {
  pid_ = 0;
  if (std::optional<FileReport> report = DecodeReport(WholeFile(report_file_.get()))) {
    return std::move(*report);
  }
  return {.path = job_.path, .failure = Format("{}: {}", job_.path, Blame(Deed(status)))};
}

std::string Worker::Deed(int status) const {
  if (WIFEXITED(status)) return Format("exited with status {}", WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  if (signal == SIGKILL && std::chrono::steady_clock::now() - start_ >= time_limit_) {
    return Format("ran past the --timeout of {} s", time_limit_.count());
  }
  const std::string_view name = CrashSignalName(signal);
  return name.empty() ? Format("was killed by signal {}", signal) : Format("crashed with {}", name);
}

// The worker may have written anything to the shared memory, so its pointers are only compared.
std::string Worker::Blame(const std::string& deed) const {
  for (const PlannedPlugin& planned : job_.plan->plugins) {
    const Plugin& plugin = *planned.plugin;
    if (plugin.name.data() != activity_->plugin.data()) continue;
    for (const Rule& rule : plugin.rules) {
      if (&rule == activity_->rule) {
        return Format("plugin `{}` {} in rule `{}`", plugin.name, deed, rule.id);
      }
    }
    return Format("plugin `{}` {}", plugin.name, deed);
  }
  return Format("the worker {}", deed);
}

}  // namespace hlocheck
