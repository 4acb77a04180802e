#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <system_error>
#include <utility>

#include "core/ir/reader_rules.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/batch.h"
#include "host/cli/commands/commands.h"
#include "host/cli/log.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/engine/dump_name.h"
#include "host/report/recurrence.h"
#include "host/support/words.h"
#include "host/tools/blame/blame_report.h"
#include "host/tools/blame/op_query.h"

namespace hlocheck {
namespace {

constexpr size_t kMostListedForEachPass = 10;

// One file for each stage of each module, in order. Text has lines, so it wins over a proto.
std::vector<InputFile> StagesAmong(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    if (access(path.c_str(), R_OK) == 0) continue;
    throw Error(Format("cannot read `{}`: {}", path, std::generic_category().message(errno)));
  }
  const InputList inputs = ListInputs(paths);
  std::vector<std::string> found;
  found.reserve(inputs.files.size());
  for (const InputFile& file : inputs.files) found.push_back(file.path);
  const ModuleNames names(found);
  std::map<std::pair<std::string_view, uint64_t>, const InputFile*> stages;
  for (const InputFile& file : inputs.files) {
    const std::optional<DumpName> dump = ParseDumpName(file.path);
    if (!dump) continue;
    const InputFile*& chosen = stages[{names.ModuleOf(*dump), dump->Rank()}];
    if (chosen == nullptr || dump->extension.starts_with(".txt")) chosen = &file;
  }
  if (stages.empty()) {
    throw Error(
        Format("no file in `{}` is named as XLA's dumps are; make some with "
               "XLA_FLAGS='--xla_dump_to=DIR --xla_dump_hlo_pass_re=.*'",
               Join(paths, "`, `")));
  }
  std::vector<InputFile> files;
  files.reserve(stages.size());
  for (const auto& [stage, file] : stages) files.push_back(*file);
  return files;
}

ReportOptions ListingOptions(const Arguments& arguments, const OpQuery& query) {
  ReportOptions options = arguments.report();
  const bool lists_all = options.verbosity > 0 || !IsForPeople(options);
  options.most_findings = lists_all ? 0 : kMostListedForEachPass;
  // Matches are notes, which would be folded.
  if (!query.empty()) options.verbosity = 1;
  return options;
}

// XLA writes none of these, so each means that the dump is cut short, garbled or too new.
constexpr ReaderRule kSignsOfDamage[] = {ReaderRule::kUnexpected, ReaderRule::kLiteral};

// Why the dump cannot show that an op or a finding is absent, or nothing.
std::string DamageOf(const Module& module, const Plan& plan) {
  for (const Finding& finding : module.findings) {
    const auto is_found = [&](ReaderRule rule) {
      return finding.rule == RuleOf(rule) &&
             plan.reader_severities[static_cast<size_t>(rule)] == Severity::kError;
    };
    if (module.computations.empty() || std::ranges::any_of(kSignsOfDamage, is_found)) {
      return Format("left out, since it cannot be read whole: {} [{}]", finding.message,
                    finding.rule->id);
    }
  }
  return {};
}

int RunBlame(const Arguments& arguments) {
  if (arguments.operands.empty()) throw Error("name a dump folder; see `hlocheck blame --help`");
  const OpQuery query{arguments.Value("op"), arguments.Value("type"), arguments.Value("target")};
  query.Vet();
  const ReportOptions listing = ListingOptions(arguments, query);

  BlameReport report(arguments.report());
  Totals totals;
  RepeatTracker repeats;
  std::vector<FileReport> dumps;  // Of one module.
  const auto trace = [&](FileReport dump, const Plan& /*plan*/) {
    if (!query.empty()) dump.fail_on.reset();
    totals.Add(dump);
    if (dump.is_skipped || !dump.failure.empty()) return;
    if (!dumps.empty() &&
        !ParseDumpName(dump.path).value().IsOfModuleOf(ParseDumpName(dumps.back().path).value())) {
      repeats.Restart();
      Print(report.ModuleText(std::exchange(dumps, {})));
    }
    repeats.DropRepeats(dump);
    Abridge(dump, listing);
    dumps.push_back(std::move(dump));
  };
  const auto examine = [&](const Module& read, const Plan& plan) {
    if (std::string damage = DamageOf(read, plan); !damage.empty()) {
      return CheckResult{.failure = std::move(damage)};
    }
    return query.empty() ? RunPlugins(read, plan) : query.Find(read);
  };
  const Batch batch(StagesAmong(arguments.operands), arguments.engine(), arguments.batch());
  batch.Run(trace, examine);
  if (totals.files + totals.failures == 0) ThrowNoModule(arguments.operands);
  Print(report.ModuleText(dumps));
  Print(report.End(query.empty() ? "finding" : "matching op"));
  if (const std::string doubt = query.Doubt(); totals.notes == 0 && !doubt.empty()) {
    FlushOutput();
    LogWarning(doubt);
  }
  return ExitStatus(totals);
}

}  // namespace

Command BlameCommand() {
  return {"blame",
          "Name the pass that introduced a finding or an op",
          &RunBlame,
          {Operand("PATH...", "XLA's dump folder")},
          {{"op", "", "OP", "Trace the ops with this opcode or name"},
           {"type", "", "TYPE", "Trace the ops that give this type, such as f64"},
           {"target", "", "NAME", "Trace the custom calls of this target"}},
          {"text", "json"}};
}

}  // namespace hlocheck
