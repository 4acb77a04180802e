#include <algorithm>
#include <cctype>

#include "core/support/format.h"
#include "host/cli/manual/manual.h"
#include "host/engine/profile/bundled.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kOpening = R"(.SH NAME
hlocheck \- check XLA HLO and StableHLO modules
.SH SYNOPSIS
\fBhlocheck\fR [\fIFLAGS\fR] [\fICOMMAND\fR] \fIPATH\fR...
.SH DESCRIPTION
hlocheck reports everything that is wrong with a module, with no XLA build.
Plugins hold the checks, and a TOML profile says which of them run.
With no command it runs \fBcheck\fR.
Reports go to standard output, and logs to standard error.
.SH COMMANDS
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Nothing was found at or above the \fBfail\-on\fR severity.
.TP
.B 1
Something was. A file that does not parse is a finding.
.TP
.B 2
hlocheck could not do its job: wrong usage, a wrong profile, an unreadable path,
no module found, or a plugin that failed.
.SH ENVIRONMENT
.TP
.B HLOCHECK_PLUGIN_PATH
Folders of plugins, with colons between them.
They are searched after \fB\-\-plugin\-dir\fR and before the installation.
.TP
.B NO_COLOR
Turns colour off, unless \fB\-\-color\fR asks for it.
.SH FILES
.TP
.I hlocheck.toml
The profile. The nearest one above each input applies.
.TP
.I PREFIX/share/hlocheck/profiles
Copies of the bundled profiles, and an annotated example.
.TP
.I PREFIX/share/doc/hlocheck
The whole manual.
.SH BUNDLED PROFILES
)";

std::string Roff(std::string_view text) {
  return Replaced(Replaced(text, "\\", "\\e"), "-", "\\-");
}

std::string ManItem(const Flag& argument) {
  std::string term;
  const std::vector<std::string> choices = ChoicesOf(argument);
  if (const auto spellings = SpellingsOf(argument); !spellings.empty()) {
    term = Format("\\fB{}\\fR{}", Roff(Join(spellings, ", ")), argument.value.empty() ? "" : " ");
  }

  term += Format("\\fI{}\\fR", Roff(choices.empty() ? argument.value : Join(choices, "|")));
  return Format(".TP\n{}\n\\&{}\n", term, Roff(argument.description));
}

std::string ManSection(const PlacedCommand& command) {
  std::string heading = "hlocheck" + command.path;
  std::string items;
  for (const Flag& operand : command.usage->operands) {
    heading += " " + operand.value;
    items += ManItem(operand);
  }
  for (const Flag& flag : command.usage->flags) items += ManItem(flag);
  return Format(".SS {}\n{}.\n{}", Roff(heading), Roff(command.usage->description), items);
}

}  // namespace

std::string ManPage(const PlacedCommands& commands) {
  std::string page = Format(".TH HLOCHECK 1 \"\" \"hlocheck {}\"\n{}", HLOCHECK_VERSION, kOpening);
  for (const PlacedCommand& command : commands) {
    if (command.usage->commands.empty()) page += ManSection(command);
  }
  page += ".SH FLAGS\n";
  const std::vector<Flag>& flags = commands.front().usage->flags;
  std::vector<std::string> groups;
  for (const Flag& flag : flags) {
    if (std::ranges::count(groups, flag.group) == 0) groups.push_back(flag.group);
  }
  for (const std::string& group : groups) {
    page += Format(".SS {}\n", group);
    for (const Flag& flag : flags) page += flag.group == group ? ManItem(flag) : "";
  }
  std::vector<std::string_view> profiles;
  for (const BundledProfile& profile : BundledProfiles()) profiles.push_back(profile.name);
  return Format("{}{}{}\n", page, kClosing, Roff(Join(profiles, ", ")));
}

}  // namespace hlocheck
