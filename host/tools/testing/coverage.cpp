#include "host/tools/testing/coverage.h"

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
      } else if (!seen.stayed_quiet) {
        gaps.push_back(Format("rule `{}` stays quiet in no case", id));
      }
    }
  }
  return gaps;
}

}  // namespace hlocheck
