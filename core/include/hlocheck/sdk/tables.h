// Figures for the report, beside findings. abi/tables.h explains the forms.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "declaration.h"
#include "graph.h"

namespace hlocheck::sdk {
namespace detail {

HLOCHECK_LOCAL inline const hlocheck_tables_extension& Tables() {
  return Extension<hlocheck_tables_extension>(HLOCHECK_TABLES_EXTENSION);
}

}  // namespace detail

// Cells that are more than a bool, an integer or a string.
struct Bytes {
  int64_t count;
};
struct Amount {
  double count;
};

class Table {
 public:
  Table(std::string name, std::string title, std::vector<std::string> columns,
        uint32_t form = HLOCHECK_TABLE_ROWS)
      : name_(std::move(name)),
        title_(std::move(title)),
        columns_(std::move(columns)),
        form_(form) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  // One cell for each column. `std::nullopt` leaves one empty.
  template <class... Cells>
  Table& Row(const Cells&... cells) {
    (cells_.push_back(CellOf(cells)), ...);
    return *this;
  }

  void AddTo(Module module) const {
    std::vector<hlocheck_string> columns;
    columns.reserve(columns_.size());
    for (const std::string& column : columns_) columns.push_back(detail::ToAbi(column));
    const hlocheck_table table{sizeof table,
                               form_,
                               detail::ToAbi(name_),
                               detail::ToAbi(title_),
                               detail::ArrayOf(columns),
                               detail::ArrayOf(cells_)};
    detail::Tables().add(module.abi_module(), &table);
  }

 private:
  template <class Cell>
  hlocheck_cell CellOf(const Cell& cell) {
    if constexpr (std::same_as<Cell, std::nullopt_t>) {
      return {};
    } else if constexpr (std::integral<Cell>) {
      return {std::same_as<Cell, bool> ? HLOCHECK_CELL_BOOL : HLOCHECK_CELL_INT,
              static_cast<int64_t>(cell),
              0,
              {}};
    } else if constexpr (std::same_as<Cell, Bytes>) {
      return {HLOCHECK_CELL_BYTES, cell.count, 0, {}};
    } else if constexpr (std::same_as<Cell, Amount>) {
      return {HLOCHECK_CELL_AMOUNT, 0, cell.count, {}};
    } else if constexpr (requires { cell.has_value(); }) {
      return cell ? CellOf(*cell) : hlocheck_cell{};
    } else {
      return {HLOCHECK_CELL_STRING, 0, 0, detail::ToAbi(strings_.emplace_back(cell))};
    }
  }

  std::string name_;
  std::string title_;
  std::vector<std::string> columns_;
  uint32_t form_;
  std::vector<hlocheck_cell> cells_;
  std::deque<std::string> strings_;
};

// The user's line that made an Op or a Node, as "model.py:12", or empty.
template <class Subject>
std::string_view SourceLineOf(Subject subject) {
  return detail::FromAbi(detail::Tables().source_line(subject.abi_module(), subject.place()));
}

}  // namespace hlocheck::sdk
