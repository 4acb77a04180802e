// The `tables/1` extension.
#include "core/ir/locate.h"
#include "core/support/format.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/places.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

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
