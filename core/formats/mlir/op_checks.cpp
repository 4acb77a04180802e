#include "core/formats/mlir/op_checks.h"

#include <string>

#include "core/ir/locate.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

std::string Counted(int wanted, std::string_view noun) {
  switch (wanted) {
    case kOneOrMore:
      return Format("at least 1 {}", noun);
    case kTwoOrMore:
      return Format("at least 2 {}s", noun);
    case kOddCount:
      return "its inputs, its indices and an update for each input";
    case kEvenCount:
      return "its inputs and an initial value for each";
    default:
      return Format("{} {}{}", wanted, noun, wanted == 1 ? "" : "s");
  }
}

std::string_view TerminatorOf(const OpInfo& owner) {
  if (owner.name == "func.func") return "func.return";
  if (owner.name.starts_with("mhlo.")) return "mhlo.return";
  return owner.name.starts_with("sdy.") ? "sdy.return" : "stablehlo.return";
}

bool IsFunctionReturn(const Module& module, OpId op) {
  const std::string_view spelling = module.OpSpelling(op);
  return module.ops[op].opcode == opcode::kReturn &&
         (spelling.starts_with("func.") || spelling.starts_with("vhlo.") ||
          (spelling == "return" && (module.ops[op].flags & HLOCHECK_OP_IMPLICIT) == 0));
}

bool RejectOp(Builder& builder, OpId op, std::string message) {
  Module& module = builder.module();
  Finding& finding =
      builder.Report(ReaderRule::kTerminator, Locate(module, {HLOCHECK_PLACE_OPCODE, op, 0}).span,
                     std::move(message));
  finding.op = op;
  finding.computation = module.ops[op].computation;
  module.ops[op].flags |= HLOCHECK_OP_MALFORMED;
  return false;
}

bool CheckBlock(Builder& builder, const OpInfo* owner, std::span<const OpId> ops, Span end,
                bool is_mhlo) {
  const Module& module = builder.module();
  const bool is_function = owner != nullptr && owner->name == "func.func";
  const bool is_module = owner != nullptr && owner->name == "builtin.module";
  for (const OpId& op : ops) {
    if (module.ops[op].opcode == opcode::kReturn && &op != &ops.back()) {
      return RejectOp(builder, op,
                      Format("`{}` must be the last op of its block", module.OpSpelling(op)));
    }
  }
  const uint16_t last = ops.empty() ? uint16_t{opcode::kCount} : module.ops[ops.back()].opcode;
  if (last == opcode::kReturn) {
    const std::string_view spelling = module.OpSpelling(ops.back());
    if (is_function || spelling.starts_with("vhlo.")) return true;
    if (IsFunctionReturn(module, ops.back())) {
      return RejectOp(builder, ops.back(), Format("`{}` can only end a function", spelling));
    }
    // An op of MHLO may have the row of its namesake.
    if (owner == nullptr || is_module || spelling == "return" || spelling == TerminatorOf(*owner) ||
        (spelling != "sdy.return" && (is_mhlo || owner->name.starts_with("mhlo.")))) {
      return true;
    }
    return RejectOp(builder, ops.back(),
                    Format("a region of `{}` ends with `{}`, not with `{}`", owner->name,
                           TerminatorOf(*owner), spelling));
  }
  // Any op of another dialect may be a terminator.
  if (owner == nullptr || is_module || (is_function && last == opcode::kOpaque)) return true;
  builder.Report(
      ReaderRule::kTerminator, end,
      Format("this block of `{}` must end with `{}`", owner->name, TerminatorOf(*owner)));
  return false;
}

}  // namespace

void CheckCounts(Builder& builder, const OpInfo& info, Span where, size_t operands, size_t results,
                 size_t regions) {
  const auto check = [&](ReaderRule rule, int wanted, size_t count, std::string_view verb,
                         std::string_view noun) {
    if (ArityAllows(wanted, count)) return;
    builder.Report(rule, where,
                   Format("`{}` {} {}, but has {}{}", info.name, verb, Counted(wanted, noun), count,
                          wanted == kOddCount || wanted == kEvenCount ? " operands" : ""));
  };
  check(ReaderRule::kOperandCount, info.operands, operands, "takes", "operand");
  check(ReaderRule::kResultCount, info.results, results, "gives", "result");
  check(ReaderRule::kRegion, info.regions, regions, "takes", "region");
}

bool CheckRegion(Builder& builder, const OpInfo* owner, Span where, ComputationId region) {
  const Module& module = builder.module();
  const Computation& computation = module.computations[region];
  if ((computation.flags & HLOCHECK_COMPUTATION_BAD_SIGNATURE) != 0) return false;
  const bool takes_any_blocks =
      owner == nullptr || owner->name == "func.func" || owner->opcode == opcode::kComposite;
  if (!takes_any_blocks && computation.blocks.count != 1) {
    builder.Report(ReaderRule::kRegion, where,
                   Format("a region of `{}` has one block, but this has {}", owner->name,
                          computation.blocks.count));
    return false;
  }
  const Span whole = module.computation_sources[region].whole;
  const Span end = whole.empty() ? where : Span{whole.end - 1, whole.end};
  bool is_sound = true;
  for (uint32_t i = 0; i < computation.blocks.count; ++i) {
    const std::span<const OpId> ops = module.Ids(module.blocks[computation.blocks.first + i].ops);
    is_sound &= CheckBlock(builder, owner, ops, end, module.Text(where).starts_with("mhlo."));
  }
  return is_sound;
}

bool IsIsolated(const OpInfo& info) {
  return info.name == "func.func" || info.name == "builtin.module" ||
         info.opcode == opcode::kScan || info.opcode == opcode::kFusion ||
         info.opcode == opcode::kStablehloAsyncStart ||
         info.opcode == opcode::kSdyManualComputation ||
         info.opcode == opcode::kSdyNamedComputation;
}

void ReportCapture(Builder& builder, OpId op, uint32_t index, ComputationId isolated) {
  Module& module = builder.module();
  const ValueId value = module.Ids(module.ops[op].operands)[index];
  const OpId owner = module.computations[isolated].owner;
  const std::string_view name = module.Text(module.value_names[value]);
  Finding& finding = builder.Report(
      ReaderRule::kForeignValue, Locate(module, {HLOCHECK_PLACE_OPERAND, op, index}).span,
      Format("{} is defined outside {}, which can read only its own values",
             name.empty() ? Format("operand {}", index) : Format("`%{}`", name),
             owner == kNone ? "this function" : Format("`{}`", module.OpSpelling(owner))));
  finding.op = op;
  finding.computation = module.ops[op].computation;
  finding.notes.push_back({Locate(module, {HLOCHECK_PLACE_VALUE, value, 0}).span, "defined here"});
  finding.help = "pass it in as an operand";
  module.ops[op].flags |= HLOCHECK_OP_READS_FOREIGN;
}

}  // namespace hlocheck::stablehlo
