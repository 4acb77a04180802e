#include <set>
#include <stdexcept>

#include "tables.h"

namespace hlocheck::cost {
namespace {

const Rule kIncomplete({
    .name = "incomplete",
    .severity = Severity::kNote,
    .summary = "The figures of `hlocheck cost` leave nothing out.",
    .explanation = "A loop whose trip count depends on data is counted once. A custom call counts "
                   "only if it is a library's matmul, convolution or attention. An array with an "
                   "unbounded dimension has no size, and a module with an error has no figures.",
    .example = "jax.lax.while_loop(lambda x: x.max() > 1e-3, step, x)",
});

const Option kBy({
    .name = "by",
    .type = OptionType::kString,
    .summary = "What the lists of matmuls and collectives are grouped by: `line`, `scope` or `op`.",
    .default_string = "line",
});

const Option kTop({
    .name = "top",
    .type = OptionType::kInt,
    .summary = "The most rows that a list has, or 0 for all.",
    .default_integer = 10,
});

const Option kCharts({
    .name = "charts",
    .type = OptionType::kBool,
    .summary = "Whether to give the tables `timeline` and `scopes` too, which are for charts.",
    .default_integer = 0,
});

View ViewOf(const Context& context) {
  const std::string_view by = context.option(kBy).string();
  if (by != "line" && by != "scope" && by != "op")
    throw std::invalid_argument(Format("`plugins.cost.by` is `{}`, not line, scope or op", by));
  const int64_t top = context.option(kTop).integer();
  if (top < 0) throw std::invalid_argument("`plugins.cost.top` is negative");
  const Grouping grouping = by == "scope" ? Grouping::kScope : Grouping::kOp;
  return {context.module(), Origins(by == "line" ? Grouping::kLine : grouping),
          top == 0 ? SIZE_MAX : static_cast<size_t>(top)};
}

template <class Items, class Each>
double TotalOf(const Items& items, Each each) {
  double total = 0;
  for (const auto& item : items) total += item.runs * each(item.what);
  return total;
}

bool AwaitsPartitioning(Computation program) {
  for (const Value parameter : program.parameters()) {
    for (const Shard shard : ShardsOf(parameter)) {
      if (!shard.has_dims() || std::ranges::equal(shard.global_dims(), shard.local_dims()))
        continue;
      // The partitioner leaves the shardings of parameters, and makes their types local.
      return !std::ranges::equal(shard.type().dims(), shard.local_dims());
    }
  }
  return PartitionsOf(program.module()) > 1;
}

std::string SummaryTitle(Computation program) {
  if (IsScheduled(program.module())) return "Cost on one device";
  return AwaitsPartitioning(program)
             ? "Cost before partitioning (the peak is an estimate; work outside shard_map is that "
               "of all devices, and the compiler will add its collectives)"
             : "Cost before scheduling (the peak is an estimate)";
}

void AddSummary(Computation program, const Work& work, const std::optional<Peak>& peak,
                View& view) {
  const bool is_scheduled = IsScheduled(view.module);
  Traffic traffic;
  for (const Repeated<Collective>& collective : work.collectives) traffic.Add(collective);
  const Site at = peak ? peak->lifetimes.steps[peak->step] : Site();
  Table("summary", SummaryTitle(program),
        {"total_matmul_flops", "other_flops", "total_collective_bytes", "peak_bytes", "peak_at",
         "peak_is_estimate", "unknown_trips"},
        HLOCHECK_TABLE_RECORD)
      .Row(Amount{TotalOf(work.matmuls, [](const Matmul& one) { return one.flops.value_or(0); })},
           Amount{TotalOf(work.other_flops, std::identity())}, Bytes{traffic.bytes()},
           peak ? std::optional(Bytes{peak->bytes}) : std::nullopt,
           at.op ? std::optional(view.origins.GroupOf(at)) : std::nullopt, !is_scheduled,
           !work.unknown_loops.empty())
      .AddTo(view.module);
}

void ReportUnknowns(const Work& work, Context& context) {
  std::set<Id> loops;
  for (const Site loop : work.unknown_loops) {
    if (!loops.insert(loop.op.id()).second) continue;
    context.Report(kIncomplete, loop.place(), "the trip count is not known, and is taken as 1");
  }
  std::set<std::string_view> names;
  for (const auto& [site, runs, name, may_run_more] : work.uncounted) {
    if (!names.insert(name).second) continue;
    context.Report(kIncomplete, site.place(), "the work of `{}` is not known, and is left out",
                   name);
  }
}

void MeasureCost(Module module, Context& context) {
  View view = ViewOf(context);
  const Computation program = MeasuredProgramOf(module);
  if (!program || HasFaults(module)) return;
  const Work work = WorkOf(program);
  const std::optional<Peak> peak = PeakOf(program);

  AddSummary(program, work, peak, view);
  AddWorkTables(work, view);
  if (peak) AddMemoryTables(*peak, view);
  if (context.option(kCharts).flag()) {
    AddScopeTable(work, view);
    if (peak) AddTimelineTable(*peak, view);
  }
  ReportUnknowns(work, context);
  if (!peak) {
    context.Report(kIncomplete, program.place(),
                   "the peak memory is not known, since the size of an array is not");
  }
}

const ModuleCheck kCostCheck(kIncomplete, MeasureCost);

}  // namespace
}  // namespace hlocheck::cost

HLOCHECK_PLUGIN(.name = "cost", .summary = "FLOPs, collectives and peak memory, as tables.",
                .needs_abi = HLOCHECK_ABI(1, 1))
