#include "host/tools/diff/comparison_report.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/report/tables.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck::diff {
namespace {

constexpr std::array<std::string_view, 3> kKindNames{"added", "removed", "changed"};

struct Section {
  std::string_view title;
  TableRow headings;
  std::vector<TableRow> rows;
  size_t left_out = 0;
};

Section ItemSection(const Comparison& comparison, bool is_of_signature, bool lists_all) {
  constexpr size_t kMostRows = 60;
  std::vector<std::pair<const Item*, size_t>> folded;
  std::map<std::tuple<Item::Kind, std::string_view, std::string_view, std::string_view>, size_t>
      places;
  for (const Item& item : comparison.items) {
    if (item.is_of_signature != is_of_signature) continue;
    const auto [found, is_new] =
        places.try_emplace({item.kind, item.opcode, item.detail, item.origin}, folded.size());
    if (is_new || lists_all) folded.emplace_back(&item, 0);
    ++folded[lists_all ? folded.size() - 1 : found->second].second;
  }
  Section section{is_of_signature ? "Signature, sharding and donation" : "Ops",
                  {"change", "op", "where", "what"}};
  for (const auto& [item, count] : folded) {
    if (section.rows.size() == kMostRows && !lists_all) {
      section.left_out += count;
      continue;
    }
    const std::string where = !item->origin.empty() ? item->origin
                              : item->line != 0     ? Format("line {}", item->line)
                                                    : item->computation;
    section.rows.push_back({std::string(kKindNames[static_cast<size_t>(item->kind)]),
                            Format("{} {}{}", item->opcode, item->name,
                                   count > 1 ? Format(" and {} like it", count - 1) : ""),
                            where, item->detail});
  }
  return section;
}

std::vector<Section> Sections(const Comparison& comparison, bool lists_all) {
  Section cost{"Cost", {"figure", "before", "after"}};
  for (const auto& [figure, before, after] : comparison.cost)
    cost.rows.push_back({figure, CellText(before), CellText(after)});
  std::vector<Section> sections{ItemSection(comparison, true, lists_all),
                                ItemSection(comparison, false, lists_all), cost};
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

std::string Conclusion(const Comparison& comparison) {
  std::vector<std::string> counts;
  for (size_t kind = 0; kind < kKindNames.size(); ++kind) {
    const auto count =
        std::ranges::count(comparison.items, static_cast<Item::Kind>(kind), &Item::kind);
    if (count != 0) counts.push_back(Format("{} {}", count, kKindNames[kind]));
  }
  if (comparison.elided_constants == 0)
    return comparison.is_same() ? "the same program\n" : Join(counts, ", ") + '\n';
  return Format("{}; {} not compared\n",
                comparison.is_same() ? "no difference is seen" : Join(counts, ", "),
                Counted(comparison.elided_constants, "elided constant"));
}

std::string AsText(const Comparison& comparison, bool lists_all) {
  std::string text;
  for (Section& section : Sections(comparison, lists_all)) {
    section.rows.insert(section.rows.begin(), section.headings);
    for (TableRow& row : section.rows) row.front().insert(0, "  ");
    text += Format("{}\n{}", section.title, TableText(std::move(section.rows)));
    text += section.left_out != 0 ? Format("  and {} more\n\n", section.left_out) : "\n";
  }
  return text + Conclusion(comparison);
}

// In a code span nothing is a link, a mention or a tag. A table's `|` is escaped even there.
std::string MarkdownRow(const TableRow& row) {
  std::string line = "|";
  for (const std::string& cell : row) {
    const std::string code =
        Replaced(Replaced(Replaced(Printable(cell), "`", "'"), "\\", "\\\\"), "|", "\\|");
    line += code.empty() ? " |" : Format(" `{}` |", code);
  }
  return line + '\n';
}

std::string AsMarkdown(const Comparison& comparison, bool lists_all) {
  std::string text = "hlocheck diff: " + Conclusion(comparison);
  for (const Section& section : Sections(comparison, lists_all)) {
    text += Format("\n**{}**\n\n| {} |\n|", section.title, Join(section.headings, " | "));
    for (size_t i = 0; i < section.headings.size(); ++i) text += "---|";
    text += '\n';
    for (const TableRow& row : section.rows) text += MarkdownRow(row);
    if (section.left_out != 0) text += Format("\nAnd {} more.\n", section.left_out);
  }
  return text;
}

std::string AsJson(const Comparison& comparison) {
  JsonWriter json;
  json.BeginObject().Field("version", 1).Field("elided_constants", comparison.elided_constants);
  for (size_t kind = 0; kind < kKindNames.size(); ++kind) {
    json.Key(kKindNames[kind]).BeginArray();
    for (const Item& item : comparison.items) {
      if (item.kind != static_cast<Item::Kind>(kind)) continue;
      json.BeginObject().Field("opcode", item.opcode).FieldOrNull("name", item.name);
      json.FieldOrNull("computation", item.computation)
          .FieldOrNull("line", item.line)
          .FieldOrNull("origin", item.origin);
      json.Field("signature", item.is_of_signature).Field("detail", item.detail).EndObject();
    }
    json.EndArray();
  }
  json.Key("cost").BeginObject();
  for (const auto& [figure, before, after] : comparison.cost) {
    WriteCell(before, json.Key(figure).BeginObject().Key("before"));
    WriteCell(after, json.Key("after"));
    json.EndObject();
  }
  return json.EndObject().EndObject().Take() + '\n';
}

}  // namespace

std::string ComparisonReport(const Comparison& comparison, std::string_view format,
                             bool lists_all) {
  if (format == "text") return AsText(comparison, lists_all);
  if (format == "markdown") return AsMarkdown(comparison, lists_all);
  if (format == "json") return AsJson(comparison);
  throw Error(Format("the format is one of text, json, markdown, not `{}`", format));
}

}  // namespace hlocheck::diff
