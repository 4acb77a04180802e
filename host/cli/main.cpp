#include <csignal>
#include <exception>
#include <string>
#include <vector>

#include "host/cli/arguments.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/process/supervisor.h"

int main(int argc, char** argv) {
  using namespace hlocheck;
  GuardAgainstCrashes();
  // A limit on file sizes is then an error to report, like a full disk, and not the end.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Arguments arguments = ParseArguments(std::vector<std::string>(argv + 1, argv + argc));
    SetLogVerbosity(arguments.command != nullptr ? arguments.report().verbosity : 0);
    const int status =
        arguments.command != nullptr ? arguments.command->run(arguments) : kExitClean;
    FlushOutput();
    SettleExitStatus(status);
    return status;
  } catch (const std::exception& error) {
    LogError(error.what());
    SettleExitStatus(kExitTrouble);
    return kExitTrouble;
  }
}
