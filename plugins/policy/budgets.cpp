// Budgets for what `hlocheck cost` counts: peak memory, collectives, and the types of matmuls.
#include <string>

#include "../cost/memory/peak.h"
#include "../cost/work/work.h"
#include "bytes.h"
#include "name_filter.h"
#include "tally.h"

namespace hlocheck::policy {
namespace {

const Rule kPeakMemory({
    .name = "peak-memory",
    .summary = "The program's peak memory on one device is within the profile's budget.",
    .explanation = "It is the figure that `hlocheck cost` gives, arguments and results included. "
                   "Before compilation it is an estimate, so gate on the compiled module.",
    .example = "[plugins.policy]\nmax-peak-memory = \"72 GiB\"",
});

const Rule kCollectiveBudget({
    .name = "collective-budget",
    .summary = "The collectives of each kind are within the profile's budget of bytes and runs.",
    .explanation = "A changed sharding can put an all-gather inside a loop, where it runs on every "
                   "trip. Bytes are those of one device's operands. The collectives that the "
                   "partitioner adds are only in the compiled module.",
    .example = "[plugins.policy.collectives.all-gather]\nmax-bytes = \"40 GiB\"\nmax-count = 200",
});

const Rule kMatmulType({
    .name = "matmul-type",
    .summary = "Every matmul and convolution has operands of a type that the profile allows.",
    .explanation = "One `f32` operand promotes the other, and the matmul then runs at a fraction "
                   "of the speed. Calls of cuBLAS, hipBLASLt and cuDNN count too.",
    .example = "[plugins.policy]\nallowed-matmul-types = [\"bf16\", \"f8*\"]",
});

const Rule kUncheckedBudget({
    .name = "unchecked-budget",
    .severity = Severity::kWarning,
    .summary = "Each budget for memory or collectives can be held against a known figure.",
    .explanation = "An array with an unbounded dimension has no size, and a collective in a loop "
                   "whose trip count depends on data may run any number of times.",
    .example = "jax.lax.while_loop(lambda x: x.max() > 1e-3, lambda x: jax.lax.pmean(x, 'i'), x)",
});

const Option kMaxPeakMemory({
    .name = "max-peak-memory",
    .type = OptionType::kSize,
    .summary = "The most memory that the program may need at once on one device.",
});

const Option kCollectives({
    .name = "collectives",
    .type = OptionType::kTables,
    .summary = "A budget for each kind of collective, by its HLO opcode. `*` stands for any text, "
               "and the kinds that fit are added up.",
    .fields = {{"max-bytes", OptionType::kSize, "The most bytes that one device may give them."},
               {"max-count", OptionType::kInt, "How often they may run."}},
});

const Option kMatmulTypes({
    .name = "allowed-matmul-types",
    .type = OptionType::kStrings,
    .summary = "If set, the only element types that the operands of a matmul or a convolution may "
               "have.",
});

constexpr size_t kLargestBuffersShown = 3;

void CheckPeak(Computation program, const cost::Peak& peak, int64_t limit, Context& context) {
  if (peak.bytes <= limit) return;
  Finding finding =
      context.Report(kPeakMemory, program.place(), "on each device the {} is {}",
                     cost::IsScheduled(program.module()) ? "peak memory" : "estimated peak memory",
                     ExcessText(peak.bytes, limit, "budget"));
  finding.Magnitude(peak.bytes).Help("`hlocheck cost` lists what is live at the peak");
  const std::vector<const cost::Buffer*> live = peak.LiveBuffers();
  for (size_t i = 0; i < live.size() && i < kLargestBuffersShown; ++i) {
    const Value value = live[i]->value;
    finding.Note(value.place(), "`{}` then takes {}",
                 value.label().empty() ? NameOf(value) : std::string(value.label()),
                 SizeText(live[i]->bytes));
  }
}

// Ends the run if a kind is mistyped, since a budget that can never be spent would go unnoticed.
void RequireCollective(std::string_view kind) {
  const Opcode opcode = Opcode::Named(kind);
  const bool is_half = kind.ends_with("-start") || kind.ends_with("-done");
  if (HasWildcard(kind) || kind == "send") return;
  if (opcode && opcode.is_collective() && opcode.name() == kind && !is_half) return;
  throw std::invalid_argument(
      Format("`{}` in `plugins.policy.collectives` is no kind of collective", kind));
}

void CheckCollectives(Computation program, const cost::Work& work, Setting budget,
                      Context& context) {
  cost::Traffic total;
  cost::Traffic largest;
  cost::Site largest_site;
  bool is_unbounded = false;
  for (const cost::Repeated<cost::Collective>& collective : work.collectives) {
    if (!FitsPattern(collective.what.kind, budget.key())) continue;
    cost::Traffic own;
    own.Add(collective);
    total.Add(collective);
    is_unbounded |= collective.may_run_more;
    if (largest_site.op && own.moved <= largest.moved) continue;
    largest = own;
    largest_site = collective.site;
  }
  const auto report = [&](const std::string& excess, int64_t magnitude) {
    context.Report(kCollectiveBudget, program.place(), "`{}` {}", budget.key(), excess)
        .Magnitude(magnitude)
        .Note(largest_site.place(), "this one moves the most: {} in {}", SizeText(largest.bytes()),
              Counted(largest.count(), "run"));
  };
  const Setting bytes = budget.Find("max-bytes");
  const Setting count = budget.Find("max-count");
  const bool moves_more = bytes && total.bytes() > bytes.integer();
  const bool runs_more = count && largest_site.op && total.count() > count.integer();
  if (moves_more)
    report("moves " + ExcessText(total.bytes(), bytes.integer(), "budget"), total.bytes());
  if (runs_more) {
    report(
        Format("runs {}, over the budget of {}", Counted(total.count(), "time"), count.integer()),
        total.count());
  }
  if (is_unbounded && !moves_more && !runs_more) {
    context.Report(kUncheckedBudget, program.place(),
                   "`{}` may be over its budget, in a loop whose trip count is not known",
                   budget.key());
  }
}

void CheckMatmulTypes(Module module, Context& context) {
  const NameFilter filter{context.option(kMatmulTypes), Setting()};
  if (!filter.is_set()) return;
  filter.RequireKnown([](std::string_view name) { return ElementId::Named(name).id != kNone; },
                      "element type");
  const auto rejects = [&](Element element) {
    return filter.Rejects([&](std::string_view pattern) { return NamesElement(pattern, element); });
  };
  Tally<std::string_view> tally;
  for (const Op op : module.ops()) {
    const std::optional<cost::Matmul> matmul =
        op.is_malformed() ? std::nullopt : cost::MatmulOf(op);
    if (!matmul) continue;
    const Element element = rejects(matmul->lhs) ? matmul->lhs : matmul->rhs;
    if (rejects(element)) tally.Add(element.text(), op.opcode_place());
  }
  tally.Report(kMatmulType, context,
               [](std::string_view type) { return Format("matmul of `{}` is not allowed", type); });
}

void CheckFigures(Module module, Context& context) {
  const Setting max_peak = context.option(kMaxPeakMemory);
  const Setting budgets = context.option(kCollectives);
  if (!max_peak && budgets.size() == 0) return;
  for (const Setting budget : budgets) RequireCollective(budget.key());
  const Computation program = cost::MeasuredProgramOf(module);
  if (!program || cost::HasFaults(module)) {
    context.Report(kUncheckedBudget, module.place(), "the budgets are not checked, since {}",
                   program ? "an op has an error" : "there is no entry");
    return;
  }

  const cost::Work work = budgets.size() != 0 ? cost::WorkOf(program) : cost::Work();
  const std::optional<cost::Peak> peak = max_peak ? cost::PeakOf(program) : std::nullopt;
  if (peak) {
    CheckPeak(program, *peak, max_peak.integer(), context);
  } else if (max_peak) {
    context.Report(kUncheckedBudget, program.place(),
                   "the peak memory is not known, since the size of an array is not");
  }
  for (const Setting budget : budgets) CheckCollectives(program, work, budget, context);
  for (const auto& uncounted : work.uncounted) {
    if (!cost::CollectiveOf(uncounted.site.op)) continue;
    context.Report(kUncheckedBudget, uncounted.site.place(),
                   "this collective is in no budget, since its size is not known");
    break;
  }
}

// These come before the plugin's other checks, whose errors would hide ops from the count.
const ModuleCheck kFiguresCheck(kPeakMemory, CheckFigures);
const ModuleCheck kMatmulTypesCheck(kMatmulType, CheckMatmulTypes);

}  // namespace
}  // namespace hlocheck::policy
