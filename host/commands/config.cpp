#include "core/support/error.h"
#include "core/support/format.h"
#include "host/commands/commands.h"
#include "host/support/exit_status.h"
#include "host/support/output.h"
#include "host/support/table.h"

namespace hlocheck {

// What it prints is itself a valid profile.
int RunConfig(const Arguments& arguments) {
  if (arguments.paths.size() > 1) throw Error("`hlocheck config` takes one path");
  PlanResolver resolver(arguments.profile);
  const Plan& plan = resolver.PlanFor(arguments.paths.empty() ? "." : arguments.paths.front());
  std::vector<TableRow> rows;
  rows.reserve(plan.settings.size());
  for (const auto& [key, value, origin] : plan.settings) {
    rows.push_back({Format("{} = {}", key, value), "# " + origin});
  }
  Print(TableText(std::move(rows)));
  return kExitClean;
}

}  // namespace hlocheck
