// A table that a plugin has given. abi/tables.h explains it.
#pragma once

#include <hlocheck/abi/tables.h>

#include <span>
#include <string>
#include <vector>

namespace hlocheck {

struct Cell {
  bool operator==(const Cell&) const = default;

  uint32_t kind = HLOCHECK_CELL_EMPTY;
  int64_t integer = 0;
  double real = 0;
  std::string string;
  std::vector<int64_t> sizes;
};

struct Table {
  size_t row_count() const { return cells.size() / columns.size(); }
  std::span<const Cell> Row(size_t row) const {
    return std::span(cells).subspan(row * columns.size(), columns.size());
  }

  std::string plugin;
  uint32_t form = HLOCHECK_TABLE_ROWS;
  std::string name;
  std::string title;
  std::vector<std::string> columns;  // At least one.
  std::vector<Cell> cells;
};

}  // namespace hlocheck
