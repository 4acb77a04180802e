#pragma once

#include <string>
#include <vector>

namespace hlocheck {

using TableRow = std::vector<std::string>;

// Lines up columns for a terminal, with every cell made printable.
std::string TableText(std::vector<TableRow> rows);

}  // namespace hlocheck
