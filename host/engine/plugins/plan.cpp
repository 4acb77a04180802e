#include "host/engine/plugins/plan.h"

#include <algorithm>
#include <utility>

#include "core/ir/reader_rules.h"
#include "host/engine/abi/support.h"

namespace hlocheck {

hlocheck_string SettingStore::Keep(std::string_view text) {
  return ToAbi(strings_.emplace_back(text));
}

hlocheck_array SettingStore::Keep(std::vector<hlocheck_setting> items) {
  return ArrayOf(lists_.emplace_back(std::move(items)));
}

PlannedRule Plan::FindRule(std::string_view id) const {
  for (size_t i = 0; i < reader_severities.size(); ++i) {
    if (ReaderRules()[i].id == id) return {&ReaderRules()[i], reader_severities[i]};
  }
  for (const PlannedPlugin& planned : plugins) {
    for (size_t i = 0; i < planned.severities.size(); ++i) {
      const PluginRule& rule = planned.plugin->rules[i];
      if (rule.id == id || std::ranges::count(rule.aliases, id) != 0) {
        return {&rule, planned.severities[i]};
      }
    }
  }
  return {};
}

}  // namespace hlocheck
