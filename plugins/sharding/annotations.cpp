// Finds the annotations on ops and functions, and hands each to its judge.
#include <vector>

#include "factors.h"
#include "fault.h"
#include "implied_ranks.h"
#include "propagation.h"
#include "shardy.h"
#include "tiling.h"

namespace hlocheck::sharding {

const Rule kRank({
    .name = "rank",
    .summary = "A sharding describes each dimension of its array, and no others.",
    .explanation = "An HLO grid has a tile count for each dimension, and then one size for each "
                   "subgroup. A Shardy sharding has a list of axes for each dimension; one for a "
                   "token, or on a mesh of one named device, has none.",
    .example = "x = f32[8,6] parameter(0), sharding={devices=[4]<=[4]}",
});

const Rule kArity({
    .name = "arity",
    .summary = "There is one sharding for each array of a tuple, or for each of an op's values.",
    .explanation = "A tuple's sharding is one flat list, however the tuple is nested. In HLO, a "
                   "single sharding may also stand for all of them.",
    .example = "x = (f32[8], f32[8]) parameter(0), sharding={{replicated}}",
});

const Rule kAttributeKind({
    .name = "attribute-kind",
    .summary = "Each of Shardy's attributes has a value of its own kind.",
    .explanation = "`sdy.sharding` is an `#sdy.sharding` on a function's parameter or result, but "
                   "an `#sdy.sharding_per_value` on an op.",
    .example =
        "%0 = stablehlo.negate %x {sdy.sharding = #sdy.sharding<@mesh, [{}]>} : tensor<8xf32>",
});

namespace {

void CheckShardyAttribute(Op op, std::string_view name, Context& context) {
  if (name == "sdy.sharding") {
    context.state<Shardy>().CheckEach(op, op.attribute("sdy.sharding"_key), op.results(), "result");
  } else if (name == "sdy.sharding_rule") {
    Holds(JudgeFactors(op, op.attribute("sdy.sharding_rule"_key)), context, op.place());
  } else if (name.ends_with("propagation_edges")) {
    Holds(JudgePropagationEdges(op, name, context.state<Shardy>()), context, op.place());
  }
}

struct JudgedOps {
  explicit JudgedOps(Context& context) : by_op(context.module().ops().size()) {}

  std::vector<bool> by_op;
};

void CheckOpAnnotations(Op op, Context& context) {
  if (op.module().is_hlo()) {
    const Attribute written = op.attribute("sharding"_key);
    if (!written) return context.Vouch();
    context.state<JudgedOps>().by_op[op.id()] = true;
    context.state<TilingChecker>().CheckResults(op, written, op.place("sharding"_key));
    return;
  }
  bool is_annotated = false;
  for (size_t i = 0; !op.attribute_name(i).empty(); ++i) {
    const std::string_view name = op.attribute_name(i);
    if (name.starts_with("sdy.")) {
      CheckShardyAttribute(op, name, context);
    } else if (name == "mhlo.sharding") {
      context.state<TilingChecker>().CheckResults(op, op.attribute("mhlo.sharding"_key),
                                                  op.place());
    } else {
      continue;
    }
    is_annotated = true;
  }
  if (!is_annotated) return context.Vouch();
  context.state<JudgedOps>().by_op[op.id()] = true;
}

void CheckFunctionAnnotations(Computation function, Context& context) {
  if (function.module().is_hlo() || function.is_region() || function.has_bad_signature()) return;
  const auto check = [&](const SignatureTypes& types, const Key& key, std::string_view noun,
                         auto shards) {
    const Attribute list = function.attribute(key);
    for (size_t i = 0; i < std::min(list.size(), types.size()); ++i) {
      const Place place = noun == "parameter" ? function.parameters()[i].place() : function.place();
      if (const Attribute written = list[i]["sdy.sharding"_key]) {
        context.state<Shardy>().Check(written, types[i].type, function, {place, noun, i});
      }
      if (const Attribute written = list[i]["mhlo.sharding"_key]) {
        context.state<TilingChecker>().CheckInSignature(function, written, shards(i), place);
      }
    }
  };
  if (SignatureTypes::Parameters(function).size() != function.parameters().size()) return;
  check(SignatureTypes::Parameters(function), "parameter_attributes"_key, "parameter",
        [&](size_t i) { return ShardsOf(function.parameters()[i]); });
  check(SignatureTypes::Results(function), "result_attributes"_key, "result",
        [&](size_t i) { return ShardsOfResult(function, i); });
}

// An op with another plugin's error is shown to no op check, but its sharding can be wrong too.
void CheckShardingsOfWrongOp(Op op, Context& context) {
  const bool is_hlo = op.module().is_hlo();
  const Key key = is_hlo ? "sharding"_key : "mhlo.sharding"_key;
  const Attribute tiling = op.attribute(key);
  if (tiling && !FitsIntendedType(op, RanksOfTiling(Sharding::Read(tiling, op.computation())))) {
    context.state<TilingChecker>().CheckResults(op, tiling, is_hlo ? op.place(key) : op.place());
  }
  const Attribute shardy = op.attribute("sdy.sharding"_key);
  if (shardy && !FitsIntendedType(op, RanksOfShardy(shardy))) {
    CheckShardyAttribute(op, "sdy.sharding", context);
  }
}

void FinishAnnotations(Module module, Context& context) {
  const std::vector<bool>& is_judged = context.state<JudgedOps>().by_op;
  for (const Op op : module.ops()) {
    if (!op.has_attributes() || is_judged[op.id()] || op.is_malformed() || op.passed()) continue;
    CheckShardingsOfWrongOp(op, context);
  }
  context.state<TilingChecker>().ReportMiscounts();
}

const OpCheck kOpAnnotationCheck(kRank, CheckOpAnnotations);
const ComputationCheck kFunctionAnnotationCheck(kRank, CheckFunctionAnnotations);
const ModuleCheck kAnnotationFinish(kRank, FinishAnnotations);

}  // namespace
}  // namespace hlocheck::sharding
