// Each command has a file of its own, and a row in table.cpp.
#pragma once

#include "host/cli/arguments.h"
#include "host/cli/command.h"

namespace hlocheck {

Command CheckCommand();
Command FixCommand();
Command BlameCommand();
Command DiffCommand();
Command GraphCommand();
Command ShardsCommand();
Command CostCommand();
Command RulesCommand();
Command ConfigCommand();
Command PluginListCommand();
Command PluginNewCommand();
Command PluginTestCommand();

}  // namespace hlocheck
