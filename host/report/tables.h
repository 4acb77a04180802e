// Plugins' tables, as reports show them.
#pragma once

#include <span>
#include <string>

#include "host/engine/file_report.h"
#include "host/engine/table.h"
#include "host/support/json_writer.h"
#include "host/support/table.h"

namespace hlocheck {

// As people read it. It is not yet escaped.
std::string CellText(const Cell& cell);

void WriteCell(const Cell& cell, JsonWriter& json);

// With a row of headings. A record is turned on its side.
std::vector<TableRow> RowsForPeople(const Table& table);

// Those that have a title and rows, each with a blank line after it.
std::string TablesText(std::span<const Table> tables);

// Writes those of one plugin into the object that is open.
void WriteTables(std::span<const Table> tables, std::string_view plugin, JsonWriter& json);

// The document of a command that gives figures: the first module's at the top, and the others'
// under `further_modules`. The report has at least one.
std::string ModulesJson(const FileReport& report,
                        void (*write)(const ReportedModule&, JsonWriter&));

}  // namespace hlocheck
