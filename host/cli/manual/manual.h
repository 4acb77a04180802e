// Writes the man page and the shell completions. The build runs this; it is not installed.
#pragma once

#include <string>
#include <vector>

#include "host/cli/command.h"

namespace hlocheck {

// A command with the words that lead to it, each after a space: " plugin new", or "" for the root.
struct PlacedCommand {
  std::string path;
  const Command* usage;
};

// The root first, and each command before its own commands.
using PlacedCommands = std::vector<PlacedCommand>;

std::string ManPage(const PlacedCommands& commands);
std::string BashCompletion(const PlacedCommands& commands);
std::string ZshCompletion(const PlacedCommands& commands);
std::string FishCompletion(const PlacedCommands& commands);

}  // namespace hlocheck
