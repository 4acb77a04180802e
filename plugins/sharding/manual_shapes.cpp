// The custom calls that lead into and out of hand-partitioned code, such as a `shard_map`.
#include <algorithm>

#include "fault.h"
#include "grid.h"

namespace hlocheck::sharding {

const Rule kManualTwice({
    .name = "manual-twice",
    .severity = Severity::kWarning,
    .summary = "A value is made manual once, and made whole again once.",
    .explanation = "`SPMDFullToShardShape` has nothing left to divide in a value that is fully "
                   "manual, and `SPMDShardToFullShape` nothing to join in one that is not manual. "
                   "An axis listed twice in `manual_axes` was probably meant to be another.",
    .example = "once = f32[4] custom-call(x), custom_call_target=\"SPMDFullToShardShape\", "
               "sharding={manual}\n"
               "twice = f32[2] custom-call(once), custom_call_target=\"SPMDFullToShardShape\", "
               "sharding={manual}",
});

namespace {

const Rule kManualShape({
    .name = "manual-shape",
    .severity = Severity::kWarning,
    .summary =
        "Each device holds one shape before and after `SPMDFullToShardShape` or its inverse.",
    .explanation =
        "These calls move no data: they only switch between the global shape and a "
        "device's own. The verifiers do not compare the two, and the partitioner crashes.",
    .example = "x = f32[8] parameter(0), sharding={devices=[4]<=[4]}\n"
               "mine = f32[4] custom-call(x), custom_call_target=\"SPMDFullToShardShape\", "
               "sharding={manual}",
});

constexpr std::string_view kToShard = "SPMDFullToShardShape";
constexpr std::string_view kToFull = "SPMDShardToFullShape";

bool CallsTarget(Op op, std::string_view target) {
  return op && op.is("custom-call"_op) && op.string("custom_call_target"_key) == target;
}

bool IsAtAllManual(Sharding sharding) {
  return sharding.is_manual() ||
         std::ranges::count(sharding.subgroups(), HLOCHECK_SHARDING_MANUAL) != 0;
}

// A nested `shard_map` over axes of size 1 looks like a repeat, but changes nothing.
MaybeFault JudgeRepeat(Op op, std::string_view target, Sharding input) {
  const Value operand = op.operand(0);
  if (operand.type() == op.type() && CallsTarget(operand.op(), "Sharding")) return {};
  const bool enters = target == kToShard;
  if (enters ? !input.is_manual() : input.is_none() || IsAtAllManual(input)) return {};
  return Fault(kManualTwice, "`{}` is applied to `{}`, which is {}", target, NameOf(operand),
               enters ? "already fully manual" : Format("sharded `{}` and not manual", input))
      .Note(operand.place(), Format("`{}` is defined here", NameOf(operand)));
}

// Whether dividing by some of each dimension's tiles gives `part`.
bool IsPartlyDivided(Shard full, Ints part) {
  if (part.size() != full.global_dims().size()) return false;
  for (size_t i = 0; i < part.size(); ++i) {
    if (part[i] < full.local_dims()[i] || part[i] > full.global_dims()[i]) return false;
  }
  return true;
}

MaybeFault JudgeManualShape(Op op, std::string_view target, Shard full, Shard part) {
  if (full.sharding().is_none() || JudgeFilling(full.sharding())) return {};
  // The compiler may yet tile the manual side, unless its sharding is settled.
  const bool is_settled =
      part.sharding().is_manual() ||
      (!part.sharding().is_none() && !op.string("backend_config"_key).starts_with("unspecified"));
  const bool fits = is_settled ? std::ranges::equal(full.local_dims(), part.local_dims())
                               : IsPartlyDivided(full, part.global_dims());
  if (fits && full.type().element() == part.type().element()) return {};
  return Fault(kManualShape, "`{}` sharded `{}` gives each device `{}`, but `{}` {} `{}`{}",
               full.type(), full.sharding(), full.local_text(), target,
               target == kToShard ? "declares" : "is given", part.local_text(),
               part.sharding().is_tiled() ? " on each" : "");
}

void CheckManualBoundary(Op op, Context& context) {
  const std::string_view target = op.string("custom_call_target"_key);
  if (target != kToShard && target != kToFull) return;
  if (op.operands().size() != 1 || op.results().size() != 1 || !op.passed()) return;
  const Value operand = op.operand(0);
  if (!op.type().is_array() || !operand.type().is_array() || !SignatureTypes::IsReliable(operand))
    return;
  const Shard input = ShardsOf(operand)[0];
  const Shard output = ShardsOf(op.result())[0];
  if (!input.has_size() || !output.has_size()) return;
  if (!Holds(JudgeRepeat(op, target, input.sharding()), context, op.operand_place(0))) return;
  Holds(target == kToShard ? JudgeManualShape(op, target, input, output)
                           : JudgeManualShape(op, target, output, input),
        context, op.type_place());
}

const OpCheck kManualBoundaryCheck(kManualShape, {"custom-call"}, CheckManualBoundary);

}  // namespace
}  // namespace hlocheck::sharding
