#include <csignal>
#include <exception>
#include <string>
#include <vector>

#include "host/cli/arguments.h"
#include "host/plugins/crash_guard.h"
#include "host/support/exit_status.h"
#include "host/support/log.h"
#include "host/support/output.h"

int main(int argc, char** argv) {
  using namespace hlocheck;
  GuardAgainstCrashes();
  // A limit on file sizes is then an error to report, like a full disk, and not the end.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Arguments arguments = ParseArguments(std::vector<std::string>(argv + 1, argv + argc));
    SetLogVerbosity(arguments.report.verbosity);
    const int status = arguments.command != nullptr ? arguments.command(arguments) : kExitClean;
    FlushOutput();
    SettleExitStatus(status);
    return status;
  } catch (const std::exception& error) {
    LogError(error.what());
    SettleExitStatus(kExitTrouble);
    return kExitTrouble;
  }
}
