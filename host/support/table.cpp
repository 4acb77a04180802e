#include "host/support/table.h"

#include <algorithm>

#include "core/support/format.h"
#include "host/support/escape.h"

namespace hlocheck {
namespace {

// One long cell sticks out, and does not widen its whole column.
constexpr size_t kWidestColumn = 60;

}  // namespace

std::string TableText(std::vector<TableRow> rows) {
  std::vector<size_t> widths;
  for (TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()), 1);
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = Printable(row[i]);
      if (row[i].size() <= kWidestColumn) widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) line += Format("{:<{}}  ", row[i], widths[i]);
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace hlocheck
