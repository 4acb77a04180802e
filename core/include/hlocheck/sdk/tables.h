// Figures for the report, beside findings. abi/tables.h explains the forms.
#pragma once

#include <deque>
#include <stdexcept>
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

// Cells that are more than a bool, an integer, a string or a list of sizes.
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
    if (sizeof...(cells) != columns_.size()) {
      throw std::invalid_argument("a row of `" + name_ + "` does not have a cell for each column");
    }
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
    hlocheck_cell made{};
    if constexpr (std::integral<Cell>) {
      made.kind = std::same_as<Cell, bool> ? HLOCHECK_CELL_BOOL : HLOCHECK_CELL_INT;
      made.integer = static_cast<int64_t>(cell);
    } else if constexpr (std::same_as<Cell, Bytes>) {
      made.kind = HLOCHECK_CELL_BYTES;
      made.integer = cell.count;
    } else if constexpr (std::same_as<Cell, Amount>) {
      made.kind = HLOCHECK_CELL_AMOUNT;
      made.real = cell.count;
    } else if constexpr (std::convertible_to<const Cell&, Ints>) {
      made.kind = HLOCHECK_CELL_SIZES;
      made.sizes = detail::ArrayOf(sizes_.emplace_back(cell.begin(), cell.end()));
    } else if constexpr (requires { cell.has_value(); }) {
      if (cell) made = CellOf(*cell);
    } else if constexpr (!std::same_as<Cell, std::nullopt_t>) {
      made.kind = HLOCHECK_CELL_STRING;
      made.string = detail::ToAbi(strings_.emplace_back(cell));
    }
    return made;
  }

  std::string name_;
  std::string title_;
  std::vector<std::string> columns_;
  uint32_t form_;
  std::vector<hlocheck_cell> cells_;
  std::deque<std::string> strings_;
  std::deque<std::vector<int64_t>> sizes_;
};

// The user's line that made an Op or a Node, as "model.py:12", or empty.
template <class OpOrNode>
std::string_view SourceLineOf(OpOrNode made) {
  return detail::FromAbi(detail::Tables().source_line(made.abi_module(), made.place()));
}

}  // namespace hlocheck::sdk
