#include <algorithm>

#include "core/support/error.h"
#include "host/commands/commands.h"
#include "host/plugins/installation.h"
#include "host/support/exit_status.h"
#include "host/support/log.h"
#include "host/support/output.h"
#include "host/support/table.h"

namespace hlocheck {

int RunPluginList(const Arguments& arguments) {
  PlanResolver resolver(arguments.profile);
  const Plan& plan = resolver.PlanFor(".");
  int status = kExitClean;
  std::vector<TableRow> rows{{"PLUGIN", "VERSION", "STATE", "RULES", "SUMMARY"}};
  for (const std::string& name : resolver.loader().Available()) {
    try {
      const Plugin& plugin = resolver.loader().Load(name);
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

}  // namespace hlocheck
