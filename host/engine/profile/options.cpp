#include "host/engine/profile/options.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/support/format.h"
#include "host/engine/abi/support.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::array<std::pair<const char*, double>, 10> kSizeUnits{{{"", 1},
                                                                     {"B", 1},
                                                                     {"kB", 1e3},
                                                                     {"MB", 1e6},
                                                                     {"GB", 1e9},
                                                                     {"TB", 1e12},
                                                                     {"KiB", 0x1p10},
                                                                     {"MiB", 0x1p20},
                                                                     {"GiB", 0x1p30},
                                                                     {"TiB", 0x1p40}}};

int64_t ExpectSize(const TomlValue& value, const std::string& name) {
  if (value.kind == TomlValue::Kind::kInteger && value.integer >= 0) return value.integer;
  if (value.kind == TomlValue::Kind::kString) {
    const std::string& text = value.string;
    double number = -1;
    const char* unit = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    while (*unit == ' ') ++unit;
    for (const auto& [spelling, bytes] : kSizeUnits) {
      if (strcasecmp(unit, spelling) == 0 && number >= 0 && number * bytes < 0x1p63) {
        return static_cast<int64_t>(number * bytes);
      }
    }
  }
  value.Reject(Format("`{}` must be a size, such as \"512 MiB\", \"1.5 GB\" or 4096, not {}", name,
                      value.Text()));
}

const PluginOption& ExpectOption(const TomlValue& value, std::span<const PluginOption> declared,
                                 const std::string& owner, bool can_be_enabled) {
  const auto found = std::ranges::find(declared, value.key, &PluginOption::name);
  if (found != declared.end()) return *found;
  std::vector<std::string_view> names;
  if (can_be_enabled) names.emplace_back("enabled");
  for (const PluginOption& option : declared) names.push_back(option.name);
  value.Reject(Format("unknown key `{}.{}`{}", owner, value.key, Suggestion(value.key, names)));
}

hlocheck_setting ToSetting(const TomlValue& value, const PluginOption& option,
                           const std::string& name, SettingStore& store);

hlocheck_setting TableSetting(const TomlValue& table, const PluginOption& option,
                              const std::string& name, SettingStore& store) {
  std::vector<hlocheck_setting> fields;
  for (const TomlValue& field : table.Expect(TomlValue::Kind::kTable, name).items) {
    fields.push_back(ToSetting(field, ExpectOption(field, option.fields, name, false),
                               Format("{}.{}", name, field.key), store));
  }
  return {.key = store.Keep(table.key), .items = store.Keep(std::move(fields))};
}

hlocheck_setting ToSetting(const TomlValue& value, const PluginOption& option,
                           const std::string& name, SettingStore& store) {
  hlocheck_setting setting{.key = ToAbi(option.name)};
  std::vector<hlocheck_setting> items;
  switch (option.type) {
    case HLOCHECK_OPTION_BOOL:
      setting.integer = value.Expect(TomlValue::Kind::kBool, name).integer;
      return setting;
    case HLOCHECK_OPTION_INT:
      setting.integer = value.Expect(TomlValue::Kind::kInteger, name).integer;
      return setting;
    case HLOCHECK_OPTION_SIZE:
      setting.integer = ExpectSize(value, name);
      return setting;
    case HLOCHECK_OPTION_STRING:
      setting.string = store.Keep(value.Expect(TomlValue::Kind::kString, name).string);
      return setting;
    case HLOCHECK_OPTION_INTS:
      for (const TomlValue& item : value.Expect(TomlValue::Kind::kList, name).items) {
        items.push_back({.integer = item.Expect(TomlValue::Kind::kInteger, name + "[]").integer});
      }
      break;
    case HLOCHECK_OPTION_STRINGS:
      for (const TomlValue& item : value.ExpectStrings(name)) {
        items.push_back({.string = store.Keep(item.string)});
      }
      break;
    default:
      for (const TomlValue& table : value.Expect(TomlValue::Kind::kTable, name).items) {
        items.push_back(
            TableSetting(table, option, Format("{}.{}", name, TomlQuoted(table.key)), store));
      }
  }
  setting.items = store.Keep(std::move(items));
  return setting;
}

}  // namespace

void ResolveOptions(const PluginSettings& settings, PlannedPlugin& planned, Plan& plan) {
  const std::string owner = Format("plugins.{}", planned.plugin->name);
  for (const auto& [key, value] : settings.options) {
    ExpectOption(value, planned.plugin->options, owner, true);
  }
  for (const PluginOption& option : planned.plugin->options) {
    const std::string name = Format("{}.{}", owner, option.name);
    std::optional<hlocheck_setting>& setting = planned.options.emplace_back();
    if (const auto given = settings.options.find(std::string(option.name));
        given != settings.options.end()) {
      setting = ToSetting(given->second, option, name, plan.store);
      plan.settings.push_back({name, given->second.Text(), given->second.origin});
    } else if (option.has_default) {
      setting = {ToAbi(option.name), option.default_integer, ToAbi(option.default_string), {}};
      plan.settings.push_back({name, DefaultText(option), "the plugin's default"});
    }
  }
}

std::string_view OptionTypeName(const PluginOption& option) {
  static constexpr std::array<std::string_view, 7> kNames{
      "true or false",      "an integer",        "a size", "a string",
      "a list of integers", "a list of strings", "tables"};
  return kNames[option.type - HLOCHECK_OPTION_BOOL];
}

std::string DefaultText(const PluginOption& option) {
  if (!option.has_default) return {};
  if (option.type == HLOCHECK_OPTION_STRING) return TomlQuoted(option.default_string);
  if (option.type == HLOCHECK_OPTION_BOOL) return option.default_integer != 0 ? "true" : "false";
  return std::to_string(option.default_integer);
}

}  // namespace hlocheck
