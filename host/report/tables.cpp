#include "host/report/tables.h"

#include <hlocheck/sdk/text.h>

#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::string AmountText(double amount) {
  constexpr std::array kUnits{"", " k", " M", " G", " T", " P", " E"};
  size_t unit = 0;
  for (; std::abs(amount) >= 1000 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return Format("{:.4g}{}", amount, kUnits[unit]);
}

std::string SizesText(std::span<const int64_t> sizes) {
  std::vector<std::string> texts;
  texts.reserve(sizes.size());
  for (const int64_t size : sizes)
    texts.push_back(size != HLOCHECK_UNBOUNDED ? std::to_string(size) : "?");
  return Format("[{}]", Join(texts, ","));
}

void WriteRow(const Table& table, size_t row, JsonWriter& json) {
  for (size_t i = 0; i < table.columns.size(); ++i)
    WriteCell(table.Row(row)[i], json.Key(table.columns[i]));
}

}  // namespace

std::vector<TableRow> RowsForPeople(const Table& table) {
  const bool is_record = table.form == HLOCHECK_TABLE_RECORD;
  std::vector<TableRow> rows(is_record ? table.columns.size() : table.row_count() + 1);
  for (size_t i = 0; i < table.columns.size(); ++i) {
    rows[is_record ? i : 0].push_back(Replaced(table.columns[i], "_", " "));
    for (size_t row = 0; row < table.row_count(); ++row)
      rows[is_record ? i : row + 1].push_back(CellText(table.Row(row)[i]));
  }
  return rows;
}

std::string CellText(const Cell& cell) {
  switch (cell.kind) {
    case HLOCHECK_CELL_BOOL:
      return cell.integer != 0 ? "yes" : "no";
    case HLOCHECK_CELL_INT:
      return std::to_string(cell.integer);
    case HLOCHECK_CELL_BYTES:
      return sdk::SizeText(cell.integer);
    case HLOCHECK_CELL_AMOUNT:
      return AmountText(cell.real);
    case HLOCHECK_CELL_STRING:
      return cell.string;
    case HLOCHECK_CELL_SIZES:
      return SizesText(cell.sizes);
    default:
      return "-";
  }
}

void WriteCell(const Cell& cell, JsonWriter& json) {
  switch (cell.kind) {
    case HLOCHECK_CELL_BOOL:
      json.Value(cell.integer != 0);
      break;
    case HLOCHECK_CELL_INT:
    case HLOCHECK_CELL_BYTES:
      json.Value(cell.integer);
      break;
    case HLOCHECK_CELL_AMOUNT:
      json.Value(cell.real);
      break;
    case HLOCHECK_CELL_STRING:
      json.Value(cell.string);
      break;
    case HLOCHECK_CELL_SIZES:
      json.BeginArray();
      for (const int64_t size : cell.sizes)
        size != HLOCHECK_UNBOUNDED ? json.Value(size) : json.Null();
      json.EndArray();
      break;
    default:
      json.Null();
  }
}

std::string TablesText(std::span<const Table> tables) {
  std::string text;
  for (const Table& table : tables) {
    if (table.title.empty() || table.cells.empty()) continue;
    std::vector<TableRow> rows = RowsForPeople(table);
    for (TableRow& row : rows) row.front().insert(0, "  ");
    text += Format("{}\n{}\n", Printable(table.title), TableText(std::move(rows)));
  }
  return text;
}

void WriteTables(std::span<const Table> tables, std::string_view plugin, JsonWriter& json) {
  for (const Table& table : tables) {
    if (table.plugin != plugin) continue;
    if (table.form == HLOCHECK_TABLE_RECORD) {
      WriteRow(table, 0, json);
    } else if (table.form == HLOCHECK_TABLE_MAP) {
      json.Key(table.name).BeginObject();
      for (size_t row = 0; row < table.row_count(); ++row)
        WriteCell(table.Row(row)[1], json.Key(CellText(table.Row(row)[0])));
      json.EndObject();
    } else {
      json.Key(table.name).BeginArray();
      for (size_t row = 0; row < table.row_count(); ++row) {
        WriteRow(table, row, json.BeginObject());
        json.EndObject();
      }
      json.EndArray();
    }
  }
}

std::string ModulesJson(const FileReport& report,
                        void (*write)(const ReportedModule&, JsonWriter&)) {
  JsonWriter json;
  json.BeginObject().Field("version", 1).Field("path", report.path).Field("format", report.format);
  write(report.modules.front(), json);
  json.Key("further_modules").BeginArray();
  for (const ReportedModule& module : std::span(report.modules).subspan(1)) {
    write(module, json.BeginObject());
    json.EndObject();
  }
  return json.EndArray().EndObject().Take() + "\n";
}

}  // namespace hlocheck
