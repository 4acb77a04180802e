#include "host/cli/output.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/progress.h"

namespace hlocheck {
namespace {

bool is_mid_line = false;

[[noreturn]] void ThrowUnwritable(std::string_view what = "the output") {
  // The parent process may have left the signal ignored.
  if (errno == EPIPE) {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  }
  throw Error(Format("cannot write {}: {}", what, std::generic_category().message(errno)));
}

}  // namespace

void Print(std::string_view text) {
  if (text.empty()) return;
  Progress::Erase();
  is_mid_line = !text.ends_with('\n');
  if (std::fwrite(text.data(), text.size(), 1, stdout) != 1) ThrowUnwritable();
}

void FlushOutput() {
  if (std::fflush(stdout) != 0) ThrowUnwritable();
}

void RedirectOutput(const std::string& path) {
  const std::string quoted = Format("`{}`", path);
  FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr || dup2(fileno(file), STDOUT_FILENO) < 0) ThrowUnwritable(quoted);
  if (fileno(file) != STDOUT_FILENO) std::fclose(file);
}

bool TerminalIsMidLine() { return is_mid_line && isatty(STDOUT_FILENO) != 0; }

}  // namespace hlocheck
