#include "host/engine/plugins/plugin.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/formats/mlir/op_table.h"
#include "core/ir/vocabulary.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

std::vector<std::string_view> CopyStrings(const hlocheck_array& array) {
  std::vector<std::string_view> strings;
  for (const hlocheck_string& text : CopyArray<hlocheck_string>(array)) {
    strings.push_back(FromAbi(text));
  }
  return strings;
}

// `name` is no opcode's own. These are the opcodes that an op can have if it is spelled so.
std::vector<Id> OpcodesSpelled(std::string_view name) {
  if (const stablehlo::OpInfo* known = stablehlo::FindOp(name)) return {known->opcode};
  return {opcode::kOpaque, opcode::kAsyncStart, opcode::kAsyncUpdate, opcode::kAsyncDone};
}

std::string AbiText(uint32_t abi) { return Format("{}.{}", abi >> 16U, abi & 0xffffU); }

}  // namespace

bool IsDeclarableName(std::string_view name) {
  return !name.empty() && name.front() >= 'a' && name.front() <= 'z' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

bool IsReservedName(std::string_view name) { return name == "syntax" || name == "limit"; }

void RefusePlugin(std::string_view name, std::string_view path, std::string_view reason) {
  throw Error(Format("cannot use plugin `{}` ({}): {}", name, path, reason));
}

Plugin::Plugin(const hlocheck_plugin& declared, std::string_view expected_name, std::string file)
    : path(std::move(file)),
      abi(CopySized<hlocheck_plugin>(&declared, declared.size)),
      name(expected_name) {
  VetVersion();
  if (FromAbi(abi.name) != expected_name) {
    Refuse(Format("it calls itself `{0}`, so its file must be `{0}.so`", FromAbi(abi.name)));
  }
  if (IsReservedName(expected_name)) Refuse("that name is hlocheck's own");
  name = FromAbi(abi.name);
  version = FromAbi(abi.version);
  summary = FromAbi(abi.summary);
  builds_on = CopyStrings(abi.builds_on);
  runs_after = CopyStrings(abi.runs_after);
  ImportRules();
  options = ImportOptions(abi.options, false);
  ImportChecks();
}

void Plugin::VetVersion() const {
  if (abi.needs_abi == 0) Refuse("its `size` or `needs_abi` is not set");
  const bool is_too_new = abi.needs_abi > HLOCHECK_ABI_CURRENT;
  if (is_too_new || abi.needs_abi < HLOCHECK_ABI(1, 0)) {
    Refuse(Format("it needs plugin ABI {}, and this hlocheck has {}; upgrade {}",
                  AbiText(abi.needs_abi), AbiText(HLOCHECK_ABI_CURRENT),
                  is_too_new ? "hlocheck" : "the plugin"));
  }
}

std::string_view Plugin::VetName(hlocheck_string declared, std::string_view what) const {
  if (!IsDeclarableName(FromAbi(declared))) {
    Refuse(Format("{} name `{}` is not lower-case letters, digits and dashes", what,
                  FromAbi(declared)));
  }
  return FromAbi(declared);
}

std::string_view Plugin::NewRuleId(hlocheck_string rule_name) {
  std::string id = std::string(name).append(".").append(VetName(rule_name, "the rule"));
  if (std::ranges::count(rule_ids_, id) != 0) Refuse(Format("it declares rule `{}` twice", id));
  return rule_ids_.emplace_back(std::move(id));
}

void Plugin::ImportRules() {
  for (const hlocheck_rule& declared : CopyArray<hlocheck_rule>(abi.rules)) {
    PluginRule& rule = rules.emplace_back();
    rule.id = NewRuleId(declared.name);
    if (declared.severity > HLOCHECK_SEVERITY_ERROR) {
      Refuse(Format("rule `{}` has the unknown severity {}", rule.id, declared.severity));
    }
    rule.severity = static_cast<Severity>(declared.severity);
    rule.summary = FromAbi(declared.summary);
    rule.explanation = FromAbi(declared.explanation);
    rule.example = FromAbi(declared.example);
    rule.replaces = CopyStrings(declared.replaces);
    for (const hlocheck_string& alias : CopyArray<hlocheck_string>(declared.aliases)) {
      rule.aliases.push_back(NewRuleId(alias));
    }
  }
}

std::vector<PluginOption> Plugin::ImportOptions(const hlocheck_array& declared,
                                                bool are_fields) const {
  std::vector<PluginOption> imported;
  const uint32_t last_type = are_fields ? HLOCHECK_OPTION_STRINGS : HLOCHECK_OPTION_TABLES;
  for (const hlocheck_option& option : CopyArray<hlocheck_option>(declared)) {
    const std::string_view option_name = VetName(option.name, "the option");
    if ((option_name == "enabled" && !are_fields) ||
        std::ranges::count(imported, option_name, &PluginOption::name) != 0) {
      Refuse(Format("the option name `{}` is taken", option_name));
    }
    if (option.type < HLOCHECK_OPTION_BOOL || option.type > last_type) {
      Refuse(Format("option `{}` cannot have the type {}", option_name, option.type));
    }
    const bool is_tables = option.type == HLOCHECK_OPTION_TABLES;
    imported.push_back({option_name, option.type, FromAbi(option.summary),
                        option.has_default != 0 && option.type <= HLOCHECK_OPTION_STRING,
                        option.default_integer, FromAbi(option.default_string),
                        ImportOptions(is_tables ? option.fields : hlocheck_array{}, true)});
  }
  return imported;
}

void Plugin::ImportChecks() {
  checks = CopyArray<hlocheck_check>(abi.checks);
  std::vector<std::pair<Id, Subscription>> wanted;
  for (const hlocheck_check& check : checks) {
    if (check.run == nullptr) Refuse("a check has no function");
    if (check.rule >= rules.size()) Refuse("a check belongs to a rule that is not declared");
    if (check.scope < HLOCHECK_SCOPE_OP || check.scope > HLOCHECK_SCOPE_MODULE) {
      Refuse(Format("a check of `{}` has the unknown scope {}", rules[check.rule].id, check.scope));
    }
    if (check.scope != HLOCHECK_SCOPE_OP) continue;
    for (Id code = 0; check.opcodes.count == 0 && code < opcode::kCount; ++code) {
      wanted.push_back({code, {&check, {}}});
    }
    for (const std::string_view opcode_name : CopyStrings(check.opcodes)) {
      if (opcode_name.empty())
        Refuse(Format("a check of `{}` wants an empty opcode", rules[check.rule].id));
      if (const Id code = FindOpcode(opcode_name); code != kNone) {
        wanted.push_back({code, {&check, {}}});
        continue;
      }
      spellings.push_back(opcode_name);
      for (const Id code : OpcodesSpelled(opcode_name)) {
        wanted.push_back({code, {&check, opcode_name}});
      }
    }
  }
  // A counting sort, as in Uses.
  first_subscription_.resize(opcode::kCount + 2);
  for (const auto& [code, subscription] : wanted) ++first_subscription_[code + 2];
  std::partial_sum(first_subscription_.begin(), first_subscription_.end(),
                   first_subscription_.begin());
  subscriptions_.resize(wanted.size());
  for (const auto& [code, subscription] : wanted) {
    subscriptions_[first_subscription_[code + 1]++] = subscription;
  }
}

}  // namespace hlocheck
