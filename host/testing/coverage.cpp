#include "host/testing/coverage.h"

#include <algorithm>

#include "core/support/format.h"

namespace hlocheck {

void RuleCoverage::Add(const Plan& plan, const FileReport& report) {
  for (const PlannedPlugin& planned : plan.plugins) {
    for (size_t i = 0; i < planned.severities.size(); ++i) {
      const Rule* rule = &planned.plugin->rules[i];
      Seen& seen = by_plugin_[std::string(planned.plugin->name)][std::string(rule->id)];
      const bool fired = std::ranges::count(report.findings, rule, &ReportedFinding::rule) != 0;
      seen.fired |= fired;
      seen.stayed_quiet |= !fired && planned.severities[i] != Severity::kOff;
    }
  }
}

std::vector<std::string> RuleCoverage::Gaps() const {
  std::vector<std::string> gaps;
  for (const auto& [plugin, rules] : by_plugin_) {
    if (std::ranges::none_of(rules, [](const auto& rule) { return rule.second.fired; })) continue;
    for (const auto& [id, seen] : rules) {
      if (!seen.fired) {
        gaps.push_back(Format("rule `{}` fires in no case", id));
      } else if (!seen.stayed_quiet) {
        gaps.push_back(Format("rule `{}` stays quiet in no case", id));
      }
    }
  }
  return gaps;
}

}  // namespace hlocheck
