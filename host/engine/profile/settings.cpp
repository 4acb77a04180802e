#include "host/engine/profile/settings.h"

#include <algorithm>
#include <array>

#include "core/support/format.h"
#include "host/engine/target.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

using Kind = TomlValue::Kind;

constexpr std::array<std::string_view, 9> kProfileKeys{
    "extends",  "fail-on", "select",  "ignore",  "allow-ignore-comments",
    "severity", "target",  "plugins", "override"};

constexpr std::array<std::string_view, 4> kThresholds{"error", "warning", "note", "never"};
constexpr std::array<std::string_view, 4> kSeverities{"error", "warning", "note", "off"};

const std::string& ExpectOneOf(const TomlValue& value, std::string_view name,
                               std::span<const std::string_view> choices) {
  const std::string& word = value.Expect(Kind::kString, name).string;
  if (std::ranges::count(choices, word) == 0) {
    value.Reject(Format("`{}` cannot be `{}`{}", name, word, Suggestion(word, choices)));
  }
  return word;
}

// `shape.result = "off"` without quotes is a table in a table, and means the same.
void ApplySeverities(const TomlValue& table, const std::string& prefix, Settings& settings) {
  for (const TomlValue& item : table.items) {
    const std::string selector = prefix + item.key;
    if (item.kind == Kind::kTable) {
      ApplySeverities(item, selector + ".", settings);
    } else {
      settings.severities.push_back(
          {selector, ExpectOneOf(item, "severity." + selector, kSeverities), item.origin});
    }
  }
}

void ApplyTarget(const TomlValue& table, Settings& settings) {
  for (const TomlValue& item : table.items) {
    if (std::ranges::count(kTargetKeys, item.key) == 0) {
      item.Reject(Format("unknown key `target.{}`{}", item.key, Suggestion(item.key, kTargetKeys)));
    }
    settings.target[item.key] = item.Expect(Kind::kBool, "target." + item.key);
  }
}

// Tables merge key by key, so that a profile can add one contract to those it extends.
void MergeOption(const TomlValue& newer, TomlValue& older) {
  if (newer.kind != Kind::kTable || older.kind != Kind::kTable) {
    older = newer;
    return;
  }
  older.origin = newer.origin;
  for (const TomlValue& item : newer.items) {
    const auto found = std::ranges::find(older.items, item.key, &TomlValue::key);
    MergeOption(item, found != older.items.end() ? *found : older.items.emplace_back());
  }
}

void ApplyPlugin(const TomlValue& table, PluginSettings& plugin) {
  const std::string name = "plugins." + table.key;
  plugin.enabled = true;
  plugin.origin = table.origin;
  for (const TomlValue& item : table.Expect(Kind::kTable, name).items) {
    if (item.key == "enabled") {
      plugin.enabled = item.Expect(Kind::kBool, name + ".enabled").integer != 0;
    } else {
      MergeOption(item, plugin.options[item.key]);
    }
  }
  plugin.was_ever_enabled |= plugin.enabled;
}

}  // namespace

void Settings::Apply(const TomlValue& layer) {
  std::span<const TomlValue> ignored;
  for (const TomlValue& item : layer.items) {
    if (item.key == "fail-on") {
      ExpectOneOf(item, item.key, kThresholds);
      fail_on = item;
    } else if (item.key == "select") {
      if (item.ExpectStrings(item.key).empty()) {
        item.Reject("an empty `select` would check nothing; to only parse, select `syntax`");
      }
      select = item;
    } else if (item.key == "ignore") {
      ignored = item.ExpectStrings(item.key);
    } else if (item.key == "allow-ignore-comments") {
      allow_ignore_comments = item.Expect(Kind::kBool, item.key);
    } else if (item.key == "severity") {
      ApplySeverities(item.Expect(Kind::kTable, item.key), "", *this);
    } else if (item.key == "target") {
      ApplyTarget(item.Expect(Kind::kTable, item.key), *this);
    } else if (item.key == "plugins") {
      for (const TomlValue& table : item.Expect(Kind::kTable, item.key).items) {
        ApplyPlugin(table, plugins[table.key]);
      }
    } else if (std::ranges::count(kProfileKeys, item.key) != 0) {
      item.Reject(Format("`{}` belongs at the top level of a profile file", item.key));
    } else {
      item.Reject(Format("unknown key `{}`{}", item.key, Suggestion(item.key, kProfileKeys)));
    }
  }
  // Within a layer, ignoring a rule wins over giving it a severity.
  for (const TomlValue& selector : ignored) {
    severities.push_back({selector.string, "off", selector.origin});
  }
}

}  // namespace hlocheck
