#include "core/support/format.h"
#include "host/cli/manual/manual.h"
#include "host/engine/profile/bundled.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// All three shells expand this when the user asks, so that it lists their own plugins' rules too.
constexpr std::string_view kRuleIds = "$(hlocheck rules 2>/dev/null | cut -f1 -d\\ )";

// The words to offer as a flag's value. If there are none, files are offered.
std::string ValueWords(const Flag& flag) {
  if (flag.value == "RULES") return std::string(kRuleIds);
  if (flag.value == "SEVERITY") return "error warning note never";
  std::vector<std::string> words = ChoicesOf(flag);
  if (flag.long_name == "profile") {
    for (const BundledProfile& profile : BundledProfiles()) words.emplace_back(profile.name);
  }
  return Join(words, " ");
}

// The words to offer after a command, beside files.
std::string OperandWords(const PlacedCommand& command) {
  if (command.path == " rules") return std::string(kRuleIds);
  std::vector<std::string_view> words;
  for (const Command& inner : command.usage->commands) words.push_back(inner.name);
  return Join(words, " ");
}

bool TakesFiles(const PlacedCommand& command) {
  return command.path.empty() ||
         (!command.usage->operands.empty() && OperandWords(command).empty());
}

std::string ShellQuoted(std::string_view text) {
  return Format("'{}'", Replaced(text, "'", "'\\''"));
}

// Bash and Zsh code that sets `command` to the path of the command among `words`.
std::string FindCommand(const PlacedCommands& commands, std::string_view words) {
  std::vector<std::string> paths;
  for (const PlacedCommand& command : commands) {
    if (!command.path.empty()) paths.push_back(ShellQuoted(command.path));
  }
  return Format(
      "  local command='' word\n  for word in {}; do\n"
      "    case \"$command $word\" in {}) command+=\" $word\" ;; esac\n  done\n",
      words, Join(paths, " | "));
}

std::string BashFlagWords(const Command& usage) {
  std::vector<std::string> words;
  for (const Flag& flag : usage.flags) words.push_back(SpellingsOf(flag).back());
  return Join(words, " ");
}

std::string BashValueCases(const PlacedCommand& command) {
  std::string cases;
  for (const Flag& flag : command.usage->flags) {
    if (flag.value.empty()) continue;
    const std::string words = ValueWords(flag);
    for (const std::string& spelling : SpellingsOf(flag)) {
      cases += Format("    '{}'*' {}') words=\"{}\" files={} ;;\n", command.path, spelling, words,
                      words.empty() ? "yes" : "no");
    }
  }
  return cases;
}

std::string ZshSpecs(const Command& usage) {
  std::string specs;
  for (const Flag& flag : usage.flags) {
    const std::string words = ValueWords(flag);
    const std::string value = flag.value.empty() ? ""
                              : words.empty()    ? ":value:_files"
                                                 : Format(":value:{{compadd {}}}", words);
    const std::string description = Replaced(Replaced(flag.description, "[", "\\["), "]", "\\]");
    for (const std::string& spelling : SpellingsOf(flag)) {
      specs += Format("\n      {}", ShellQuoted(Format("*{}[{}]{}", spelling, description, value)));
    }
  }
  return specs;
}

// When the command is on the line and, if `is_last`, none of its own commands is.
std::string FishCondition(const PlacedCommand& command, bool is_last) {
  std::vector<std::string> tests{"true"};
  for (const std::string_view word : Split(command.path, ' ')) {
    if (!word.empty()) tests.push_back(Format("__fish_seen_subcommand_from {}", word));
  }
  if (is_last && !command.usage->commands.empty()) {
    tests.push_back("not __fish_seen_subcommand_from " + OperandWords(command));
  }
  return Format("complete -c hlocheck -n '{}'", Join(tests, "; and "));
}

}  // namespace

std::string BashCompletion(const PlacedCommands& commands) {
  std::string by_command;
  std::string by_flag;
  for (const PlacedCommand& command : commands) {
    by_command += Format("    '{}') words=\"{}\" files={} flags='{}' ;;\n", command.path,
                         OperandWords(command), TakesFiles(command) ? "yes" : "no",
                         BashFlagWords(*command.usage));
    by_flag += BashValueCases(command);
  }
  return Format(R"(_hlocheck() {{
  local words files flags
{}  case $command in
{}  esac
  if [[ $2 == -* ]]; then words="$flags {}" files=no; fi
  case "$command $3" in
{}  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$2" || true
    [[ $files == no ]] || compgen -f -- "$2"
  )
}}
complete -o filenames -F _hlocheck hlocheck
)",
                FindCommand(commands, "\"${COMP_WORDS[@]:1:COMP_CWORD-1}\""), by_command,
                BashFlagWords(*commands.front().usage), by_flag);
}

std::string ZshCompletion(const PlacedCommands& commands) {
  std::string cases;
  for (const PlacedCommand& command : commands) {
    cases += Format("    '{}') specs+=({}\n      '*: :{{compadd -- {}{}}}') ;;\n", command.path,
                    command.path.empty() ? "" : ZshSpecs(*command.usage), OperandWords(command),
                    TakesFiles(command) ? "; _files" : "");
  }
  return Format(
      "#compdef hlocheck\n  local -a specs=({})\n{}  case $command in\n{}  esac\n"
      "  _arguments -s $specs\n",
      ZshSpecs(*commands.front().usage), FindCommand(commands, "$words[2,CURRENT-1]"), cases);
}

std::string FishCompletion(const PlacedCommands& commands) {
  std::string lines;
  for (const PlacedCommand& command : commands) {
    if (const std::string words = OperandWords(command); !words.empty()) {
      lines += Format("{}{} -a {}\n", FishCondition(command, true),
                      TakesFiles(command) ? "" : " -f", ShellQuoted(Replaced(words, "$", "")));
    }
    for (const Flag& flag : command.usage->flags) {
      lines += FishCondition(command, false);
      if (!flag.short_name.empty()) lines += " -s " + flag.short_name;
      if (!flag.long_name.empty()) lines += " -l " + flag.long_name;
      const std::string words = Replaced(ValueWords(flag), "$", "");
      if (!flag.value.empty()) lines += words.empty() ? " -r" : " -x -a " + ShellQuoted(words);
      lines += Format(" -d {}\n", ShellQuoted(flag.description));
    }
  }
  return lines;
}

}  // namespace hlocheck
