#include "host/cli/program.h"

#include <csignal>
#include <exception>

#include "core/support/error.h"
#include "host/cli/arguments.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/process/supervisor.h"

namespace hlocheck {

int RunProgram(Installation installation, std::span<const std::string> words) {
  GuardAgainstCrashes();
  // A limit on file sizes is then an error to report, like a full disk, and not the end.
  std::signal(SIGXFSZ, SIG_IGN);
  int status = kExitClean;
  try {
    if (installation.program.empty()) throw Error("cannot find the installation without /proc");
    TheInstallation() = std::move(installation);
    if (const Arguments arguments = ParseArguments(words); arguments.command != nullptr) {
      SetLogVerbosity(arguments.report().verbosity);
      status = arguments.command->run(arguments);
    }
    FlushOutput();
  } catch (const std::exception& error) {
    LogError(error.what());
    status = kExitTrouble;
  }
  SettleExitStatus(status);
  return status;
}

}  // namespace hlocheck
