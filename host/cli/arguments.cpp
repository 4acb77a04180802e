#include "host/cli/arguments.h"

#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/log.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/installation.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool TerminalWantsColor() {
  return isatty(STDOUT_FILENO) != 0 && Environment("TERM") != "dumb" &&
         Environment("NO_COLOR").empty();
}

}  // namespace

std::vector<std::string> Arguments::Values(const std::string& flag) const {
  return Has(flag) ? flags.at(flag) : std::vector<std::string>();
}

std::string Arguments::Value(const std::string& flag, const std::string& fallback) const {
  return Has(flag) ? flags.at(flag).back() : fallback;
}

template <class Type>
Type Arguments::Number(const std::string& flag, Type fallback, Type least, Type most) const {
  if (!Has(flag)) return fallback;
  const std::string text = Value(flag);
  Type number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault == std::errc() && *end == '\0' && number >= least && number <= most) return number;
  throw Error(
      Format("--{} takes a number from {} to {}, but is given `{}`", flag, least, most, text));
}

template unsigned Arguments::Number(const std::string&, unsigned, unsigned, unsigned) const;

EngineOptions Arguments::engine() const {
  std::vector<std::string> folders = Values("plugin-dir");
  for (const std::string& folder : folders) {
    if (std::filesystem::is_directory(folder)) continue;
    throw Error(Format("--plugin-dir: `{}` is no folder", folder));
  }
  for (const std::string_view folder : Split(Environment("HLOCHECK_PLUGIN_PATH"), ':')) {
    // Elsewhere an empty entry means the working directory, which may be a stranger's.
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return {.plugins = {.embedded = TheInstallation().plugins,
                      .folders = std::move(folders),
                      .bundled_folder = BundledPluginFolder(),
                      .how_to_add_folder = "with --plugin-dir or in HLOCHECK_PLUGIN_PATH",
                      .watcher = &CrashWatcher()},
          .profile = {.config = Value("config"),
                      .profiles = Values("profile"),
                      .isolated = Has("isolated"),
                      .assignments = Values("set"),
                      .select = Values("select"),
                      .ignore = Values("ignore"),
                      .fail_on = Value("fail-on"),
                      .name_prefix = "--"},
          .log = &LogDebug};
}

ReportOptions Arguments::report() const {
  const bool reports_to_file = command->name == "check" && Value("output", "-") != "-";
  const std::string color = Value("color", "auto");
  ReportOptions options{
      .format = Value("format", "text"),
      .color = color == "auto" ? !reports_to_file && TerminalWantsColor() : color == "always",
      .verbosity = Has("verbose") ? 1
                   : Has("quiet") ? -1
                                  : 0,
      .statistics = Has("statistics"),
      .how_to_list_notes = "-v lists them"};
  if (Has("max-findings")) options.most_findings = Number("max-findings", 0U, 0U, UINT32_MAX);
  return options;
}

BatchOptions Arguments::batch() const {
  return {.jobs = Number("jobs", 0U, 1U, 1024U),
          .isolate = Has("isolate"),
          .timeout_seconds = Number("timeout", 60.0, 0.001, 1e6),
          .shows_progress = Has("verbose") || !Has("quiet")};
}

}  // namespace hlocheck
