#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/check/check_file.h"
#include "host/check/inputs.h"
#include "host/commands/commands.h"
#include "host/fix/fix_module.h"
#include "host/support/escape.h"
#include "host/support/exit_status.h"
#include "host/support/log.h"
#include "host/support/output.h"
#include "host/support/replace_file.h"
#include "host/testing/coverage.h"
#include "host/testing/test_case.h"
#include "host/testing/vetting.h"

namespace hlocheck {
namespace {

// The command's own flags, and then a case's.
ProfileFlags FlagsFor(const TestCase& test, ProfileFlags flags) {
  const Arguments line = ParseArguments(test.Flags());
  if (line.command != &RunCheck || !line.paths.empty()) {
    throw Error("a RUN line holds only flags, such as `// RUN: --profile strict`, and no command");
  }
  const ProfileFlags& own = line.profile;
  if (!own.plugin_dirs.empty()) throw Error("a RUN line cannot say where plugins come from");
  if (!own.config.empty()) throw Error("a RUN line cannot have --config; use a hlocheck.toml");
  flags.isolated |= own.isolated;
  for (const auto list : {&ProfileFlags::profiles, &ProfileFlags::assignments,
                          &ProfileFlags::select, &ProfileFlags::ignore}) {
    (flags.*list).insert((flags.*list).end(), (own.*list).begin(), (own.*list).end());
  }
  return flags;
}

void UpdateCaseFile(const std::string& path, std::string_view text) {
  ReplaceFile(path, text);
  Print(Format("updated {}\n", Printable(path)));
}

// If there is a file CASE.fixed, says how `fix` falls short of it.
std::optional<std::string> FixMismatch(const std::string& path, const Plan& plan, bool update) {
  const std::string fixed_path = path + ".fixed";
  if (access(fixed_path.c_str(), F_OK) != 0) return {};
  const FixedModule fixed =
      FixModule(path, Input::FromPath(path), {&plan, &plan}, Severity::kError);
  if (fixed.has_errors) return Format("{}: it has errors, so `fix` leaves it as it is", path);
  const Input expected = Input::FromPath(fixed_path);
  const std::string_view text = fixed.revision.text();
  if (text == expected.bytes()) return {};
  if (update) {
    UpdateCaseFile(fixed_path, text);
    return {};
  }
  const auto same =
      static_cast<uint32_t>(std::ranges::mismatch(text, expected.bytes()).in1 - text.begin());
  const LineIndex lines(text);
  const uint32_t line = lines.Find(same).line;
  return Format("{}:{}: `fix` gives `{}` here", fixed_path, line, lines.Line(line));
}

// Gives what is wrong with the case.
std::vector<std::string> RunCase(const std::string& path, const Arguments& arguments,
                                 RuleCoverage& coverage, std::set<std::string>& plugins_run) {
  const TestCase test{std::string(Input::FromPath(path).bytes())};
  PlanResolver resolver(FlagsFor(test, arguments.profile));
  const Plan& plan = resolver.PlanFor(path);
  const FileReport report = CheckFile({path}, plan);
  if (!report.failure.empty()) throw Error(report.failure);
  coverage.Add(plan, report);
  for (const PlannedPlugin& planned : plan.plugins) plugins_run.emplace(planned.plugin->name);

  std::vector<std::string> mismatches = test.Mismatches(report);
  if (arguments.update && !mismatches.empty()) {
    if (!test.CanState(report)) throw Error("only plain text can hold expectations");
    UpdateCaseFile(path, test.Updated(report));
    mismatches.clear();
  }
  if (auto mismatch = FixMismatch(path, plan, arguments.update)) mismatches.push_back(*mismatch);
  return mismatches;
}

}  // namespace

int RunPluginTest(const Arguments& arguments) {
  if (arguments.paths.empty()) throw Error("name the test files, or a folder of them");
  size_t passed = 0;
  size_t failed = 0;
  const auto record = [&](const std::vector<std::string>& faults) {
    for (const std::string& fault : faults) Print(Printable(fault) + '\n');
    ++(faults.empty() ? passed : failed);
  };

  RuleCoverage coverage;
  std::set<std::string> plugins;
  for (const std::string& path : FindInputs(arguments.paths)) {
    try {
      record(RunCase(path, arguments, coverage, plugins));
    } catch (const Error& error) {
      throw Error(Format("in test {}: {}", path, error.what()));
    }
  }

  PluginLoader loader(arguments.profile.plugin_dirs);
  const std::vector<std::string> supplied = PluginsIn(arguments.profile.plugin_dirs);
  for (const std::string& name : supplied) {
    coverage.Expect(loader.Load(name));
    if (plugins.insert(name).second) {
      LogWarning(Format(
          "no case runs plugin `{0}`; put `[plugins.{0}]` in a hlocheck.toml beside them", name));
    }
  }
  std::vector<std::string> faults;
  for (const std::string& name : plugins) VetDeclarations(loader.Load(name), loader, faults);
  if (!faults.empty()) record(faults);
  if (arguments.every_rule) record(coverage.Gaps(supplied.empty() ? coverage.Firing() : supplied));
  Print(Format("{} passed, {} failed\n", passed, failed));
  return failed == 0 ? kExitClean : kExitFindings;
}

}  // namespace hlocheck
