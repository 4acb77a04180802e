// Has CLI11 parse the words by the table of commands.
#include <CLI/CLI.hpp>
#include <filesystem>

#include "core/support/error.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/cli/arguments.h"
#include "host/cli/output.h"
#include "host/cli/process/installation.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

void DeclareFlag(CLI::App& app, const Flag& flag) {
  const std::string names = Join(SpellingsOf(flag), ",");
  CLI::Option* option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
  // It takes one value each time it is given, so that it cannot swallow the paths.
  if (flag.repeats != Flag::Repeats::kNo) option->take_all();
  if (flag.repeats == Flag::Repeats::kAlsoByCommas) option->delimiter(',');
  if (!flag.needs.empty()) option->needs("--" + flag.needs);
  if (!flag.excludes.empty()) option->excludes("--" + flag.excludes);
}

void Declare(CLI::App& app, const Command& command) {
  for (const Flag& flag : command.flags) DeclareFlag(app, flag);
  app.require_subcommand(0, 1);
  for (const Command& inner : command.commands) Declare(*app.add_subcommand(inner.name), inner);
}

void TakeFlags(const CLI::App& app, const Command& command, Arguments& arguments) {
  for (const Flag& flag : command.flags) {
    const CLI::Option& option = *app.get_option("--" + flag.long_name);
    if (option.count() == 0) continue;
    if (flag.group == kCheckGroup && arguments.command->name != "check") {
      throw Error(Format("--{} is a flag of `check`; see `hlocheck {} --help`", flag.long_name,
                         app.get_subcommands().front()->get_name()));
    }
    const std::vector<std::string> choices = ChoicesOf(flag);
    for (const std::string& value : option.results()) {
      // An unset variable in a script must not pass for a flag that was left out.
      if (value.empty()) throw Error(Format("--{} is given an empty value", flag.long_name));
      if (!choices.empty() && std::ranges::count(choices, value) == 0) {
        throw Error(
            Format("--{} is one of {}, not `{}`", flag.long_name, Join(choices, ", "), value));
      }
    }
    if (!flag.value.empty() || option.as<bool>())
      arguments.flags[flag.long_name] = option.results();
  }
}

void RefuseMistypedCommand(const std::string& word) {
  std::error_code unknown;
  if (word.find_first_of("./") != std::string::npos || std::filesystem::exists(word, unknown))
    return;
  if (word == "run") throw Error("only the Python package runs scripts: `python -m hlocheck run`");
  std::vector<std::string_view> names;
  for (const Command& command : Program().commands) names.push_back(command.name);
  if (const std::string_view meant = Nearest(word, names); !meant.empty()) {
    throw Error(Format("`{}` is no command and no file; did you mean `{}`?", word, meant));
  }
}

void RefuseSurplus(std::span<const std::string> operands, size_t most, const std::string& words) {
  if (operands.size() <= most) return;
  throw Error(Format("`{}` is one word too many; see `{} --help`", operands[most], words));
}

void VetUsage(const Arguments& arguments, const std::string& words) {
  const Command& command = *arguments.command;
  if (command.run == nullptr) throw Error(Format("name a command; see `{} --help`", words));
  if (command.operands.empty() || !command.operands.back().value.ends_with("...")) {
    RefuseSurplus(arguments.operands, command.operands.size(), words);
  }
  if (const std::string format = arguments.Value("format", "text");
      std::ranges::count(command.formats, format) == 0) {
    throw Error(
        Format("`{}` writes only {}, not {}", words, Join(command.formats, " or "), format));
  }
}

class CommandLine {
 public:
  explicit CommandLine(std::span<const std::string> words) {
    app_.set_help_flag();
    app_.fallthrough();
    Declare(app_, Program());
    app_.add_option("operands", arguments_.operands);
    // Otherwise `hlocheck *` would run `fix` if a file had that name.
    for (CLI::App* command : app_.get_subcommands({})) {
      command->preparse_callback([this, command](size_t) {
        if (app_.count("operands") == 0) return;
        throw Error(
            Format("the command `{0}` must come before the paths; for a path, write `./{0}`",
                   command->get_name()));
      });
    }
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      if (app_.get_subcommands().empty() && !arguments_.operands.empty()) {
        RefuseMistypedCommand(arguments_.operands[0]);
      }
      throw Error(Format("{}; see `hlocheck --help`", error.what()));
    }
  }

  Arguments Take() {
    const CLI::App* chosen = &app_;
    const Command* command = &Program();
    std::string words = "hlocheck";
    while (!chosen->get_subcommands().empty()) {
      chosen = chosen->get_subcommands().front();
      command = &*std::ranges::find(command->commands, chosen->get_name(), &Command::name);
      words += ' ' + command->name;
    }
    arguments_.command = chosen == &app_ ? &Program().commands.front() : command;
    if (const std::string answer = Answer(words); !answer.empty()) {
      Print(answer);
      return {};
    }
    TakeFlags(app_, Program(), arguments_);
    if (chosen != &app_) TakeFlags(*chosen, *command, arguments_);
    if (chosen == &app_ && !arguments_.operands.empty())
      RefuseMistypedCommand(arguments_.operands[0]);
    VetUsage(arguments_, words);
    return std::move(arguments_);
  }

 private:
  // To a flag that only asks for some text, if there is one.
  std::string Answer(const std::string& words) const {
    if (app_.count("--version") != 0) return "hlocheck " HLOCHECK_VERSION "\n";
    if (app_.count("--include-dir") != 0) {
      RefuseSurplus(arguments_.operands, 0, words);
      return IncludeFolder() + '\n';
    }
    if (app_.count("--help") == 0) return {};
    const bool is_check = arguments_.command->name == "check";
    return is_check ? HelpText(Program(), "hlocheck") : HelpText(*arguments_.command, words);
  }

  CLI::App app_{"", "hlocheck"};
  Arguments arguments_;
};

}  // namespace

Arguments ParseArguments(std::span<const std::string> words) { return CommandLine(words).Take(); }

}  // namespace hlocheck
