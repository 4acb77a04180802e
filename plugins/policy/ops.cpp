// Which ops may occur.
#include <map>
#include <string>
#include <utility>

#include "name_filter.h"
#include "tally.h"

namespace hlocheck::policy {
namespace {

const Rule kOp({
    .name = "op",
    .summary = "Every op is one that the profile allows.",
    .explanation = "A back end may lack an op, or a project may want none of it. Each kind of op "
                   "is reported once, with its count and its first place.",
    .example = "[plugins.policy]\nforbidden-ops = [\"sort\", \"stablehlo.fft\", \"tfl.*\"]",
});

const Option kAllowedOps({
    .name = "allowed-ops",
    .type = OptionType::kStrings,
    .summary = "If set, the only ops that may occur, by their name in either format. `*` stands "
               "for any text. A `stablehlo` name covers its `mhlo` and `vhlo` forms. Parameters, "
               "returns, tuples and their elements need no listing.",
});

const Option kForbiddenOps({
    .name = "forbidden-ops",
    .type = OptionType::kStrings,
    .summary = "Ops that may not occur, named likewise.",
});

// Nothing is known of the ops of other dialects, so any name may be one.
bool MayNameOp(std::string_view name) {
  const size_t dot = name.find('.');
  const std::string_view dialect = name.substr(0, dot);
  const bool is_foreign = dot != std::string_view::npos && dialect != "stablehlo" &&
                          dialect != "chlo" && dialect != "sdy";
  return is_foreign || Opcode::Named(name);
}

// One name for all the ways in which a format spells the op.
std::string FullName(Op op) {
  if (op.module().is_hlo())
    return std::string(op.is("composite"_op) ? op.opcode().name() : op.spelling());
  // Directly inside a function, `func.call` is written `call`.
  const bool is_short = op.spelling() == "call" || op.spelling() == "return";
  return Format("{}{}", is_short ? "func." : "", op.spelling());
}

// `stablehlo.add` for `mhlo.add` and `vhlo.add_v1`. Empty for any other op, and for MHLO's own.
std::string Namesake(Op op) {
  std::string_view name = op.spelling();
  const bool is_versioned = name.starts_with("vhlo.");
  if (!is_versioned && !name.starts_with("mhlo.")) return "";
  name.remove_prefix(name.find('.') + 1);
  if (is_versioned) name = name.substr(0, name.rfind("_v"));
  const std::string namesake = Format("{}.{}", name == "call" ? "func" : "stablehlo", name);
  return Opcode::Named(namesake) ? namesake : "";
}

bool NamesOp(std::string_view pattern, Op op) {
  if (const std::string name = Namesake(op); !name.empty() && FitsPattern(name, pattern))
    return true;
  if (FitsPattern(FullName(op), pattern) || FitsPattern(op.opcode().name(), pattern)) return true;
  // In StableHLO its own names are exact, since two of them may share an opcode.
  return op.module().is_hlo() && op.opcode() == Opcode::Named(pattern);
}

void CheckOps(Module module, Context& context) {
  const NameFilter filter{context.option(kAllowedOps), context.option(kForbiddenOps)};
  if (!filter.is_set()) return;
  filter.RequireKnown(MayNameOp, "op of HLO or StableHLO");

  // A composite in HLO is spelled `call`, so a spelling alone does not tell ops apart.
  std::map<std::pair<Id, std::string_view>, bool> is_rejected;
  Tally<std::string> tally;
  for (const Op op : module.ops()) {
    if (op.is_malformed()) continue;
    const auto [cached, is_new] = is_rejected.try_emplace({op.opcode().id(), op.spelling()});
    if (is_new) {
      const bool is_plumbing =
          op.is("parameter"_op, "return"_op, "tuple"_op, "get-tuple-element"_op);
      cached->second = filter.Rejects(
          [&](std::string_view pattern) { return NamesOp(pattern, op); }, !is_plumbing);
    }
    if (cached->second) tally.Add(FullName(op), op.opcode_place());
  }
  tally.Report(kOp, context,
               [](std::string_view name) { return Format("op `{}` is not allowed", name); });
}

const ModuleCheck kOpsCheck(kOp, CheckOps);

}  // namespace
}  // namespace hlocheck::policy
