#include "host/cli/progress.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "host/cli/output.h"

namespace hlocheck {
namespace {

constexpr std::chrono::milliseconds kQuietStart{500};
constexpr std::chrono::milliseconds kRedrawInterval{100};

std::atomic<int> progress_width = 0;

}  // namespace

Progress::Progress(size_t total)
    : total_(total > 1 && isatty(STDERR_FILENO) != 0 ? total : 0),
      due_(std::chrono::steady_clock::now() + kQuietStart) {}

void Progress::Show(size_t done) {
  if (done >= total_ || std::chrono::steady_clock::now() < due_ || TerminalIsMidLine()) return;
  due_ = std::chrono::steady_clock::now() + kRedrawInterval;
  // The cursor goes back, so that another program's output covers the line.
  progress_width = std::fprintf(stderr, "checked %zu of %zu files\r", done, total_);
}

void Progress::Erase() {
  if (const int width = progress_width.exchange(0); width > 0) {
    std::fprintf(stderr, "%*s\r", width, "");
  }
}

}  // namespace hlocheck
