#include "core/support/error.h"
#include "host/check/check_file.h"
#include "host/check/inputs.h"
#include "host/check/parallel.h"
#include "host/commands/commands.h"
#include "host/support/log.h"
#include "host/support/output.h"

namespace hlocheck {

int RunCheck(const Arguments& arguments) {
  if (arguments.paths.empty()) {
    throw Error("name a file, a folder, or `-` for standard input; see `hlocheck --help`");
  }
  const std::vector<std::string> files = FindInputs(arguments.paths);

  // All profiles are read first, so that a mistake in one stops the run before any report.
  PlanResolver resolver(arguments.profile);
  std::vector<const Plan*> plans;
  plans.reserve(files.size());
  for (const std::string& file : files) plans.push_back(&resolver.PlanFor(file));

  const std::unique_ptr<Reporter> reporter = MakeReporter(arguments.report);
  Totals totals;
  ProduceInOrder(
      files.size(), arguments.jobs, [&](size_t i) { return CheckFile(files[i], *plans[i]); },
      [&](const FileReport& report) {
        if (!report.failure.empty()) LogError(report.failure);
        totals.Add(report);
        Print(reporter->File(report));
      });
  Print(reporter->End(totals));
  return totals.ExitStatus();
}

}  // namespace hlocheck
