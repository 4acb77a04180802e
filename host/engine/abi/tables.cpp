// The `tables/1` extension.
#include <set>

#include "core/ir/locate.h"
#include "core/support/format.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/places.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

// The keys that it adds to its plugin's object in JSON.
std::vector<std::string> KeysOfTable(const Table& table) {
  return table.form == HLOCHECK_TABLE_RECORD ? table.columns : std::vector{table.name};
}

// A key that JSON would get twice from `table` and the earlier ones, or none.
std::optional<std::string> RepeatedKey(std::span<const Table> earlier, const Table& table) {
  std::set<std::string> keys;
  for (const std::string& column : table.columns) {
    if (!keys.insert(column).second) return column;
  }
  keys.clear();
  for (const Table& other : earlier) {
    if (other.plugin != table.plugin) continue;
    for (const std::string& key : KeysOfTable(other)) keys.insert(key);
  }
  for (const std::string& key : KeysOfTable(table)) {
    if (keys.contains(key)) return key;
  }
  return {};
}

void TakeTable(const hlocheck_module* view, const hlocheck_table* given) {
  Run& run = Run::Of(view);
  if (given == nullptr || run.planned.plugin == nullptr) return run.Fail("it gave a null table");
  const auto offered = CopySized<hlocheck_table>(given, given->size);
  Table table{std::string(run.planned.plugin->name), offered.form,
              std::string(FromAbi(offered.name)), std::string(FromAbi(offered.title))};
  for (const auto& column : CopyArray<hlocheck_string>(offered.columns))
    table.columns.emplace_back(FromAbi(column));
  for (const auto& cell : CopyArray<hlocheck_cell>(offered.cells)) {
    table.cells.push_back({cell.kind, cell.integer, cell.real, std::string(FromAbi(cell.string)),
                           CopyArray<int64_t>(cell.sizes)});
  }
  const bool has_form = !table.columns.empty() && table.cells.size() % table.columns.size() == 0 &&
                        (table.form == HLOCHECK_TABLE_ROWS ||
                         (table.form == HLOCHECK_TABLE_MAP && table.columns.size() == 2) ||
                         (table.form == HLOCHECK_TABLE_RECORD && table.row_count() == 1));
  if (!has_form)
    return run.Fail(
        Format("the cells of its table `{}` do not suit its columns and form", table.name));
  if (const std::optional<std::string> key = RepeatedKey(run.session.tables, table))
    return run.Fail(Format("its table `{}` repeats the name `{}`", table.name, *key));
  run.session.tables.push_back(std::move(table));
}

hlocheck_string SourceLine(const hlocheck_module* view, hlocheck_place place) {
  Run& run = Run::Of(view);
  const std::optional<Location> location = LocateChecked(run, place);
  if (!location || location->op == kNone) return {};
  std::vector<Frame> frames = OriginOfNode(run, place);
  if (frames.empty()) frames = run.session.origins.Find(location->op);
  const Frame* line = UsersFrame(frames);
  if (line == nullptr) return {};
  return ToAbi(*run.session.source_lines.insert(Format("{}:{}", line->file, line->line)).first);
}

}  // namespace

const hlocheck_tables_extension& TablesExtension() {
  static constexpr hlocheck_tables_extension kTable{sizeof kTable, &TakeTable, &SourceLine};
  return kTable;
}

}  // namespace hlocheck
