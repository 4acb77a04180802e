// What to run on a module, and how: a profile with all its names resolved.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/engine/plugins/plugin.h"
#include "host/engine/target.h"

namespace hlocheck {

// Keeps what a hlocheck_setting points to.
class SettingStore {
 public:
  hlocheck_string Keep(std::string_view text);
  hlocheck_array Keep(std::vector<hlocheck_setting> items);

 private:
  std::deque<std::string> strings_;
  std::deque<std::vector<hlocheck_setting>> lists_;
};

struct Prerequisite {
  size_t plugin;   // An earlier entry of Plan::plugins.
  bool is_needed;  // It is built on, and not only run after.
};

struct PlannedPlugin {
  const Plugin* plugin;
  std::vector<Severity> severities;                      // By rule.
  std::vector<std::optional<hlocheck_setting>> options;  // By option.
  std::vector<Prerequisite> prerequisites;
  bool runs = true;  // False if nothing that it finds would matter.
};

// One line of `hlocheck config`.
struct SettingInForce {
  std::string key;
  std::string value;  // As TOML.
  std::string origin;
};

struct PlannedRule {
  const Rule* rule = nullptr;
  Severity severity = Severity::kOff;
};

class PluginLoader;

struct Plan {
  // By its id or an old one. No rule if neither the reader nor a plugin of the plan has it.
  PlannedRule FindRule(std::string_view id) const;

  std::vector<PlannedPlugin> plugins;       // In running order.
  std::vector<Severity> reader_severities;  // By ReaderRule.
  ByTargetKey<std::optional<bool>> target;  // What is not set is inferred for each module.
  std::optional<Severity> fail_on;          // Nothing for `never`.
  bool allows_ignore_comments = true;
  std::vector<std::string> profile_files;  // Those that it was made from.
  const PluginLoader* loader = nullptr;    // Knows of the plugins that it lacks.
  std::vector<SettingInForce> settings;
  SettingStore store;
};

}  // namespace hlocheck
