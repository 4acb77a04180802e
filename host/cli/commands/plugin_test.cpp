#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/check_file.h"
#include "host/cli/commands/commands.h"
#include "host/cli/files/inputs.h"
#include "host/cli/files/replace_file.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/engine/fix_module.h"
#include "host/support/escape.h"
#include "host/tools/testing/coverage.h"
#include "host/tools/testing/test_case.h"
#include "host/tools/testing/vetting.h"

namespace hlocheck {
namespace {

// The command's own flags, and then a case's.
EngineOptions OptionsFor(const TestCase& test, Arguments arguments) {
  const Arguments line = ParseArguments(test.Flags());
  if (line.command == nullptr || line.command->name != "check" || !line.operands.empty()) {
    throw Error("a RUN line holds only flags, such as `// RUN: --profile strict`, and no command");
  }
  if (line.Has("plugin-dir")) throw Error("a RUN line cannot say where plugins come from");
  if (line.Has("config")) throw Error("a RUN line cannot have --config; use a hlocheck.toml");
  for (const char* flag : {"isolated", "profile", "set", "select", "ignore"}) {
    for (const std::string& value : line.Values(flag)) arguments.flags[flag].push_back(value);
  }
  return arguments.engine();
}

void UpdateCaseFile(const std::string& path, std::string_view text) {
  ReplaceFile(path, text);
  Print(Format("updated {}\n", Printable(path)));
}

// If there is a file CASE.fixed, says how `fix` falls short of it.
std::optional<std::string> FixMismatch(const std::string& path, const Plan& plan, bool update) {
  const std::string fixed_path = path + ".fixed";
  if (access(fixed_path.c_str(), F_OK) != 0) return {};
  const CrashScene scene(path);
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

// What the cases have shown so far.
struct CasesSeen {
  RuleCoverage coverage;
  std::set<std::string> plugins;
  std::set<std::string> keys;  // Those outside the vocabulary.
};

FileReport CheckInFull(const std::string& path, const Plan& plan, CasesSeen& seen) {
  CheckTrace trace;
  FileReport report = CheckFile({path}, plan, [&](const Module& module, const Plan&) {
    for (const Span name : module.own_key_names) seen.keys.emplace(module.Text(name));
    return RunPluginsInFull(module, plan, trace);
  });
  if (!report.failure.empty()) throw Error(Format("with vouching off: {}", report.failure));
  seen.coverage.Add(plan, report, trace);
  for (const PlannedPlugin& planned : plan.plugins) seen.plugins.emplace(planned.plugin->name);
  return report;
}

// Gives what is wrong with the case.
std::vector<std::string> RunCase(const std::string& path, const Arguments& arguments,
                                 CasesSeen& seen) {
  const TestCase test{std::string(Input::FromPath(path).bytes())};
  Engine engine(OptionsFor(test, arguments));
  const Plan& plan = engine.PlanFor(path);
  const FileReport report = CheckFile({path}, plan);
  if (!report.failure.empty()) throw Error(report.failure);
  const FileReport full = CheckInFull(path, plan, seen);

  std::vector<std::string> mismatches = test.Mismatches(report);
  if (arguments.Has("update") && !mismatches.empty()) {
    if (!test.CanState(report)) throw Error("only plain text can hold expectations");
    UpdateCaseFile(path, test.Updated(report));
    mismatches.clear();
  }
  for (std::string& line : test.VouchingMismatches(report, full))
    mismatches.push_back(std::move(line));
  if (auto mismatch = FixMismatch(path, plan, arguments.Has("update")))
    mismatches.push_back(*mismatch);
  return mismatches;
}

int RunPluginTest(const Arguments& arguments) {
  if (arguments.operands.empty()) throw Error("name the test files, or a folder of them");
  size_t passed = 0;
  size_t failed = 0;
  const auto record = [&](const std::vector<std::string>& faults) {
    for (const std::string& fault : faults) Print(Printable(fault) + '\n');
    ++(faults.empty() ? passed : failed);
  };

  CasesSeen seen;
  for (const std::string& path : FindInputs(arguments.operands)) {
    try {
      record(RunCase(path, arguments, seen));
    } catch (const Error& error) {
      throw Error(Format("in test {}: {}", path, error.what()));
    }
  }

  Engine engine(arguments.engine());
  PluginLoader& loader = engine.loader();
  std::vector<std::string> supplied = PluginsIn(arguments.Values("plugin-dir"));
  for (const std::string& name : PluginsIn(arguments.Values("plugin-dir"), ".py")) {
    if (loader.Has(name)) supplied.push_back(name);
  }
  for (const std::string& name : supplied) {
    seen.coverage.Expect(loader.Load(name));
    if (seen.plugins.insert(name).second) {
      LogWarning(Format(
          "no case runs plugin `{0}`; put `[plugins.{0}]` in a hlocheck.toml beside them", name));
    }
  }
  std::vector<std::string> covered;
  if (arguments.Has("every-rule")) covered = supplied.empty() ? seen.coverage.Firing() : supplied;
  Slips slips;
  for (const std::string& name : seen.plugins) {
    VetDeclarations(loader.Load(name), loader, slips);
    // Nobody else's cases need have the keys that the bundled plugins read.
    if (!loader.IsBundled(name) || std::ranges::count(covered, name) != 0)
      VetWords(loader.Load(name), loader, seen.keys, slips);
  }
  for (const std::string& doubt : slips.doubts) LogWarning(doubt);
  if (!slips.faults.empty()) record(slips.faults);
  if (arguments.Has("every-rule")) record(seen.coverage.Gaps(covered));
  Print(Format("{} passed, {} failed\n", passed, failed));
  return failed == 0 ? kExitClean : kExitFindings;
}

}  // namespace

Command PluginTestCommand() {
  return {"test",
          "Run modules that state their own findings",
          &RunPluginTest,
          {Operand("PATH...", "Test files, or folders of them")},
          {{"update", "", "", "Rewrite the expectations to what is found"},
           {"every-rule", "", "",
            "Fail unless each rule of the tested plugins is seen to fire and to stay quiet"}}};
}

}  // namespace hlocheck
