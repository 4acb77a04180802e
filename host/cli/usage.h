// The command line as data, from which the man page and the shell completions are written.
#pragma once

#include <string>
#include <vector>

namespace hlocheck {

// A flag, or an operand, which has no names.
struct ArgumentUsage {
  std::string long_name;  // Without dashes, as is the next.
  std::string short_name;
  std::string value;  // Such as `FILE` or `:{c,cpp}`; empty if it takes none.
  std::string description;
  std::string group;
};

struct CommandUsage {
  std::string name;
  std::string description;
  std::vector<ArgumentUsage> operands;
  std::vector<ArgumentUsage> flags;  // The program's own apply to every command.
  std::vector<CommandUsage> commands;
};

CommandUsage DescribeCommandLine();

}  // namespace hlocheck
