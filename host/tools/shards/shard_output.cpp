#include "host/tools/shards/shard_output.h"

#include <hlocheck/sdk/text.h>

#include <algorithm>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/report/tables.h"
#include "host/support/escape.h"
#include "host/support/table.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

const Table* ShardsTable(const ReportedModule& module, std::string_view name) {
  const auto found = std::ranges::find(module.tables, name, &Table::name);
  if (found == module.tables.end()) throw Error(Format("plugin `shards` gave no table `{}`", name));
  return &*found;
}

const Cell& ShardsCell(const Table* table, size_t row, std::string_view column) {
  const auto found = std::ranges::find(table->columns, column);
  if (found == table->columns.end()) throw Error(Format("plugin `shards` gave no `{}`", column));
  return table->cells.at(row * table->columns.size() + (found - table->columns.begin()));
}

// With one decimal, so that a column of them is easy to compare.
std::string ShardSizeText(int64_t bytes) {
  return bytes < 1024 ? sdk::SizeText(bytes) : sdk::detail::InByteUnits(bytes, 1023.95, "%.1f %s");
}

std::string ShardTotalText(const Table* totals, size_t row) {
  const auto size = [&](std::string_view column) {
    return ShardSizeText(ShardsCell(totals, row, column).integer);
  };
  std::string text =
      Format("{}: {} per device", ShardsCell(totals, row, "of").string, size("local_bytes"));
  if (ShardsCell(totals, row, "global_bytes").kind != HLOCHECK_CELL_EMPTY) {
    text += Format(", of {}", size("global_bytes"));
  }
  if (const int64_t unsized = ShardsCell(totals, row, "unsized").integer; unsized != 0) {
    text += Format(", and {} of unknown size", unsized);
  }
  return text + "\n";
}

std::string ModuleShardsText(const ReportedModule& module) {
  Table listing = *ShardsTable(module, "listing");
  for (Cell& cell : listing.cells) {
    if (cell.kind != HLOCHECK_CELL_BYTES) continue;
    cell.kind = HLOCHECK_CELL_STRING;
    cell.string = ShardSizeText(cell.integer);
  }
  std::vector<TableRow> rows = RowsForPeople(listing);
  rows.front().front().clear();
  std::string text = TableText(std::move(rows)) + "\n";
  const Table* totals = ShardsTable(module, "totals");
  for (size_t row = 0; row < totals->row_count(); ++row) text += ShardTotalText(totals, row);
  const std::string remark = ShardsCell(ShardsTable(module, "summary"), 0, "remark").string;
  return remark.empty() ? text : text + remark + "\n";
}

void WriteModuleShards(const ReportedModule& module, JsonWriter& json) {
  json.FieldOrNull("module", module.name);
  for (const char* column : {"computation", "partitioned"}) {
    WriteCell(ShardsCell(ShardsTable(module, "summary"), 0, column), json.Key(column));
  }
  for (const char* name : {"parameters", "results"}) {
    WriteTables({ShardsTable(module, name), 1}, "shards", json);
  }
  const Table* totals = ShardsTable(module, "totals");
  json.Key("totals").BeginObject();
  for (size_t row = 0; row < totals->row_count(); ++row) {
    json.Key(ShardsCell(totals, row, "of").string).BeginObject();
    for (const char* column : {"global_bytes", "local_bytes", "unsized"}) {
      WriteCell(ShardsCell(totals, row, column), json.Key(column));
    }
    json.EndObject();
  }
  json.EndObject();
}

}  // namespace

std::string ShardsText(const FileReport& report) {
  if (report.modules.size() == 1) return ModuleShardsText(report.modules.front());
  std::vector<std::string> texts;
  for (const ReportedModule& module : report.modules) {
    texts.push_back(Format("module {} of {}{}:\n{}", texts.size() + 1, report.modules.size(),
                           module.name.empty() ? "" : Format(", `{}`", Printable(module.name)),
                           ModuleShardsText(module)));
  }
  return Join(texts, "\n");
}

std::string ShardsJson(const FileReport& report) { return ModulesJson(report, &WriteModuleShards); }

}  // namespace hlocheck
