#include "host/cli/process/interruptions.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace hlocheck {
namespace {

std::atomic<int> deferring_threads = 0;
std::atomic<int> deferred_signal = 0;

void EndIfNoneDefers() {
  if (deferred_signal == 0 || deferring_threads != 0) return;
  std::signal(deferred_signal, SIG_DFL);
  raise(deferred_signal);
}

void OnInterruption(int signal) {
  deferred_signal = signal;
  EndIfNoneDefers();
}

}  // namespace

DeferInterruptions::DeferInterruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction present {};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler != SIG_IGN) std::signal(signal, &OnInterruption);
  }
  ++deferring_threads;
  if (deferred_signal == 0) return;
  // The process is about to end, so no further work may start.
  --deferring_threads;
  EndIfNoneDefers();
  for (;;) pause();
}

DeferInterruptions::~DeferInterruptions() {
  --deferring_threads;
  EndIfNoneDefers();
}

}  // namespace hlocheck
