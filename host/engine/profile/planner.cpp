#include "host/engine/profile/planner.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/ir/reader_rules.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/profile/options.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::string_view FamilyOf(std::string_view selector) {
  return selector.substr(0, selector.find('.'));
}

// Without its finding, a file of which nothing was read would look clean.
bool RejectsWholeFile(const Rule* rule) {
  return rule == RuleOf(ReaderRule::kNotAModule) || rule == RuleOf(ReaderRule::kDamaged) ||
         rule == RuleOf(ReaderRule::kPastedText) || rule == RuleOf(ReaderRule::kNewerVersion) ||
         rule == RuleOf(ReaderRule::kInputSize);
}

class Planner {
 public:
  Planner(Settings settings, PluginLoader& loader)
      : settings_(std::move(settings)), loader_(loader), plan_(std::make_unique<Plan>()) {}

  std::unique_ptr<Plan> Make() {
    plan_->fail_on = FindSeverity(settings_.fail_on.string);
    Show("fail-on", settings_.fail_on);
    plan_->allows_ignore_comments = settings_.allow_ignore_comments.integer != 0;
    Show("allow-ignore-comments", settings_.allow_ignore_comments);
    for (size_t i = 0; i < kTargetKeys.size(); ++i) {
      const auto stated = settings_.target.find(std::string(kTargetKeys[i]));
      if (stated == settings_.target.end()) continue;
      plan_->target[i] = stated->second.integer != 0;
      Show("target." + stated->first, stated->second);
    }
    plan_->loader = &loader_;
    AddPlugins();
    CollectRules();
    for (const SeverityChange& change : settings_.severities) ChangeSeverity(change);
    if (settings_.select) Select(*settings_.select);
    DecideWhatRuns();
    return std::move(plan_);
  }

 private:
  struct RuleSlot {
    const Rule* rule;
    std::span<const std::string_view> aliases;
    Severity* severity;
    bool was_set = false;
  };

  void Show(std::string key, const TomlValue& value) {
    plan_->settings.push_back({std::move(key), value.Text(), value.origin});
  }

  bool IsEnabled(std::string_view name) const {
    const auto found = settings_.plugins.find(std::string(name));
    return found != settings_.plugins.end() && found->second.enabled;
  }

  bool IsMentioned(std::string_view name) const {
    return settings_.plugins.contains(std::string(name));
  }

  void AddPlugins() {
    // Selecting a plugin's rules turns it on, unless a profile has turned it off.
    for (const TomlValue& selector : settings_.select.value_or(TomlValue()).items) {
      const std::string family(FamilyOf(selector.string));
      if (loader_.Has(family))
        settings_.plugins.try_emplace(family, PluginSettings{true, selector.origin});
    }
    for (const auto& [name, plugin] : settings_.plugins) {
      // Whoever lacks a plugin can turn it off. A name that was never on is more likely a slip.
      if ((plugin.enabled || !plugin.was_ever_enabled) && !loader_.Has(name)) {
        throw Error(Format("{}: {}", plugin.origin, loader_.Missing(name)));
      }
      plan_->settings.push_back(
          {Format("plugins.{}.enabled", name), plugin.enabled ? "true" : "false", plugin.origin});
    }
    for (const auto& [name, plugin] : settings_.plugins) {
      if (plugin.enabled) AddPlugin(name);
    }
  }

  // Adds it after those that it depends on, and gives its index.
  size_t AddPlugin(std::string_view name) {
    if (const auto added = indices_.find(name); added != indices_.end()) return added->second;
    PlannedPlugin planned{&loader_.Load(name)};
    const Plugin& plugin = *planned.plugin;
    if (!started_.insert(plugin.name).second) {
      throw Error(Format("plugin `{}` ends up building on itself", name));
    }
    for (const std::string_view base : plugin.builds_on) {
      if (!loader_.Has(base)) {
        throw Error(
            Format("plugin `{}` builds on `{}`, but {}", name, base, loader_.Missing(base)));
      }
      planned.prerequisites.push_back({AddPlugin(base), true});
    }
    for (const std::string_view base : plugin.runs_after) {
      if (IsEnabled(base)) planned.prerequisites.push_back({AddPlugin(base), false});
    }
    for (const PluginRule& rule : plugin.rules) planned.severities.push_back(rule.severity);
    const auto given = settings_.plugins.find(std::string(name));
    ResolveOptions(given != settings_.plugins.end() ? given->second : PluginSettings(), planned,
                   *plan_);
    plan_->plugins.push_back(std::move(planned));
    return indices_[plugin.name] = plan_->plugins.size() - 1;
  }

  void CollectRules() {
    for (const Rule& rule : ReaderRules()) plan_->reader_severities.push_back(rule.severity);
    for (size_t i = 0; i < ReaderRules().size(); ++i) {
      rules_.push_back({&ReaderRules()[i], {}, &plan_->reader_severities[i]});
    }
    for (PlannedPlugin& planned : plan_->plugins) {
      for (size_t i = 0; i < planned.severities.size(); ++i) {
        const PluginRule& rule = planned.plugin->rules[i];
        rules_.push_back({&rule, rule.aliases, &planned.severities[i]});
      }
    }
  }

  std::vector<RuleSlot*> Matching(const std::string& selector, const std::string& origin) {
    std::vector<RuleSlot*> matches;
    for (RuleSlot& slot : rules_) {
      if (slot.rule->id == selector || FamilyOf(slot.rule->id) == selector ||
          std::ranges::count(slot.aliases, selector) != 0) {
        matches.push_back(&slot);
      }
    }
    // A plugin that is off stays unloaded, so the names of its rules cannot be checked.
    const std::string_view family = FamilyOf(selector);
    const bool is_unchecked = family == selector || !indices_.contains(family);
    if (!matches.empty() || (is_unchecked && (IsMentioned(family) || loader_.Has(family))))
      return matches;

    const std::vector<std::string> plugins = loader_.Available();
    std::vector<std::string_view> known(plugins.begin(), plugins.end());
    known.insert(known.end(), {"syntax", "limit"});
    for (const RuleSlot& slot : rules_) known.push_back(slot.rule->id);
    const std::string suggestion = Suggestion(selector, known);
    throw Error(Format("{}: there is no rule or plugin `{}`{}", origin, selector,
                       suggestion.empty() ? "; `hlocheck rules` lists them" : suggestion));
  }

  void ChangeSeverity(const SeverityChange& change) {
    const Severity severity = *FindSeverity(change.severity);
    const std::vector<RuleSlot*> matches = Matching(change.selector, change.origin);
    const std::string_view family = FamilyOf(change.selector);
    if (severity != Severity::kOff && !IsReservedName(family) && !IsMentioned(family)) {
      throw Error(Format("{}: `{}` has a severity, but its plugin is not on; add `[plugins.{}]`",
                         change.origin, change.selector, family));
    }
    for (RuleSlot* slot : matches) {
      // A rule that is off by default is turned on only by its own name.
      const bool is_by_family = FamilyOf(slot->rule->id) == change.selector;
      if (is_by_family && slot->rule->severity == Severity::kOff &&
          *slot->severity == Severity::kOff) {
        continue;
      }
      if (is_by_family && severity == Severity::kOff && RejectsWholeFile(slot->rule)) continue;
      *slot->severity = severity;
      slot->was_set = true;
    }
    const std::string key = "severity." + TomlQuoted(change.selector);
    std::erase_if(plan_->settings, [&](const SettingInForce& shown) { return shown.key == key; });
    plan_->settings.push_back({key, TomlQuoted(change.severity), change.origin});
  }

  void Select(const TomlValue& selectors) {
    Show("select", selectors);
    std::set<const RuleSlot*> selected;
    for (const TomlValue& selector : selectors.items) {
      for (RuleSlot* slot : Matching(selector.string, selector.origin)) {
        selected.insert(slot);
        if (*slot->severity == Severity::kOff && !slot->was_set &&
            FamilyOf(slot->rule->id) != selector.string) {
          *slot->severity = Severity::kWarning;
        }
      }
    }
    // The reader's rules stay on: a file that cannot be read must not look clean.
    for (const RuleSlot& slot : rules_) {
      if (!selected.contains(&slot) && !IsReservedName(FamilyOf(slot.rule->id))) {
        *slot.severity = Severity::kOff;
      }
    }
  }

  void DecideWhatRuns() {
    for (PlannedPlugin& planned : plan_->plugins) {
      if (!IsEnabled(planned.plugin->name)) std::ranges::fill(planned.severities, Severity::kOff);
      planned.runs = std::ranges::any_of(
          planned.severities, [](Severity severity) { return severity != Severity::kOff; });
    }
    for (size_t i = plan_->plugins.size(); i-- > 0;) {
      for (const auto& [earlier, is_needed] : plan_->plugins[i].prerequisites) {
        plan_->plugins[earlier].runs |= is_needed && plan_->plugins[i].runs;
      }
    }
  }

  Settings settings_;
  PluginLoader& loader_;
  std::unique_ptr<Plan> plan_;
  std::map<std::string_view, size_t> indices_;
  std::set<std::string_view> started_;
  std::vector<RuleSlot> rules_;
};

}  // namespace

std::unique_ptr<Plan> MakePlan(Settings settings, PluginLoader& loader) {
  return Planner(std::move(settings), loader).Make();
}

}  // namespace hlocheck
