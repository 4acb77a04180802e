// Effects inside the computations that an op applies to single elements.
#include <vector>

#include "../frame/shape.h"

namespace shape {
namespace {

const Rule kEffectInReducer({
    .name = "effect-in-reducer",
    .severity = Severity::kWarning,
    .summary = "A reducer, a comparator or a mapped computation only computes its result.",
    .explanation = "A back end inlines it into a kernel, which runs it any number of times and in "
                   "any order. The verifier lets it transfer data, communicate or call the host, "
                   "and XLA then aborts or fails to compile it.",
    .example = "sum {\n  a = f32[] parameter(0)\n  b = f32[] parameter(1)\n"
               "  t = token[] after-all()\n  logged = token[] outfeed(a, t)\n"
               "  ROOT both = f32[] add(a, b)\n}",
});

// These custom calls are marked as having an effect only to keep them until a pass removes them.
bool IsMarker(std::string_view target) {
  return target.starts_with("xla.sdy.") || target == "Sharding" || target == "shape_assertion";
}

bool ActsAtRunTime(Op op, Op applier) {
  if (op.is("custom-call"_op)) {
    return HasOwnEffect(op) && !IsMarker(op.string("custom_call_target"_key));
  }
  // XLA can draw a number for each element of a map.
  if (op.is("rng"_op)) return !applier.is("map"_op);
  const Opcode opcode = op.opcode();
  if (opcode.is_collective()) return true;
  // An unknown op is only assumed to have an effect, and Shardy's are gone before anything runs.
  return opcode.has_effect() && !op.is("opaque"_op) && !opcode.name().starts_with("sdy.");
}

// Looks into each computation once, however many ops apply or call it.
class EffectFinder {
 public:
  explicit EffectFinder(const Context& context)
      : is_seen_(context.module().computations().size()) {}

  // The first that it meets. False if there is none, or if an earlier op has reached it.
  Op FindUnder(Op applier) {
    Op effect;
    AddCallees(applier);
    while (!pending_.empty()) {
      const Computation computation = pending_.back();
      pending_.pop_back();
      for (const Op op : computation.ops()) {
        // Most bodies hold nothing else, and these need no question to the host.
        if (op.is("parameter"_op, "add"_op, "maximum"_op, "return"_op) || op.is_malformed())
          continue;
        if (!effect && ActsAtRunTime(op, applier)) effect = op;
        AddCallees(op);
      }
    }
    return effect;
  }

 private:
  void AddCallees(Op op) {
    for (const Computation callee : op.callees()) {
      if (is_seen_[callee.id()]) continue;
      is_seen_[callee.id()] = true;
      pending_.push_back(callee);
    }
  }

  std::vector<bool> is_seen_;
  std::vector<Computation> pending_;
};

std::string_view RoleIn(Op applier) {
  if (applier.is("sort"_op)) return "the comparator";
  return applier.is("map"_op, "scatter"_op, "select-and-scatter"_op) ? "a scalar computation"
                                                                     : "the reducer";
}

void CheckEffects(Op applier, Context& context) {
  const Op effect = context.state<EffectFinder>().FindUnder(applier);
  if (!effect) return;
  context
      .Report(kEffectInReducer, effect.opcode_place(), "{} has an effect, but runs inside {} of {}",
              effect.spelling(), RoleIn(applier), applier.spelling())
      .Note(applier.opcode_place(), "this applies it to single elements")
      .Help("move it before or after the {}, or write the work as a loop", applier.spelling());
}

const OpCheck kEffects(kEffectInReducer,
                       {"all-reduce", "all-reduce-start", "collective-reduce", "map", "reduce",
                        "reduce-scatter", "reduce-window", "scatter", "select-and-scatter", "sort"},
                       CheckEffects);

}  // namespace
}  // namespace shape
