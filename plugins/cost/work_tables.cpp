#include <map>
#include <tuple>

#include "tables.h"

namespace hlocheck::cost {
namespace {

struct Sum {
  void Add(double more_runs, double each) {
    runs += more_runs;
    amount += more_runs * each;
  }
  int64_t count() const { return Traffic::Saturated(runs); }

  double runs = 0;
  double amount = 0;
};

template <class Key>
using Sums = std::map<Key, Sum>;

template <class Key>
std::vector<std::pair<Key, Sum>> Largest(const Sums<Key>& sums, size_t most = SIZE_MAX) {
  std::vector<std::pair<Key, Sum>> rows(sums.begin(), sums.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second.amount; });
  rows.resize(std::min(rows.size(), most));
  return rows;
}

void AddMatmuls(const Work& work, View& view) {
  Sums<std::string> by_type;
  Sums<std::pair<std::string, std::string>> by_origin;
  for (const auto& [site, runs, matmul, may_run_more] : work.matmuls) {
    const std::string type = matmul.type_name();
    by_type[type].Add(runs, matmul.flops.value_or(0));
    by_origin[{view.origins.GroupOf(site), type}].Add(runs, matmul.flops.value_or(0));
  }
  Table types("matmul_flops", "Matmuls and convolutions, by type", {"type", "flops"},
              HLOCHECK_TABLE_MAP);
  for (const auto& [type, sum] : Largest(by_type)) types.Row(type, Amount{sum.amount});
  types.AddTo(view.module);

  Table list("matmuls", ListTitle("Matmuls and convolutions", by_origin.size(), view.top),
             {"flops", "type", "count", "where"});
  for (const auto& [key, sum] : Largest(by_origin, view.top))
    list.Row(Amount{sum.amount}, key.second, sum.count(), key.first);
  list.AddTo(view.module);
}

void AddOtherFlops(const Work& work, const View& view) {
  Sums<Id> by_opcode;
  for (const auto& [site, runs, flops, may_run_more] : work.other_flops)
    by_opcode[site.op.opcode().id()].Add(runs, flops);
  Table list("other_ops", ListTitle("Other arithmetic", by_opcode.size(), view.top),
             {"flops", "count", "opcode"});
  for (const auto& [opcode, sum] : Largest(by_opcode, view.top))
    list.Row(Amount{sum.amount}, sum.count(), Opcode(opcode).name());
  list.AddTo(view.module);
}

void AddCollectives(const Work& work, View& view) {
  Sums<std::string_view> by_kind;
  Sums<std::tuple<std::string, std::string_view, std::optional<int64_t>>> by_origin;
  for (const auto& [site, runs, collective, may_run_more] : work.collectives) {
    const auto bytes = static_cast<double>(collective.bytes.value_or(0));
    by_kind[collective.kind].Add(runs, bytes);
    by_origin[{view.origins.GroupOf(site), collective.kind, collective.group_size}].Add(runs,
                                                                                        bytes);
  }
  Table bytes("collective_bytes", "", {"kind", "bytes"}, HLOCHECK_TABLE_MAP);
  Table kinds("collective_kinds", "Collectives, by kind", {"kind", "count", "bytes"});
  for (const auto& [kind, sum] : Largest(by_kind)) {
    bytes.Row(kind, Bytes{Traffic::Saturated(sum.amount)});
    kinds.Row(kind, sum.count(), Bytes{Traffic::Saturated(sum.amount)});
  }
  bytes.AddTo(view.module);
  kinds.AddTo(view.module);

  Table list("collectives", ListTitle("Collectives", by_origin.size(), view.top),
             {"bytes", "kind", "count", "group_size", "where"});
  for (const auto& [key, sum] : Largest(by_origin, view.top)) {
    const auto& [where, kind, group_size] = key;
    list.Row(Bytes{Traffic::Saturated(sum.amount)}, kind, sum.count(), group_size, where);
  }
  list.AddTo(view.module);
}

// These lists are never cut short.
void AddUnknowns(const Work& work, View& view) {
  std::map<std::string_view, std::pair<Site, Sum>> by_name;
  for (const auto& [site, runs, name, may_run_more] : work.uncounted)
    by_name.try_emplace(name, site, Sum()).first->second.second.Add(runs, 0);
  Table ops("uncounted", "Ops whose work is not known, and is left out",
            {"name", "count", "first_at"});
  for (const auto& [name, cases] : by_name)
    ops.Row(name, cases.second.count(), view.origins.GroupOf(cases.first));
  ops.AddTo(view.module);

  std::map<Id, Site> by_op;
  for (const Site loop : work.unknown_loops) by_op.try_emplace(loop.op.id(), loop);
  Table loops("unknown_loops", "Loops whose trip count is not known, and is taken as 1",
              {"op", "where"});
  for (const auto& [id, loop] : by_op) loops.Row(OpNameOf(loop.op), view.origins.GroupOf(loop));
  loops.AddTo(view.module);
}

}  // namespace

void AddWorkTables(const Work& work, View& view) {
  AddMatmuls(work, view);
  AddOtherFlops(work, view);
  AddCollectives(work, view);
  AddUnknowns(work, view);
}

void AddScopeTable(const Work& work, View& view) {
  Sums<std::string> by_scope;
  for (const auto& [site, runs, matmul, may_run_more] : work.matmuls)
    by_scope[view.origins.ScopeOf(site)].Add(runs, matmul.flops.value_or(0));
  for (const auto& [site, runs, flops, may_run_more] : work.other_flops)
    by_scope[view.origins.ScopeOf(site)].Add(runs, flops);
  Table table("scopes", "", {"scope", "flops"});
  for (const auto& [scope, sum] : by_scope) table.Row(scope, Amount{sum.amount});
  table.AddTo(view.module);
}

}  // namespace hlocheck::cost
