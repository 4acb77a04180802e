#include <algorithm>

#include "core/support/format.h"
#include "host/report/tables.h"
#include "host/report/wording.h"
#include "host/support/words.h"
#include "host/tools/cost/charts.h"
#include "host/tools/cost/cost_output.h"

namespace hlocheck {
namespace {

constexpr size_t kMostFindingsOnPage = 200;
constexpr size_t kLongestPlainCell = 40;

constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5b6675; --line: #d9dee5; --paper: #fff;
  --area: #7fa8dc; --mark: #b3341c; --d0: #c5d8f2; --d1: #c4e3d3; --d2: #f3dfb4; --d3: #e0d0ee }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e3e8ef; --soft: #9aa6b5; --line: #38414d; --paper: #161b22; --area: #3d689f;
    --mark: #ff8f78; --d0: #2c4668; --d1: #27513f; --d2: #5e4a1e; --d3: #4b3763 }
}
body { font: 14px/1.4 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 1100px; margin: 20px auto; padding: 0 20px }
h1 { font-size: 20px; margin: 0; overflow-wrap: anywhere }
h2 { font-size: 16px; margin: 22px 0 6px }
p { margin: 2px 0 }
.soft, dt, th, summary { color: var(--soft) }
dl { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 14px 0 }
dd { margin: 0; font-size: 18px; font-weight: 600; overflow-wrap: anywhere }
summary { cursor: pointer; margin: 8px 0 2px }
details { display: inline-block; vertical-align: top; max-width: 100%; margin-right: 24px }
.rows { max-height: 210px; overflow: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: 2px 18px 2px 0; white-space: nowrap; font-weight: 400;
  border-bottom: 1px solid var(--line) }
.number { text-align: right }
/* A long name loses its start, which it shares with the others. */
td[title] { max-width: 380px; overflow: hidden; text-overflow: ellipsis; direction: rtl }
svg text { font-size: 12px; fill: var(--soft) }
svg text.peak { fill: var(--mark) }
svg rect { fill: transparent }
svg rect:hover { fill: var(--ink); opacity: .3 }
.area { fill: var(--area) }
.grid { stroke: var(--line) }
path.peak { stroke: var(--mark); stroke-width: 1.5 }
.row { display: flex }
.row > div { min-width: 0 }
.icicle p { margin: 0; font-size: 12px; line-height: 20px; text-indent: 4px; white-space: nowrap;
  overflow: hidden; box-shadow: inset -1px -1px var(--paper) }
.d0 { background: var(--d0) } .d1 { background: var(--d1) }
.d2 { background: var(--d2) } .d3 { background: var(--d3) }
li { margin-bottom: 6px; overflow-wrap: anywhere }
</style>
)";

std::string Heading(const std::string& column) { return XmlEscaped(Replaced(column, "_", " ")); }

std::string RecordHtml(const Table& record) {
  std::string html = Format("<p class=\"soft\">{}</p>\n<dl>", XmlEscaped(record.title));
  for (size_t i = 0; i < record.columns.size(); ++i) {
    // The memory chart has room for the place of the peak.
    if (record.cells[i].kind == HLOCHECK_CELL_STRING || record.columns[i] == "peak_at") continue;
    html += Format("<div><dt>{}</dt><dd>{}</dd></div>", Heading(record.columns[i]),
                   XmlEscaped(CellText(record.cells[i])));
  }
  return html + "</dl>\n";
}

std::string TableHtml(const Table& table) {
  if (table.cells.empty()) return "";
  const auto style = [&](size_t column) {
    const uint32_t kind = table.cells[column].kind;
    return kind == HLOCHECK_CELL_STRING || kind == HLOCHECK_CELL_EMPTY ? "" : R"( class="number")";
  };
  std::string html = Format("<details open><summary>{}</summary><div class=\"rows\"><table>\n<tr>",
                            XmlEscaped(table.title));
  for (size_t i = 0; i < table.columns.size(); ++i)
    html += Format("<th{}>{}</th>", style(i), Heading(table.columns[i]));
  for (size_t i = 0; i < table.cells.size(); ++i) {
    const size_t column = i % table.columns.size();
    const std::string text = XmlEscaped(CellText(table.cells[i]));
    if (column == 0) html += "</tr>\n<tr>";
    html += text.size() > kLongestPlainCell
                ? Format(R"(<td title="{}"><bdi>{}</bdi></td>)", text, text)
                : Format("<td{}>{}</td>", style(column), text);
  }
  return html + "</tr>\n</table></div></details>\n";
}

std::string ModuleHtml(const ReportedModule& module) {
  const auto draw = [&](std::string_view name, std::string (*render)(const Table&) = &TableHtml) {
    const auto table = std::ranges::find(module.tables, name, &Table::name);
    return table != module.tables.end() ? render(*table) : "";
  };
  const auto section = [](std::string_view title, const std::string& body) {
    return body.empty() ? "" : Format("<h2>{}</h2>\n{}", title, body);
  };
  return Format("<h1>{}</h1>\n", XmlEscaped(module.name.empty() ? "module" : module.name)) +
         draw("summary", &RecordHtml) +
         section("Not counted", draw("uncounted") + draw("unknown_loops")) +
         section("Memory", draw("timeline", &MemoryChart) + draw("peak_buffers") +
                               draw("peak_parts") + draw("other_spaces")) +
         section("FLOPs", draw("scopes", &IcicleChart) + draw("matmul_flops") + draw("matmuls") +
                              draw("other_ops")) +
         section("Collectives", draw("collective_kinds") + draw("collectives"));
}

std::string FindingsHtml(const FileReport& report) {
  std::string html = "<h2>Findings</h2>\n";
  if (report.findings.empty()) return html + "<p>No errors or warnings.</p>\n";
  html += "<ul>\n";
  const size_t shown = std::min(report.findings.size(), kMostFindingsOnPage);
  for (const ReportedFinding& finding : std::span(report.findings).first(shown)) {
    html += Format("<li><b>{}</b>: {} <span class=\"soft\">[{}] {}</span>",
                   finding.severity == Severity::kError ? "error" : "warning",
                   XmlEscaped(HeadlineText(finding)), XmlEscaped(finding.rule->id),
                   XmlEscaped(PlaceText(report.path, finding.spot)));
    for (const std::string& line : DetailLines(report.path, finding))
      html += Format("<p class=\"soft\">{}</p>", XmlEscaped(line));
    html += "</li>\n";
  }
  html += "</ul>\n";
  if (shown == report.findings.size()) return html;
  return html + Format("<p>{} more are left out; <code>hlocheck check</code> lists them.</p>\n",
                       report.findings.size() - shown);
}

}  // namespace

std::string CostPage(const FileReport& report) {
  std::string html =
      Format("{}<title>Cost of {}</title>\n", kPageHead, XmlEscaped(ShownPath(report.path)));
  for (const ReportedModule& module : report.modules) html += ModuleHtml(module);
  return html + FindingsHtml(report) + "</html>\n";
}

}  // namespace hlocheck
