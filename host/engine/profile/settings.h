// The layers that apply to a file, merged. Names of plugins, rules and options are not yet checked.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/engine/profile/toml_value.h"

namespace hlocheck {

struct PluginSettings {
  bool enabled = true;
  std::string origin;
  std::map<std::string, TomlValue> options;
  bool was_ever_enabled = false;
};

// Gives a rule, or all of a plugin's, a severity.
struct SeverityChange {
  std::string selector;
  std::string severity;
  std::string origin;
};

struct Settings {
  // Throws Error for an unknown key, or a value of the wrong type.
  void Apply(const TomlValue& layer);

  TomlValue fail_on;
  TomlValue allow_ignore_comments;
  std::optional<TomlValue> select;
  std::vector<SeverityChange> severities;  // A later one wins.
  std::map<std::string, TomlValue> target;
  std::map<std::string, PluginSettings> plugins;
};

}  // namespace hlocheck
