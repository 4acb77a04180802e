// Usage: write_manual MAN_PAGE BASH ZSH FISH
#include <fstream>

#include "host/manual/manual.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

void Collect(const CommandUsage& usage, const std::string& path, Commands& commands) {
  commands.push_back({path, &usage});
  for (const CommandUsage& command : usage.commands) {
    Collect(command, path + " " + command.name, commands);
  }
}

}  // namespace

std::vector<std::string> ChoicesOf(const ArgumentUsage& flag) {
  const std::string_view value = flag.value;
  const size_t open = value.find('{');
  if (open == std::string_view::npos) return {};
  const auto choices = Split(value.substr(open + 1, value.find('}') - open - 1), ',');
  return {choices.begin(), choices.end()};
}

std::vector<std::string> SpellingsOf(const ArgumentUsage& flag) {
  std::vector<std::string> spellings;
  if (!flag.short_name.empty()) spellings.push_back("-" + flag.short_name);
  if (!flag.long_name.empty()) spellings.push_back("--" + flag.long_name);
  return spellings;
}

}  // namespace hlocheck

int main(int argc, char** argv) {
  using namespace hlocheck;
  const CommandUsage root = DescribeCommandLine();
  Commands commands;
  Collect(root, "", commands);
  int argument = 1;
  for (const auto write : {&ManPage, &BashCompletion, &ZshCompletion, &FishCompletion}) {
    if (argument == argc || !(std::ofstream(argv[argument++]) << write(commands) << std::flush))
      return 1;
  }
}
