#include "host/tools/testing/coverage.h"

#include <algorithm>

#include "core/support/format.h"

namespace hlocheck {

bool RuleCoverage::Seen::StayedQuiet() const {
  // With no reporting check, it was reported from the plugin's `begin` or `end`.
  return std::ranges::any_of(quiet_checks, [&](size_t check) {
    return reporting_checks.empty() || reporting_checks.contains(check);
  });
}

void RuleCoverage::Add(const Plan& plan, const FileReport& report, const CheckTrace& trace) {
  for (const PlannedPlugin& planned : plan.plugins) {
    for (size_t i = 0; i < planned.severities.size(); ++i) {
      const Rule* rule = &planned.plugin->rules[i];
      Seen& seen = by_plugin_[std::string(planned.plugin->name)][std::string(rule->id)];
      const bool fired = std::ranges::count(report.findings, rule, &ReportedFinding::rule) != 0;
      seen.fired |= fired;
      if (planned.severities[i] == Severity::kOff) continue;
      for (size_t check = 0; check < planned.plugin->checks.size(); ++check) {
        const auto called = trace.find(&planned.plugin->checks[check]);
        if (called == trace.end()) continue;
        if (called->second.contains(rule)) {
          seen.reporting_checks.insert(check);
        } else if (!fired) {
          seen.quiet_checks.insert(check);
        }
      }
    }
  }
}

void RuleCoverage::Expect(const Plugin& plugin) {
  auto& rules = by_plugin_[std::string(plugin.name)];
  for (const Rule& rule : plugin.rules) rules.try_emplace(std::string(rule.id));
}

std::vector<std::string> RuleCoverage::Firing() const {
  std::vector<std::string> firing;
  for (const auto& [plugin, rules] : by_plugin_) {
    if (std::ranges::any_of(rules, [](const auto& rule) { return rule.second.fired; })) {
      firing.push_back(plugin);
    }
  }
  return firing;
}

std::vector<std::string> RuleCoverage::Gaps(std::span<const std::string> plugins) const {
  std::vector<std::string> gaps;
  for (const std::string& plugin : plugins) {
    for (const auto& [id, seen] : by_plugin_.at(plugin)) {
      if (!seen.fired) {
        gaps.push_back(Format("rule `{}` fires in no case", id));
      } else if (!seen.StayedQuiet()) {
        gaps.push_back(Format("rule `{}` stays quiet in no case that its check looks at", id));
      }
    }
  }
  return gaps;
}

}  // namespace hlocheck
