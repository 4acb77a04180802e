// Plugins' tables, as reports show them.
#pragma once

#include <span>
#include <string>

#include "host/engine/table.h"
#include "host/support/json_writer.h"

namespace hlocheck {

// As people read it. It is not yet escaped.
std::string CellText(const Cell& cell);

void WriteCell(const Cell& cell, JsonWriter& json);

// Those that have a title and rows, each with a blank line after it.
std::string TablesText(std::span<const Table> tables);

// Writes those of one plugin into the object that is open.
void WriteTables(std::span<const Table> tables, std::string_view plugin, JsonWriter& json);

}  // namespace hlocheck
