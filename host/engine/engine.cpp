#include "host/engine/engine.h"

#include "core/support/format.h"

namespace hlocheck {
namespace {

// With no line to go by, a finding needs its module's name.
void NameModuleIn(std::vector<Finding>& findings, const Module& module) {
  for (Finding& finding : findings) {
    finding.notes.push_back(
        {module.header, Format("in the module `{}`", module.Text(module.name))});
  }
}

}  // namespace

const Plan& Engine::PlanFor(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return resolver_.PlanFor(path);
}

const Plan& Engine::PlanForFile(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return resolver_.PlanForFile(path);
}

FileReport CheckModules(const Modules& modules, const std::string& path, const Plan& plan,
                        const Examiner& examine) {
  FileReport report;
  for (const std::unique_ptr<Module>& module : modules) {
    CheckResult result = examine(*module, plan);
    if (!result.failure.empty()) result.failure = Format("{}: {}", path, result.failure);
    if (modules.size() > 1 && !module->is_text) NameModuleIn(result.findings, *module);
    report.Append(DescribeResult(path, *module, std::move(result), plan));
  }
  return report;
}

}  // namespace hlocheck
