#include "host/support/table.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/support/format.h"
#include "host/support/escape.h"

namespace hlocheck {
namespace {

constexpr size_t kLongCell = 60;

// A few long cells among short ones stick out, and do not widen their whole column.
size_t ColumnWidth(std::vector<size_t> sizes) {
  std::ranges::sort(sizes);
  const size_t limit = std::max(kLongCell, 2 * sizes[sizes.size() * 3 / 4]);
  return std::max<size_t>(*std::prev(std::ranges::upper_bound(sizes, limit)), 1);
}

}  // namespace

std::string TableText(std::vector<TableRow> rows) {
  std::vector<std::vector<size_t>> columns;
  for (TableRow& row : rows) {
    columns.resize(std::max(columns.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = Printable(row[i]);
      columns[i].push_back(row[i].size());
    }
  }
  std::vector<size_t> widths;
  widths.reserve(columns.size());
  for (std::vector<size_t>& sizes : columns) widths.push_back(ColumnWidth(std::move(sizes)));
  std::string text;
  for (const TableRow& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) line += Format("{:<{}}  ", row[i], widths[i]);
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace hlocheck
