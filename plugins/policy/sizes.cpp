// How large a constant or an intermediate may be.
#include <string>
#include <utility>

#include "bytes.h"
#include "tally.h"

namespace hlocheck::policy {
namespace {

const Rule kConstantSize({
    .name = "constant-size",
    .summary = "No constant is larger than the profile allows.",
    .explanation = "An array that a traced function closes over becomes a constant, which bloats "
                   "the executable and slows compilation. The shape decides, so elided and splat "
                   "constants count.",
    .example = "[plugins.policy]\nmax-constant-size = \"16 MiB\"",
});

const Rule kIntermediateSize({
    .name = "intermediate-size",
    .summary = "No op makes an array that is larger on a device than the profile allows.",
    .explanation = "Such an array is often a broadcast that nobody meant, or attention scores in "
                   "full. Values inside a fusion are never stored, and do not count. A value with "
                   "no sharding of its own counts whole, so the rule is exact only on a compiled "
                   "module.",
    .example = "[plugins.policy]\nmax-intermediate-size = \"4 GiB\"",
});

const Option kMaxConstantSize({
    .name = "max-constant-size",
    .type = OptionType::kSize,
    .summary = "The most bytes that a constant may have.",
});

const Option kMaxIntermediateSize({
    .name = "max-intermediate-size",
    .type = OptionType::kSize,
    .summary = "The most bytes that a device may hold of one array that an op makes.",
});

// Exporters for TensorFlow Lite hold weights in `arith.constant`.
bool IsConstant(Op op) {
  if (!op.is("opaque"_op)) return op.is("constant"_op);
  return op.spelling() == "arith.constant" && op.results().size() == 1;
}

void CheckConstant(Op op, Setting limit, Context& context) {
  int64_t bytes = 0;
  for (const Shard shard : ShardsOf(op.result())) {
    if (shard.has_size()) bytes = SaturatingSum(bytes, shard.global_bytes());
  }
  if (bytes <= limit.integer()) return;
  context
      .Report(kConstantSize, op.type_place(), "constant `{}` takes {}", op.type(),
              ExcessText(bytes, limit.integer()))
      .Magnitude(bytes)
      .Help("pass it as a parameter");
}

void CheckConstants(Module module, Context& context) {
  const Setting limit = context.option(kMaxConstantSize);
  if (!limit) return;
  for (const Op op : module.ops()) {
    if (!op.is_malformed() && IsConstant(op)) CheckConstant(op, limit, context);
  }
}

bool IsFused(Computation computation) {
  return !computation.callers().empty() && computation.callers().front().is("fusion"_op);
}

// These hand on arrays that were made elsewhere.
bool MakesNoArray(Op op) { return IsConstant(op) || op.opcode().passes_on(); }

void CheckIntermediates(Module module, Context& context) {
  const Setting limit = context.option(kMaxIntermediateSize);
  if (!limit) return;
  Tally<std::pair<int64_t, std::string>> tally;
  for (const Op op : module.ops()) {
    if (op.is_malformed() || MakesNoArray(op) || IsFused(op.computation())) continue;
    for (const Value result : op.results()) {
      for (const Shard shard : ShardsOf(result)) {
        if (!shard.has_size() || shard.local_bytes() <= limit.integer()) continue;
        tally.Add({shard.local_bytes(), std::string(shard.local_text())}, op.type_place());
      }
    }
  }
  tally.Report(
      kIntermediateSize, context,
      [&](const auto& array) {
        return Format("`{}` takes {}", array.second, ExcessText(array.first, limit.integer()));
      },
      [](const auto& array) { return array.first; });
}

const ModuleCheck kConstantsCheck(kConstantSize, CheckConstants);
const ModuleCheck kIntermediatesCheck(kIntermediateSize, CheckIntermediates);

}  // namespace
}  // namespace hlocheck::policy
