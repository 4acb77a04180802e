// Writes the man page and the shell completions. The build runs this; it is not installed.
#pragma once

#include <string>
#include <vector>

#include "host/cli/usage.h"

namespace hlocheck {

// A command with the words that lead to it, each after a space: " plugin new", or "" for the root.
struct PlacedCommand {
  std::string path;
  const CommandUsage* usage;
};

// The root first, and each command before its own commands.
using Commands = std::vector<PlacedCommand>;

// The words that a flag's value must be one of, or nothing.
std::vector<std::string> ChoicesOf(const ArgumentUsage& flag);

// `-j` and `--jobs`.
std::vector<std::string> SpellingsOf(const ArgumentUsage& flag);

std::string ManPage(const Commands& commands);
std::string BashCompletion(const Commands& commands);
std::string ZshCompletion(const Commands& commands);
std::string FishCompletion(const Commands& commands);

}  // namespace hlocheck
