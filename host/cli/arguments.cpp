#include "host/cli/arguments.h"

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/support/error.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/cli/usage.h"
#include "host/commands/commands.h"
#include "host/support/output.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

CommandUsage UsageOf(const CLI::App& app) {
  CommandUsage usage{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    if (option->get_positional()) {
      const bool is_repeatable = option->get_expected_max() > 1;
      usage.operands.push_back({.value = option->get_name() + (is_repeatable ? "..." : ""),
                                .description = option->get_description()});
      continue;
    }
    const auto first = [](const auto& names) { return names.empty() ? "" : names.front(); };
    usage.flags.push_back({first(option->get_lnames()), first(option->get_snames()),
                           option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
                           option->get_description(), option->get_group()});
  }
  for (const CLI::App* command : app.get_subcommands({}))
    usage.commands.push_back(UsageOf(*command));
  return usage;
}

class CommandLine {
 public:
  // Building a command takes a part of a small file's time, so it is left out unless one of
  // `words` may name it or ask for help. With no words, there are all.
  explicit CommandLine(std::span<const std::string> words = {}) {
    app_.footer(
        "`hlocheck PATH...` is short for `hlocheck check PATH...`.\n"
        "Exit status: 0 nothing at or above fail-on, 1 findings, 2 hlocheck could not do its job.");
    app_.set_version_flag("--version", "hlocheck " HLOCHECK_VERSION);
    app_.add_flag_callback(
        "--include-dir", [this] { arguments_.command = &RunIncludeDir; },
        "Print the folder to give a plugin's compiler with -I");
    app_.require_subcommand(0, 1);
    AddProfileFlags();
    AddOutputFlags();
    AddCheckFlags();
    app_.fallthrough();
    AddPaths(AddCommand(app_, "check", &RunCheck, "Check modules, and leave them as they are"),
             "Files, folders, or - for standard input");
    if (words.empty() || std::ranges::any_of(words, MayNeedOtherCommands)) AddOtherCommands();
    const CLI::Option* paths = app_.add_option("paths", arguments_.paths)->group("");
    // Otherwise `hlocheck *` would run `fix` if a file had that name.
    for (CLI::App* command : app_.get_subcommands({})) {
      command->preparse_callback([paths, command](size_t) {
        if (paths->count() == 0) return;
        throw Error(
            Format("the command `{0}` must come before the paths; for a path, write `./{0}`",
                   command->get_name()));
      });
    }
  }

  Arguments Parse(std::span<const std::string> words) {
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForVersion& version) {
      Print(Format("{}\n", version.what()));
      return {};
    } catch (const CLI::CallForHelp&) {
      Print(Help());
      return {};
    } catch (const CLI::ParseError& error) {
      throw Error(Format("{}; see `hlocheck --help`", error.what()));
    }
    if (arguments_.command == nullptr) {
      RefuseMistypedCommand();
      arguments_.command = &RunCheck;
    }
    RefuseStrayCheckFlags();
    RefuseStrayFormat();
    RefuseStrayPaths();
    RefuseEmptyValues();
    // Paths after `--` reach the top level even when there is a command.
    arguments_.paths.insert(arguments_.paths.begin(), command_paths_.begin(), command_paths_.end());
    arguments_.report.verbosity = verbose_ ? 1 : quiet_ ? -1 : 0;
    arguments_.batch.shows_progress = arguments_.report.verbosity >= 0;
    const bool reports_to_file =
        arguments_.command == &RunCheck && !arguments_.output.empty() && arguments_.output != "-";
    arguments_.report.color =
        color_ == "auto" ? !reports_to_file && TerminalWantsColor() : color_ == "always";
    return arguments_;
  }

  CommandUsage Usage() const { return UsageOf(app_); }

 private:
  // Their names are all in lower-case letters, and short flags can stand together, as in `-vh`.
  static bool MayNeedOtherCommands(const std::string& word) {
    const bool is_short_flag = word.starts_with('-') && !word.starts_with("--");
    return word.starts_with("--help") || (is_short_flag && word.find('h') != std::string::npos) ||
           (word != "check" &&
            word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos);
  }

  static bool TerminalWantsColor() {
    const char* no_color = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return isatty(STDOUT_FILENO) != 0 &&
           (terminal == nullptr || std::string_view(terminal) != "dumb") &&
           (no_color == nullptr || *no_color == '\0');
  }

  std::string Help() const {
    // CLI11 puts a colon between a value's name and its choices, even if it has no name.
    return Replaced(Replaced(GeneratedHelp(), "[...] [SUBCOMMAND]", "[SUBCOMMAND] PATH..."), " :{",
                    "  {");
  }

  std::string GeneratedHelp() const {
    if (app_.got_subcommand("check"))
      return CLI::Formatter().make_help(&app_, "hlocheck", CLI::AppFormatMode::Normal);
    const bool is_for_command = !app_.get_subcommands().empty();
    return app_.help() + (is_for_command ? "`hlocheck --help` lists the shared flags.\n" : "");
  }

  // A flag that takes one value each time it is given, so that it cannot swallow the paths.
  CLI::Option* AddRepeatable(const std::string& flag, std::vector<std::string>& values,
                             const std::string& type, const std::string& description) {
    return app_.add_option(flag, values, description)->type_name(type)->allow_extra_args(false);
  }

  void AddProfileFlags() {
    ProfileFlags& flags = arguments_.profile;
    app_.option_defaults()->group("Profile");
    app_.add_option("--config", flags.config, "Use this profile, not the nearest hlocheck.toml")
        ->type_name("FILE");
    AddRepeatable("--profile", flags.profiles, "NAME", "Apply a bundled profile on top");
    app_.add_flag("--isolated", flags.isolated, "Look for no hlocheck.toml");
    AddRepeatable("--set", flags.assignments, "KEY=VALUE", "Set a profile key");
    AddRepeatable("--select", flags.select, "RULES", "Report only these rules or plugins")
        ->delimiter(',');
    AddRepeatable("--ignore", flags.ignore, "RULES", "Do not report these rules or plugins")
        ->delimiter(',');
    app_.add_option("--fail-on", flags.fail_on, "Exit with 1 from: error, warning, note or never")
        ->type_name("SEVERITY");
    AddRepeatable("--plugin-dir", flags.plugin_dirs, "DIR", "Look for plugins here first");
  }

  void AddOutputFlags() {
    app_.option_defaults()->group("Output");
    app_.add_option("--format", arguments_.report.format, "The report's format (default: text)")
        ->type_name("")
        ->check(CLI::IsMember(ReportFormats()));
    app_.add_option("--color", color_, "When to use colour (default: auto)")
        ->type_name("")
        ->check(CLI::IsMember(std::vector<std::string>{"auto", "always", "never"}));
    app_.add_option("-j,--jobs", arguments_.batch.jobs,
                    "Files to check at once (default: one a core)")
        ->type_name("N")
        ->check(CLI::Range(1U, kMostJobs).description(""));
    app_.add_flag("-v,--verbose", verbose_, "List notes too, and log what hlocheck does");
    app_.add_flag("-q,--quiet", quiet_, "Print only errors and warnings");
  }

  // They stand at the top level, since the word `check` may be left out.
  void AddCheckFlags() {
    app_.option_defaults()->group(kCheckGroup);
    app_.add_option("-o,--output", arguments_.output, "Write the report here")->type_name("FILE");
    app_.add_option_function<unsigned>(
            "--max-findings", [this](unsigned most) { arguments_.report.most_findings = most; },
            "List at most this many for each file; 0 lists all")
        ->type_name("N");
    app_.add_flag("--statistics", arguments_.report.statistics, "Count the findings of each rule");
    app_.add_option("--files-from", arguments_.files_from, "Check the paths listed here, or in -")
        ->type_name("FILE");
    CLI::Option* shard = app_.add_option_function<std::string>(
        "--shard", [this](const std::string& text) { arguments_.shard = ParseShard(text); },
        "Check only part K of N, from 1");
    CLI::Option* baseline =
        app_.add_option("--baseline", arguments_.baseline, "Leave out the findings accepted here");
    app_.add_flag("--update-baseline", arguments_.update_baseline, "Accept the present findings")
        ->needs(baseline->type_name("FILE"))
        ->excludes(shard->type_name("K/N"));
    CLI::Option* isolate = app_.add_flag("--isolate", arguments_.batch.isolate,
                                         "Check each file in a process of its own; no sandbox");
    app_.add_option("--timeout", arguments_.batch.timeout_seconds,
                    "The most for one file (default: 60)")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e6).description(""))
        ->needs(isolate);
    app_.option_defaults()->group("Options");
  }

  void RefuseMistypedCommand() const {
    std::error_code unknown;
    if (arguments_.paths.empty() || std::filesystem::exists(arguments_.paths[0], unknown)) return;
    std::vector<std::string_view> names;
    for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
    const std::string& word = arguments_.paths[0];
    const std::string_view meant =
        word.find_first_of("./") == std::string::npos ? Nearest(word, names) : "";
    if (meant.empty()) return;
    throw Error(Format("`{}` is no command and no file; did you mean `{}`?", word, meant));
  }

  void RefuseStrayCheckFlags() const {
    if (arguments_.command == &RunCheck) return;
    for (const CLI::Option* option : app_.get_options()) {
      if (option->count() == 0 || option->get_group() != kCheckGroup) continue;
      throw Error(Format("{} is a flag of `check`; see `hlocheck {} --help`", option->get_name(),
                         app_.get_subcommands().front()->get_name()));
    }
  }

  void RefuseStrayPaths() const {
    for (const auto command : {&RunRules, &RunPluginList, &RunPluginNew, &RunIncludeDir}) {
      if (arguments_.command != command || arguments_.paths.empty()) continue;
      throw Error(Format("`{}` is one word too many; see `hlocheck --help`", arguments_.paths[0]));
    }
  }

  // An unset variable in a script must not pass for a flag that was left out.
  void RefuseEmptyValues() const {
    for (const CLI::Option* option : app_.get_options()) {
      if (option->get_positional() || option->get_items_expected_max() == 0) continue;
      if (std::ranges::count(option->results(), std::string()) == 0) continue;
      throw Error(Format("{} is given an empty value", option->get_name()));
    }
  }

  void RefuseStrayFormat() const {
    const std::string& format = arguments_.report.format;
    if (arguments_.command == &RunCheck || arguments_.command == &RunFix || format == "text")
      return;
    for (const CLI::App* command : app_.get_subcommands()) {
      const std::string& name = command->get_name();
      if (name != "rules" && name != "config" && name != "plugin") continue;
      throw Error(Format("`{}` writes only text, not {}", name, format));
    }
    if (format == "json") return;
    throw Error(Format("only `check` and `fix` have the format {}", format));
  }

  CLI::App* AddCommand(CLI::App& parent, const std::string& name, int (*run)(const Arguments&),
                       const std::string& description) {
    CLI::App* command = parent.add_subcommand(name, description)->footer("");
    return command->callback([this, run] { arguments_.command = run; });
  }

  void AddPaths(CLI::App* command, const std::string& description) {
    command->add_option("paths", command_paths_, description)->type_name("PATH");
  }

  void AddBlame() {
    CLI::App* blame =
        AddCommand(app_, "blame", &RunBlame, "Name the pass that introduced a finding or an op");
    AddPaths(blame, "XLA's dump folder");
    OpQuery& query = arguments_.query;
    blame->add_option("--op", query.op, "Trace the ops with this opcode or name")->type_name("OP");
    blame->add_option("--type", query.type, "Trace the ops that give this type, such as f64")
        ->type_name("TYPE");
    blame->add_option("--target", query.target, "Trace the custom calls of this target")
        ->type_name("NAME");
  }

  void AddGraph() {
    CLI::App* graph = AddCommand(app_, "graph", &RunGraph, "Draw an op's neighbourhood");
    AddPaths(graph, "A module, or - for standard input");
    graph
        ->add_option("--around", arguments_.name,
                     "NAME or COMPUTATION/NAME (default: the worst finding's op)")
        ->type_name("OP");
    graph->add_option("--depth", arguments_.depth, "How many edges to go from it (default: 2)")
        ->type_name("N");
    graph
        ->add_option("-o,--output", arguments_.output,
                     "Write here: SVG or PNG by the name, else DOT")
        ->type_name("FILE");
  }

  void AddOtherCommands() {
    CLI::App* fix = AddCommand(app_, "fix", &RunFix, "Apply the plugins' edits, in place");
    AddPaths(fix, "Files, folders, or - for standard input");
    CLI::Option* diff = fix->add_flag(
        "--diff", arguments_.diff, "Print a diff and write nothing; exit with 1 if there is one");
    fix->add_option("-o,--output", arguments_.output, "Write here instead; - is standard output")
        ->type_name("FILE")
        ->excludes(diff);
    AddBlame();
    AddGraph();
    AddPaths(AddCommand(app_, "shards", &RunShards,
                        "Show what each device holds of each parameter and result"),
             "One file, or - for standard input");
    CLI::App* rules = AddCommand(app_, "rules", &RunRules, "List the rules, or explain one");
    rules->add_option("rule", arguments_.name, "A rule's id, or a plugin's name");
    rules->add_flag("--markdown", arguments_.markdown, "Write the whole reference as Markdown");
    AddPaths(
        AddCommand(app_, "config", &RunConfig, "Print the settings in force, and their origins"),
        "The file or folder to ask about");

    CLI::App& plugin = *app_.add_subcommand("plugin", "For plugin authors")->footer("");
    plugin.require_subcommand(1);
    AddCommand(plugin, "list", &RunPluginList, "List the plugins that can be found");
    CLI::App* create = AddCommand(plugin, "new", &RunPluginNew,
                                  "Write a plugin with one rule, one option and tests");
    create->add_option("name", arguments_.name, "The plugin's name, and the folder to make")
        ->type_name("NAME")
        ->required();
    create->add_option("--lang", arguments_.language, "The language to write it in (default: cpp)")
        ->type_name("")
        ->check(CLI::IsMember(std::vector<std::string>{"c", "cpp"}));
    CLI::App* test =
        AddCommand(plugin, "test", &RunPluginTest, "Run modules that state their own findings");
    AddPaths(test, "Test files, or folders of them");
    test->add_flag("--update", arguments_.update, "Rewrite the expectations to what is found");
    test->add_flag("--every-rule", arguments_.every_rule,
                   "Fail unless each rule of the tested plugins is seen to fire and to stay quiet");
  }

  static constexpr unsigned kMostJobs = 1024;
  static constexpr const char* kCheckGroup = "Only for check";

  CLI::App app_{"Checks XLA HLO and StableHLO modules.", "hlocheck"};
  Arguments arguments_;
  std::vector<std::string> command_paths_;
  std::string color_ = "auto";
  bool verbose_ = false;
  bool quiet_ = false;
};

}  // namespace

Arguments ParseArguments(std::span<const std::string> words) {
  return CommandLine(words).Parse(words);
}

CommandUsage DescribeCommandLine() { return CommandLine().Usage(); }

}  // namespace hlocheck
