// The table of commands, and the flags that they share.
#include <algorithm>
#include <utility>

#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::vector<Command> AllCommands() {
  return {CheckCommand(),
          FixCommand(),
          BlameCommand(),
          DiffCommand(),
          GraphCommand(),
          ShardsCommand(),
          CostCommand(),
          RulesCommand(),
          ConfigCommand(),
          {.name = "plugin",
           .description = "For plugin authors",
           .commands = {PluginListCommand(), PluginNewCommand(), PluginTestCommand()}}};
}

void AddGroup(Command& program, const std::string& group, std::vector<Flag> flags) {
  for (Flag& flag : flags) program.flags.emplace_back(std::move(flag)).group = group;
}

Command MakeProgram() {
  using enum Flag::Repeats;
  Command program{.name = "hlocheck",
                  .description = "Checks XLA HLO and StableHLO modules",
                  .commands = AllCommands()};
  std::vector<std::string> formats;
  for (const Command& command : program.commands) {
    for (const std::string& format : command.formats) {
      if (std::ranges::count(formats, format) == 0) formats.push_back(format);
    }
  }
  AddGroup(program, "Options",
           {{"help", "h", "", "Print this help"},
            {"version", "", "", "Print the version"},
            {"include-dir", "", "", "Print the folder to give a plugin's compiler with -I"}});
  AddGroup(program, "Profile",
           {{"config", "", "FILE", "Use this profile, not the nearest hlocheck.toml"},
            {"profile", "", "NAME", "Apply a bundled profile on top", kYes},
            {"isolated", "", "", "Look for no hlocheck.toml"},
            {"set", "", "KEY=VALUE", "Set a profile key", kYes},
            {"select", "", "RULES", "Report only these rules or plugins", kAlsoByCommas},
            {"ignore", "", "RULES", "Do not report these rules or plugins", kAlsoByCommas},
            {"fail-on", "", "SEVERITY", "Exit with 1 from: error, warning, note or never"},
            {"plugin-dir", "", "DIR", "Look for plugins here first", kYes}});
  AddGroup(program, "Output",
           {{"format", "", Format("{{{}}}", Join(formats, ",")), "The report's format"},
            {"color", "", "{auto,always,never}", "When to use colour"},
            {"jobs", "j", "N", "Files to check at once (default: one a core)"},
            {"verbose", "v", "", "List notes too, and log what hlocheck does"},
            {"quiet", "q", "", "Print only errors and warnings"}});
  AddGroup(program, kCheckGroup, std::exchange(program.commands.front().flags, {}));
  return program;
}

}  // namespace

const Command& Program() {
  static const Command kProgram = MakeProgram();
  return kProgram;
}

}  // namespace hlocheck
