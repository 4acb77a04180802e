#include "host/cli/process/isolate.h"

#include <sys/wait.h>

#include <algorithm>
#include <map>
#include <system_error>
#include <thread>
#include <utility>

namespace hlocheck {
namespace {

// Each worker holds a file descriptor, of which a process usually has 1024.
constexpr size_t kMostWorkers = 512;
// How far the others may run ahead of a slow file, while their reports wait in memory.
constexpr size_t kMostWaitingPerWorker = 32;

using Workers = std::map<size_t, Worker>;  // By job.

// Waits until one of them ends.
std::pair<size_t, FileReport> NextToEnd(Workers& workers) {
  for (;;) {
    int status = 0;
    const pid_t ended = wait(&status);
    if (ended < 0 && errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot wait for a worker");
    }
    for (auto& [index, worker] : workers) {
      if (worker.pid() == ended) return {index, worker.Finish(status)};
    }
  }
}

}  // namespace

void ProduceIsolated(size_t count, unsigned jobs, std::chrono::duration<double> time_limit,
                     const std::function<IsolatedJob(size_t)>& job_for,
                     const std::function<void(FileReport)>& consume) {
  // If whoever started us ignores this signal, workers end without a trace.
  std::signal(SIGCHLD, SIG_DFL);
  const size_t at_once =
      std::clamp<size_t>(jobs != 0 ? jobs : std::thread::hardware_concurrency(), 1, kMostWorkers);
  Workers workers;
  std::map<size_t, FileReport> waiting;
  size_t started = 0;
  size_t consumed = 0;
  while (consumed < count) {
    const size_t end = std::min(count, consumed + at_once * kMostWaitingPerWorker);
    for (; started < end && workers.size() < at_once; ++started) {
      workers.try_emplace(started, job_for(started), time_limit);
    }
    workers.erase(waiting.insert(NextToEnd(workers)).first->first);
    while (auto next = waiting.extract(consumed)) {
      consume(std::move(next.mapped()));
      ++consumed;
    }
  }
}

}  // namespace hlocheck
