#include <algorithm>

#include "core/ir/reader_rules.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/engine/profile/options.h"
#include "host/support/escape.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

// A plugin, or one of the host's own groups of rules.
struct Family {
  std::string_view name;
  std::string_view summary;
  std::vector<PluginRule> rules;  // By id.
  std::span<const PluginOption> options = {};
};

std::vector<Family> AllFamilies(PluginLoader& loader) {
  std::vector<Family> families{{"syntax", "What cannot be read."},
                               {"limit", "What is too large or too deep to check."}};
  for (const Rule& rule : ReaderRules()) {
    families[rule.id.starts_with("syntax.") ? 0 : 1].rules.push_back({rule});
  }
  for (const std::string& name : loader.Available()) {
    const Plugin& plugin = loader.Load(name);
    families.push_back({plugin.name, plugin.summary, plugin.rules, plugin.options});
  }
  for (Family& family : families) std::ranges::sort(family.rules, {}, &PluginRule::id);
  return families;
}

void AddRuleRows(const Family& family, std::vector<TableRow>& rows) {
  for (const Rule& rule : family.rules) {
    rows.push_back({std::string(rule.id), std::string(SeverityName(rule.severity)),
                    std::string(rule.summary)});
  }
}

void AddOptionRows(std::span<const PluginOption> options, const std::string& prefix,
                   std::vector<TableRow>& rows) {
  for (const PluginOption& option : options) {
    const std::string key = Format("{}{}", prefix, option.name);
    const std::string fallback = option.has_default ? ", by default " + DefaultText(option) : "";
    rows.push_back(
        {key, Format("{}{}", OptionTypeName(option), fallback), std::string(option.summary)});
    AddOptionRows(option.fields, key + ".NAME.", rows);
  }
}

std::string Lines(std::string_view text, std::string_view indent) {
  std::string lines;
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (const std::string_view line : Split(text, '\n')) {
    lines += Format("{}{}\n", line.empty() ? "" : indent, Printable(line));
  }
  return lines;
}

// Reads as plain text and as Markdown.
std::string Explain(const PluginRule& rule) {
  std::string text = Lines(rule.summary, "");
  if (!rule.explanation.empty()) text += "\n" + Lines(rule.explanation, "");
  if (!rule.example.empty()) text += "\nFor example, it reports:\n\n" + Lines(rule.example, "    ");
  if (!rule.aliases.empty()) text += Format("\nAlso known as `{}`.\n", Join(rule.aliases, "`, `"));
  return text;
}

std::string FamilyText(const Family& family) {
  std::vector<TableRow> rules;
  AddRuleRows(family, rules);
  std::vector<TableRow> options;
  AddOptionRows(family.options, "", options);
  std::string text = Format("{}\n{}", Lines(family.summary, ""), TableText(rules));
  if (options.empty()) return text;
  return Format("{}\nOptions, under [plugins.{}]:\n{}", text, family.name, TableText(options));
}

std::string ReferenceMarkdown(std::span<const Family> families) {
  std::string text =
      "# Rules\n\nThis page is the output of `hlocheck rules --markdown`. Each rule is "
      "shown with its\ndefault severity, which a [profile](profiles.md) can change.\n";
  for (const Family& family : families) {
    text += Format("\n## {}\n\n{}", family.name, Lines(family.summary, ""));
    std::vector<TableRow> options;
    AddOptionRows(family.options, "", options);
    if (!options.empty()) text += "\n| Option | Type | Meaning |\n|---|---|---|\n";
    for (const TableRow& row : options)
      text += Format("| `{}` | {} | {} |\n", row[0], row[1], row[2]);
    for (const PluginRule& rule : family.rules) {
      text += Format("\n### {} ({})\n\n{}", rule.id, SeverityName(rule.severity), Explain(rule));
    }
  }
  return text;
}

std::string LookUp(std::span<const Family> families, const std::string& name) {
  std::vector<std::string_view> known;
  for (const Family& family : families) {
    if (family.name == name) return FamilyText(family);
    known.push_back(family.name);
    for (const PluginRule& rule : family.rules) {
      if (rule.id == name || std::ranges::count(rule.aliases, name) != 0) {
        return Format("{} ({} by default)\n\n{}", rule.id, SeverityName(rule.severity),
                      Explain(rule));
      }
      known.push_back(rule.id);
    }
  }
  throw Error(Format("there is no rule or plugin `{}`{}", name, Suggestion(name, known)));
}

int RunRules(const Arguments& arguments) {
  Engine engine(arguments.engine());
  const std::vector<Family> families = AllFamilies(engine.loader());
  if (!arguments.operands.empty()) {
    Print(LookUp(families, arguments.operands.front()));
  } else if (arguments.Has("markdown")) {
    Print(ReferenceMarkdown(families));
  } else {
    std::vector<TableRow> rows;
    for (const Family& family : families) AddRuleRows(family, rows);
    Print(TableText(std::move(rows)));
  }
  return kExitClean;
}

}  // namespace

Command RulesCommand() {
  return {"rules",
          "List the rules, or explain one",
          &RunRules,
          {Operand("RULE", "A rule's id, or a plugin's name")},
          {{"markdown", "", "", "Write the whole reference as Markdown"}}};
}

}  // namespace hlocheck
