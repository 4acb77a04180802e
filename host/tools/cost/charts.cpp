#include "host/tools/cost/charts.h"

#include <hlocheck/sdk/text.h>

#include <algorithm>
#include <map>
#include <vector>

#include "core/support/format.h"
#include "host/report/tables.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr double kPlotLeft = 76;
constexpr double kPlotWidth = 1000;
constexpr double kPlotTop = 24;
constexpr double kPlotHeight = 150;

constexpr size_t kMostScopeDepth = 16;
// A narrower box could not be seen. This also bounds the size of the page.
constexpr double kLeastShare = 0.002;

struct ScopeBox {
  double flops = 0;
  std::map<std::string_view, size_t> children;
};

// The first is the whole.
std::vector<ScopeBox> ScopeTree(const Table& scopes) {
  std::vector<ScopeBox> tree(1);
  for (size_t row = 0; row < scopes.row_count(); ++row) {
    const double flops = scopes.Row(row)[1].real;
    size_t box = 0;
    size_t depth = 0;
    tree[box].flops += flops;
    for (const std::string_view name : Split(scopes.Row(row)[0].string, '/')) {
      if (name.empty()) continue;
      if (++depth > kMostScopeDepth) break;
      box = tree[box].children.try_emplace(name, tree.size()).first->second;
      if (box == tree.size()) tree.emplace_back();
      tree[box].flops += flops;
    }
  }
  return tree;
}

void AddBox(const std::vector<ScopeBox>& tree, size_t box, std::string name, double parent_flops,
            size_t depth, std::string& html) {
  const double flops = tree[box].flops;
  // Scopes that hold nothing but one another share a box.
  while (tree[box].children.size() == 1) {
    const auto& [inner_name, inner] = *tree[box].children.begin();
    if (tree[inner].flops < flops * (1 - kLeastShare)) break;
    name += Format(" / {}", inner_name);
    box = inner;
  }
  html += Format(
      R"(<div style="width:{:.3f}%"><p class="d{}" title="{}: {} FLOPs, {:.1f}%">{}</p><div class="row">)",
      100 * flops / parent_flops, depth % 4, XmlEscaped(name),
      CellText({.kind = HLOCHECK_CELL_AMOUNT, .real = flops}), 100 * flops / tree[0].flops,
      XmlEscaped(name));
  std::vector<std::pair<std::string_view, size_t>> children(tree[box].children.begin(),
                                                            tree[box].children.end());
  std::ranges::stable_sort(children, std::greater(),
                           [&](const auto& child) { return tree[child.second].flops; });
  for (const auto& [inner_name, inner] : children) {
    if (tree[inner].flops < tree[0].flops * kLeastShare) break;
    AddBox(tree, inner, std::string(inner_name), flops, depth + 1, html);
  }
  html += "</div></div>";
}

}  // namespace

std::string MemoryChart(const Table& timeline) {
  const size_t count = timeline.row_count();
  const auto bytes_at = [&](size_t row) { return timeline.Row(row)[1].integer; };
  size_t peak = 0;
  for (size_t row = 0; row < count; ++row) peak = bytes_at(row) > bytes_at(peak) ? row : peak;
  if (count == 0 || bytes_at(peak) == 0) return "";

  const double width = kPlotWidth / static_cast<double>(count);
  const double bottom = kPlotTop + kPlotHeight;
  const auto x_of = [&](size_t row) { return kPlotLeft + width * static_cast<double>(row); };
  const auto y_of = [&](int64_t bytes) {
    return bottom - kPlotHeight * static_cast<double>(bytes) / static_cast<double>(bytes_at(peak));
  };
  std::string svg =
      Format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="Live memory at each step">)",
             kPlotLeft + kPlotWidth + 4, bottom + 20);
  for (const int64_t bytes : {int64_t{0}, bytes_at(peak) / 2, bytes_at(peak)}) {
    svg += Format(
        R"(<path class="grid" d="M{} {:.1f}h{}"/><text x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
        kPlotLeft, y_of(bytes), kPlotWidth, kPlotLeft - 6, y_of(bytes) + 4, sdk::SizeText(bytes));
  }
  svg += Format(R"(<path class="area" d="M{} {})", kPlotLeft, bottom);
  for (size_t row = 0; row < count; ++row)
    svg += Format("V{:.1f}H{:.1f}", y_of(bytes_at(row)), x_of(row + 1));
  svg += Format(R"(V{}Z"/>)", bottom);

  const double peak_x = x_of(peak) + width / 2;
  svg += Format(
      R"(<path class="peak" d="M{:.1f} {}V{}"/><text class="peak" x="{:.1f}" y="{}" text-anchor="{}">{} live at {}</text>)",
      peak_x, kPlotTop - 6, bottom, peak_x, kPlotTop - 10, 2 * peak > count ? "end" : "start",
      sdk::SizeText(bytes_at(peak)), XmlEscaped(timeline.Row(peak)[2].string));
  svg +=
      Format(R"(<text x="{}" y="{}">ops in the order that they run, each loop's body once</text>)",
             kPlotLeft, bottom + 16);
  for (size_t row = 0; row < count; ++row) {
    svg += Format(
        R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>step {}: {} at {}</title></rect>)",
        x_of(row), kPlotTop, width, kPlotHeight, timeline.Row(row)[0].integer,
        sdk::SizeText(bytes_at(row)), XmlEscaped(timeline.Row(row)[2].string));
  }
  return svg + "</svg>\n";
}

std::string IcicleChart(const Table& scopes) {
  const std::vector<ScopeBox> tree = ScopeTree(scopes);
  if (tree[0].flops <= 0) return "";
  std::string html = R"(<div class="icicle">)";
  AddBox(tree, 0, "all", tree[0].flops, 0, html);
  return html + "</div>\n";
}

}  // namespace hlocheck
