#include "host/cli/command.h"

#include "core/support/format.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck {

std::vector<std::string> ChoicesOf(const Flag& flag) {
  if (!flag.value.starts_with('{')) return {};
  const auto choices = Split(std::string_view(flag.value).substr(1, flag.value.size() - 2), ',');
  return {choices.begin(), choices.end()};
}

std::vector<std::string> SpellingsOf(const Flag& flag) {
  std::vector<std::string> spellings;
  if (!flag.short_name.empty()) spellings.push_back("-" + flag.short_name);
  if (!flag.long_name.empty()) spellings.push_back("--" + flag.long_name);
  return spellings;
}

std::string HelpText(const Command& command, const std::string& words) {
  std::string text = Format("{}.\nUsage: {} [FLAGS]{}", command.description, words,
                            command.commands.empty() ? "" : " COMMAND");
  std::vector<std::pair<std::string, std::vector<TableRow>>> sections;
  const auto add = [&](const std::string& title, const std::string& term, std::string meaning) {
    if (sections.empty() || sections.back().first != title) sections.push_back({title, {}});
    sections.back().second.push_back({"  " + term, std::move(meaning)});
  };
  for (const Command& inner : command.commands) add("Commands", inner.name, inner.description);
  for (const Flag& operand : command.operands) {
    text += ' ' + operand.value;
    add("Operands", operand.value, operand.description);
  }
  for (const Flag& flag : command.flags) {
    const std::vector<std::string> choices = ChoicesOf(flag);
    add(flag.group.empty() ? "Flags" : flag.group,
        Format("{} {}", Join(SpellingsOf(flag), ","), choices.empty() ? flag.value : "WORD"),
        flag.description + (choices.empty() ? "" : ": " + Join(choices, ", ")));
  }
  text += '\n';
  for (auto& [title, rows] : sections)
    text += Format("\n{}:\n{}", title, TableText(std::move(rows)));
  if (&command != &Program()) return text + "\n`hlocheck --help` lists the shared flags.\n";
  return text +
         "\n`hlocheck PATH...` is short for `hlocheck check PATH...`.\n"
         "`python -m hlocheck run SCRIPT` checks each program that JAX lowers in a script.\n"
         "Exit status: 0 nothing at or above fail-on, 1 findings, 2 hlocheck could not do its "
         "job.\n";
}

}  // namespace hlocheck
