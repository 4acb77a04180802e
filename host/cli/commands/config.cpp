#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/support/table.h"

namespace hlocheck {
namespace {

// What it prints is itself a valid profile.
int RunConfig(const Arguments& arguments) {
  Engine engine(arguments.engine());
  const Plan& plan = engine.PlanFor(arguments.operands.empty() ? "." : arguments.operands.front());
  std::vector<TableRow> rows;
  rows.reserve(plan.settings.size());
  for (const auto& [key, value, origin] : plan.settings) {
    rows.push_back({Format("{} = {}", key, value), "# " + origin});
  }
  Print(TableText(std::move(rows)));
  return kExitClean;
}

}  // namespace

Command ConfigCommand() {
  return {"config",
          "Print the settings in force, and their origins",
          &RunConfig,
          {Operand("PATH", "The file or folder to ask about")}};
}

}  // namespace hlocheck
