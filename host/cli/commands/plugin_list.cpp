#include <algorithm>

#include "core/support/error.h"
#include "host/cli/commands/commands.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/process/installation.h"
#include "host/support/table.h"

namespace hlocheck {
namespace {

int RunPluginList(const Arguments& arguments) {
  Engine engine(arguments.engine());
  const Plan& plan = engine.PlanFor(".");
  int status = kExitClean;
  std::vector<TableRow> rows{{"PLUGIN", "VERSION", "STATE", "RULES", "SUMMARY"}};
  for (const std::string& name : engine.loader().Available()) {
    try {
      const Plugin& plugin = engine.loader().Load(name);
      const bool is_on = std::ranges::count(plan.plugins, &plugin, &PlannedPlugin::plugin) != 0;
      const bool is_bundled = plugin.path.starts_with(BundledPluginFolder() + '/');
      const std::string_view version =
          is_bundled && plugin.version.empty() ? HLOCHECK_VERSION : plugin.version;
      rows.push_back({name, std::string(version), is_on ? "on" : "off",
                      std::to_string(plugin.rules.size()), std::string(plugin.summary)});
    } catch (const Error& error) {
      LogError(error.what());
      status = kExitTrouble;
    }
  }
  Print(TableText(std::move(rows)));
  return status;
}

}  // namespace

Command PluginListCommand() {
  return {"list", "List the plugins that can be found", &RunPluginList};
}

}  // namespace hlocheck
