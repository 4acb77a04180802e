// A forked process that checks one file.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include "host/cli/process/crash_guard.h"
#include "host/engine/file_report.h"

namespace hlocheck {

struct IsolatedJob {
  std::string path;
  const Plan* plan;
  std::function<FileReport()> check;
};

class Worker {
 public:
  // Call it with no other thread running. Throws Error if no process can be started.
  Worker(IsolatedJob job, std::chrono::duration<double> time_limit);
  // Kills the process, if it has not ended.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  pid_t pid() const { return pid_; }
  // Takes what `wait` said of the process. If it left no report, the `failure` says why.
  FileReport Finish(int status);

 private:
  [[noreturn]] void Work(pid_t parent) noexcept;
  std::string Deed(int status) const;
  std::string Blame(const std::string& deed) const;

  IsolatedJob job_;
  std::chrono::duration<double> time_limit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> report_file_;
  std::unique_ptr<Activity, void (*)(Activity*)> activity_;  // In memory that both share.
  pid_t pid_ = 0;
};

}  // namespace hlocheck
