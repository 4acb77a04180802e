// A plugin's declarations, vetted and in the host's own types.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/finding.h"

namespace hlocheck {

struct PluginRule : Rule {
  std::vector<std::string_view> aliases;  // Whole ids.
  std::vector<std::string_view> replaces;
};

struct PluginOption {
  std::string_view name;
  uint32_t type;  // HLOCHECK_OPTION_*
  std::string_view summary;
  bool has_default;
  int64_t default_integer;
  std::string_view default_string;
  std::vector<PluginOption> fields;
};

struct Subscription {
  const hlocheck_check* check;
  std::string_view spelling;  // If not empty, only the ops that are spelled so.
};

// Whether `name` may name a plugin, a rule or an option. No such name is a path.
bool IsDeclarableName(std::string_view name);

// Whether hlocheck's own rules go by `name`, so that no plugin can.
bool IsReservedName(std::string_view name);

// Throws the Error that says why a plugin cannot be used.
[[noreturn]] void RefusePlugin(std::string_view name, std::string_view path,
                               std::string_view reason);

class Plugin {
 public:
  // Throws Error if the declaration breaks the ABI's rules.
  Plugin(const hlocheck_plugin& declared, std::string_view expected_name, std::string path);
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;

  std::span<const Subscription> OpChecks(uint16_t opcode) const {
    return std::span(subscriptions_)
        .subspan(first_subscription_[opcode],
                 first_subscription_[opcode + 1] - first_subscription_[opcode]);
  }
  bool has_op_checks() const { return !subscriptions_.empty(); }

  std::string path;
  hlocheck_plugin abi{};
  std::string_view name;
  std::string_view version;
  std::string_view summary;
  std::vector<std::string_view> builds_on;
  std::vector<std::string_view> runs_after;
  std::vector<PluginRule> rules;
  std::vector<PluginOption> options;
  std::vector<hlocheck_check> checks;
  std::vector<std::string_view> spellings;  // What its checks want, of names that are no opcodes.

 private:
  [[noreturn]] void Refuse(std::string_view reason) const { RefusePlugin(name, path, reason); }
  void VetVersion() const;
  std::string_view VetName(hlocheck_string name, std::string_view what) const;
  std::string_view NewRuleId(hlocheck_string rule_name);
  void ImportRules();
  std::vector<PluginOption> ImportOptions(const hlocheck_array& declared, bool are_fields) const;
  void ImportChecks();

  std::deque<std::string> rule_ids_;
  std::vector<Subscription> subscriptions_;   // By opcode.
  std::vector<uint32_t> first_subscription_;  // By opcode, and one past the last.
};

}  // namespace hlocheck
