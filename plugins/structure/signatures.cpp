// What a computation's signature and the module's entry layout declare, against the ops.
#include <hlocheck/sdk.h>

#include <optional>

#include "ignored.h"

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kSignature({
    .name = "signature",
    .summary = "A computation returns what its signature declares.",
    .explanation = "Change the signature, or the value that is returned.",
    .example = "double (x: f32[4]) -> f32[8] {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT sum = f32[4] add(x, x)\n"
               "}",
});

const Rule kUncheckedReturn({
    .name = "unchecked-return",
    .severity = Severity::kWarning,
    .summary = "A function that ends in a region's return op still returns what it declares.",
    .explanation = "MLIR holds only `func.return` against a function's results, so the verifier "
                   "accepts a `stablehlo.return` of other types. Callers go by the signature.",
    .example = "func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {\n"
               "  stablehlo.return %x : tensor<4xf32>\n"
               "}",
});

const Rule kEntryLayout({
    .name = "entry-layout",
    .summary = "`entry_computation_layout` has the entry computation's parameters and result.",
    .explanation = "The runtime sizes its buffers from it. On a layout-sensitive target the "
                   "layouts must agree too, but for tiles and memory spaces. Without the "
                   "attribute, XLA takes it from the entry computation.",
    .example = "HloModule m, entry_computation_layout={(f32[8]{0})->f32[4]{0}}\n"
               "ENTRY main {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}",
});

// `parameter` is absent for the root. It reports on the op, so that later checks doubt its type.
void CheckEntryValue(Value value, Attribute declared, std::optional<size_t> parameter,
                     Context& context) {
  TypeMatcher& matcher = context.state<TypeMatcher>();
  const TypeWithLayout found = TypeWithLayout::Of(value);
  const TypeWithLayout wanted = TypeWithLayout::Of(declared);
  if (!wanted.type.is_known() || matcher.MatchesUntiled(found, wanted)) return;
  if (!value.op().passed()) return;
  context
      .Report(kEntryLayout, value.op().type_place(),
              "{} is `{}`, but the module's entry layout declares `{}`",
              parameter ? Format("parameter {}", *parameter) : "the root", matcher.Text(found),
              matcher.Text(wanted))
      .Note(context.module().place("entry_computation_layout"_key), "the entry layout is here");
}

// False if it has the wrong number of parameters.
bool CheckEntryLayout(Computation entry, Context& context) {
  const Attribute layout = context.module().attribute("entry_computation_layout"_key);
  if (!layout) return true;
  const Attribute declared = layout["parameter_types"_key];
  const List<Value> parameters = entry.parameters();
  const bool has_right_count = declared.size() == parameters.size();
  if (!has_right_count) {
    context
        .Report(kEntryLayout, context.module().place("entry_computation_layout"_key),
                "the entry layout declares {}, but `{}` has {}",
                Counted(declared.size(), "parameter"), entry, parameters.size())
        .Note(entry.place(), "`{}` is defined here", entry);
  }
  for (size_t i = 0; has_right_count && i < parameters.size(); ++i) {
    CheckEntryValue(parameters[i], declared[i], i, context);
  }
  if (const Attribute result = layout["result_types"_key][0]) {
    CheckEntryValue(entry.results().front(), result, std::nullopt, context);
  }
  return has_right_count;
}

void CheckDeclaredRoot(Computation computation, Context& context) {
  const Type declared = computation.attribute("result_types"_key)[0].type();
  const Op root = computation.root();
  if (!declared || declared == root.type() || !declared.is_known() || !root.passed()) return;
  if (context.state<TypeMatcher>().Compatible(root.type(), declared)) return;
  context
      .Report(kSignature, root.type_place(),
              "the root is `{}`, but `{}` is declared to return `{}`", root.type(), computation,
              declared)
      .Note(computation.place("result_types"_key), "the signature is here");
}

void CheckDeclaredParameters(Computation computation, Context& context) {
  const Attribute declared = computation.attribute("parameter_types"_key);
  const List<Value> parameters = computation.parameters();
  const Place signature = computation.place("parameter_types"_key);
  if (!declared) return;
  if (declared.size() != parameters.size()) {
    context
        .Report(kIgnoredDeclaration, signature, "the signature lists {}, but `{}` has {}",
                Counted(declared.size(), "parameter"), computation, parameters.size())
        .Help("XLA goes by the `parameter` ops; correct the signature or remove it");
    return;
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Type wanted = declared[i].type();
    if (wanted == parameters[i].type()) continue;
    const Op parameter = parameters[i].op();
    if (!wanted.is_known() || context.state<TypeMatcher>().Compatible(parameter.type(), wanted) ||
        !parameter.passed()) {
      continue;
    }
    context
        .Report(kIgnoredDeclaration, parameter.type_place(),
                "parameter {} is `{}`, but the signature of `{}` declares `{}`", i,
                parameter.type(), computation, wanted)
        .Note(signature, "the signature is here")
        .Help("XLA goes by the `parameter` op; make the two agree");
    return;
  }
}

// VHLO has one return op for functions and regions alike.
bool IsRegionReturn(Op op) {
  const std::string_view spelling = op.spelling();
  return spelling == "stablehlo.return" || spelling == "mhlo.return" || spelling == "sdy.return";
}

void CheckReturn(Op op, Computation function, Context& context) {
  const Rule& rule = IsRegionReturn(op) ? kUncheckedReturn : kSignature;
  const Attribute declared = function.attribute("result_types"_key);
  const Place signature = function.place("result_types"_key);
  if (op.operands().size() != declared.size()) {
    context
        .Report(rule, op.opcode_place(), "this returns {}, but `{}` declares {}",
                Counted(op.operands().size(), "value"), NameOf(function),
                Counted(declared.size(), "result"))
        .Note(signature, "the signature is here");
    return;
  }
  for (size_t i = 0; i < declared.size(); ++i) {
    const Type wanted = declared[i].type();
    if (op.operand(i).type() == wanted || !wanted.is_known()) continue;
    context
        .Report(rule, op.operand_place(i), "result {} is `{}`, but `{}` declares `{}`", i,
                op.operand(i).type(), NameOf(function), wanted)
        .Note(signature, "the signature is here");
    return;
  }
}

void CheckFunctionReturns(Computation function, Context& context) {
  if (function.is_region() || !function.attribute("result_types"_key)) return;
  for (const Block block : function.blocks()) {
    if (block.ops().empty()) continue;
    const Op last = block.ops().back();
    if (last.is("return"_op) && last.passed()) CheckReturn(last, function, context);
  }
}

void CheckSignature(Computation computation, Context& context) {
  if (computation.has_bad_signature()) return;
  if (!context.module().is_hlo()) {
    CheckFunctionReturns(computation, context);
    return;
  }
  if (!computation.root()) return;
  CheckDeclaredRoot(computation, context);
  if (computation.is_entry() && !CheckEntryLayout(computation, context)) return;
  CheckDeclaredParameters(computation, context);
}

const ComputationCheck kSignatureCheck(kSignature, CheckSignature);

}  // namespace
}  // namespace hlocheck::structure
