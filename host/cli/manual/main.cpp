// Usage: write_manual MAN_PAGE BASH ZSH FISH
#include <fstream>

#include "host/cli/manual/manual.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

void Collect(const Command& usage, const std::string& path, PlacedCommands& commands) {
  commands.push_back({path, &usage});
  for (const Command& command : usage.commands) {
    Collect(command, path + " " + command.name, commands);
  }
}

}  // namespace

}  // namespace hlocheck

int main(int argc, char** argv) {
  using namespace hlocheck;
  const Command& root = Program();
  PlacedCommands commands;
  Collect(root, "", commands);
  int argument = 1;
  for (const auto write : {&ManPage, &BashCompletion, &ZshCompletion, &FishCompletion}) {
    if (argument == argc || !(std::ofstream(argv[argument++]) << write(commands) << std::flush))
      return 1;
  }
}
