// The commands and their flags, as data. The parser, the help, the man page and the shell
// completions are all made from it.
#pragma once

#include <string>
#include <vector>

namespace hlocheck {

class Arguments;

// Or an operand, which has no names.
struct Flag {
  enum class Repeats { kNo, kYes, kAlsoByCommas };

  std::string long_name;  // Without dashes, as are the other names.
  std::string short_name;
  std::string value;  // Such as `FILE`, `PATH...` or `{c,cpp}`; empty if it takes none.
  std::string description;
  Repeats repeats = Repeats::kNo;
  std::string needs;
  std::string excludes;
  std::string group;  // Of the program's own flags.
};

struct Command {
  std::string name;
  std::string description;
  // Gives the exit status, or throws Error. Null if the command only has others below it.
  int (*run)(const Arguments&) = nullptr;
  std::vector<Flag> operands;
  std::vector<Flag> flags;  // The program's own apply to every command.
  std::vector<std::string> formats = {"text"};
  std::vector<Command> commands;
};

inline Flag Operand(std::string value, std::string description) {
  return {.value = std::move(value), .description = std::move(description)};
}

// The words that a flag's value must be one of, or nothing.
std::vector<std::string> ChoicesOf(const Flag& flag);
// `-j` and `--jobs`.
std::vector<std::string> SpellingsOf(const Flag& flag);
// `words` lead to it, as in `hlocheck plugin new`.
std::string HelpText(const Command& command, const std::string& words);

// The flags of `check` stand among the program's own, since that word may be left out.
inline constexpr const char* kCheckGroup = "Only for check";
const Command& Program();

}  // namespace hlocheck
