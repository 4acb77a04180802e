// Guards against a pole that rounding takes away.
#include <cmath>

#include "../text.h"
#include "../walk.h"
#include "floats.h"

namespace hlocheck::numerics::precision {
namespace {

const Rule kVanishedEpsilon({
    .name = "vanished-epsilon",
    .severity = Severity::kWarning,
    .summary = "An epsilon that guards a division, a log or a root survives rounding.",
    .explanation =
        "In f16 a number below 3e-8 is 0, and in bf16 one above 0.998 is 1. The usual `+ 1e-8` or "
        "`clip(p, 1e-7, 1 - 1e-7)` then guards nothing, and the input that it was written for "
        "gives an infinity or NaN. Do the guarded step in f32, as in "
        "`m.astype(jnp.float32) / (jnp.sqrt(v.astype(jnp.float32)) + 1e-8)`, or take the epsilon "
        "from `jnp.finfo(dtype)`.",
    .example = "m, v = m.astype(jnp.float16), v.astype(jnp.float16)\n"
               "m / (jnp.sqrt(v) + 1e-8)",
});

// Half of f16's smallest number.
constexpr double kLostInF16 = 0x1p-25;

// What a node is for the input that the guard was written for.
struct Guarded {
  double number;
  Node rounding;  // The convert that took the guard away, or false.
};

// The number that the user wrote, if the module still has it. JAX converts a Python number as it
// traces, unless the number is passed to a jitted function such as `clip` or `where`.
std::optional<double> AsWritten(Node constant) {
  const Node source = Underlying(constant);
  if (!IsHalf(source.type())) return source.splat();
  if (!source.is("multiply"_op)) return {};
  return source.input(0).splat().value_or(0) * source.input(1).splat().value_or(0);
}

// Whether it needs no guard, as the sum in a softmax does not: that has a term of 1.
bool StaysPositive(Node node) {
  const Node value = Underlying(node);
  const auto is_positive = [](Node term) { return term.splat().value_or(0) > 0; };
  if (match::EitherWay("add"_op, is_positive, match::Any())(value) ||
      match::EitherWay("maximum"_op, is_positive, match::Any())(value)) {
    return true;
  }
  const auto is_clipped =
      match::OneOf(match::Op("minimum"_op), match::Op("maximum"_op), match::Op("clamp"_op));
  if (match::Op("exponential"_op, is_clipped)(value)) return true;
  const auto is_largest = [](Node shift) {
    const auto is_reduced = [](Node largest) {
      return CombinesWith(Underlying(largest), "maximum"_op);
    };
    return is_reduced(shift) || match::EitherWay("maximum"_op, is_reduced, match::Splat())(shift);
  };
  return CombinesWith(value, "add"_op) &&
         match::Op("exponential"_op,
                   match::Op("subtract"_op, match::Any(), is_largest))(value.input(0));
}

// Whether the program compares it with a constant, and so has another guard.
bool IsTested(Node node) {
  return !node.splat() && IsReadBy(node, [](const Reader& reader) {
    return reader.node.is("compare"_op) && OtherInput(reader).splat();
  });
}

// What goes wrong if the reader reads `number`, or empty.
std::string_view PoleOf(const Reader& reader, double number) {
  const Node node = reader.node;
  if (node.is("log-plus-one"_op)) return number == -1 ? "takes the log of 0" : "";
  if (node.is("atanh"_op, "chlo.atanh"_op, "chlo.erf_inv"_op))
    return std::abs(number) == 1 ? "is infinite" : "";
  if (number != 0) return "";
  if (node.is("log"_op)) return "takes the log of 0";
  const bool divides =
      node.is("rsqrt"_op) || (node.is("divide"_op) && reader.input == 1) ||
      (node.is("power"_op) && reader.input == 0 && node.input(1).splat().value_or(0) < 0);
  return divides ? "divides by 0" : "";
}

// What the reader makes of `number`, if that does not depend on other data.
std::optional<double> Evaluate(const Reader& reader, double number) {
  const Node node = reader.node;
  if (!node.type().is_float()) return {};
  if (node.is("convert"_op)) return Rounded(number, node.type().element());
  if (PassesOn(reader)) return number;
  if (node.is("negate"_op)) return -number;
  if (node.is("abs"_op)) return std::abs(number);
  if (node.is("sqrt"_op)) return std::sqrt(number);
  if (node.is("chlo.square"_op)) return number * number;
  if (!node.is_elementwise() || node.inputs().size() != 2) return {};

  const Node other_input = OtherInput(reader);
  const std::optional<double> other = node.input(0) == node.input(1) ? number : other_input.splat();
  if (node.is("multiply"_op) && number == 0) return 0;
  if (!other) return {};
  const double left = reader.input == 0 ? number : *other;
  const double right = reader.input == 0 ? *other : number;
  if (node.is("multiply"_op)) return left * right;
  if (node.is("divide"_op)) return left / right;
  if (node.is("power"_op)) return std::pow(left, right);
  if (node.is("subtract"_op)) return left - right;
  // Adding 0 is a guard of its own, and has its own finding.
  if (node.is("add"_op) && *other != 0) return left + right;
  // The other end of a clip.
  if (node.is("minimum"_op) && *other > number) return number;
  if (node.is("maximum"_op) && *other < number) return number;
  return {};
}

// `clip(p, 1e-9, 1)`: whoever keeps clear of 0 meant to keep clear of 1 too.
bool HasEpsilonBelow(Node guard) {
  const auto is_epsilon = [](Node bound) {
    const double number = bound.splat().value_or(0);
    return number > 0 && number < 1e-2;
  };
  const auto is_floored = match::EitherWay("maximum"_op, is_epsilon, match::Any());
  if (guard.is("clamp"_op)) return is_epsilon(guard.input(0));
  return guard.is("minimum"_op) && (is_floored(guard.input(0)) || is_floored(guard.input(1)));
}

void ReportGuard(Node guard, double bound, std::optional<double> written, Node rounding, Node pole,
                 std::string_view outcome, Context& context) {
  // Both ends of a clip may lead to one pole.
  struct Reported : NodeSet {};
  if (!context.state<Reported>().Add(pole)) return;
  const Element element = (rounding ? rounding : guard).type().element();
  const bool is_epsilon = std::abs(bound) < 0.5;
  const std::string_view noun = is_epsilon ? "epsilon" : "bound";
  const std::string_view becomes = is_epsilon ? "0" : bound < 0 ? "-1" : "1";
  Finding finding = context.Report(
      kVanishedEpsilon, guard.place(), "{} is {} in `{}`, so it guards nothing",
      written ? Format("the {} {}", noun, NumberText(*written)) : Format("this {}", noun), becomes,
      element);
  if (rounding) finding.Note(rounding.place(), "it is rounded here");
  finding.Note(pole.place(), "this then {}", outcome);
  if (!IsHalf(element)) {
    finding.Help("keep at least `jnp.finfo(x.dtype).eps` away from 1");
  } else if (is_epsilon) {
    finding.Help("do this step in f32, or use `jnp.finfo(x.dtype).tiny`, which is 6.1e-05");
  } else {
    finding.Help("do this step in f32, or keep `jnp.finfo(x.dtype).eps`, which is {}, away from 1",
                 NumberText(std::ldexp(1.0, -element.mantissa_bits())));
  }
}

// `guard` gives the constant `bound` in place of the worst input. Sees if that reaches a pole.
void FollowGuard(Node guard, Node bound, Context& context) {
  const std::optional<double> number = bound.splat();
  if (!number) return;
  const bool is_epsilon = std::abs(*number) <= kLostInF16 && !guard.is("minimum"_op);
  const bool is_near_one = std::abs(*number) > 0.99 && std::abs(*number) <= 1 &&
                           guard.is(*number > 0 ? "minimum"_op : "maximum"_op, "clamp"_op);
  if (!is_epsilon && !is_near_one) return;

  // The guard is lost already, or else is sound until a convert rounds it.
  const bool is_lost = *number == 0 || std::abs(*number) == 1;
  std::optional<double> written = AsWritten(bound);
  if (!is_lost && !context.state<HalfTypes>().any) return;
  if (is_lost && is_near_one && written.value_or(*number) == *number && HasEpsilonBelow(guard)) {
    written.reset();
  } else if (is_lost) {
    if (written == number) return;
    // A 0 that is selected or computed is seldom an epsilon.
    if (!written && (guard.is("select"_op) || !Underlying(bound).is("constant"_op))) return;
    if (is_epsilon && guard.type().element() != "f16"_element) return;
  }
  if (guard.splat()) return;
  if (*number == 0 && guard.is("add"_op, "maximum"_op)) {
    const Node guarded = guard.input(guard.input(0) == bound ? 1 : 0);
    if (StaysPositive(guarded) || IsTested(guarded)) return;
  }

  Walk<Guarded> walk(context, guard, {*number, {}}, 128);
  walk.Forward([&](const Reader& reader, Guarded state) {
    const std::string_view outcome = PoleOf(reader, state.number);
    if (!outcome.empty()) {
      if (!is_lost && !state.rounding) return false;
      // `max(x, 0)` and `min(x, 1)` may be meant as they stand.
      if (!written && !guard.is("add"_op) && IsSelectedByTest(reader.node)) return false;
      ReportGuard(guard, *number, written, state.rounding, reader.node, outcome, context);
      return true;
    }
    const std::optional<double> next = Evaluate(reader, state.number);
    if (!next) return false;
    if (reader.node.is("convert"_op) && *next != state.number &&
        (*next == 0 || std::abs(*next) == 1)) {
      state.rounding = reader.node;
    }
    walk.Add(reader.node, {*next, state.rounding});
    return false;
  });
}

void CheckGuard(Op op, Context& context) {
  // Only f16 loses an epsilon, but any type can lose a bound below 1.
  const bool may_be_lost = context.state<HalfTypes>().f16 || op.is("minimum"_op, "clamp"_op) ||
                           (op.is("maximum"_op) && context.state<HalfTypes>().any);
  if (!may_be_lost || !op.type().is_float()) return context.Vouch();
  ForEachNode(op, [&](Node guard) {
    for (const Node input : guard.inputs()) {
      if (input.type().is_float()) FollowGuard(guard, input, context);
    }
  });
}

// Adam divides by `1 - decay**step`. Nobody writes a decay of 1, so it was rounded.
void CheckDecay(Op op, Context& context) {
  if (!IsHalf(op.type())) return context.Vouch();
  ForEachNode(op, [&](Node power) {
    if (power.input(0).splat() != 1) return;
    Walk<double> walk(context, power, 1, 128);
    walk.Forward([&](const Reader& reader, double number) {
      const std::string_view outcome = PoleOf(reader, number);
      if (outcome.empty()) {
        if (const std::optional<double> next = Evaluate(reader, number))
          walk.Add(reader.node, *next);
        return false;
      }
      context
          .Report(kVanishedEpsilon, power.place(),
                  "this decay is 1 in `{}`, and so is each power of it", op.type().element())
          .Note(reader.node.place(), "this then {}", outcome)
          .Help("take the power in f32, as in `decay ** step.astype(jnp.float32)`");
      return true;
    });
  });
}

const OpCheck kDecayCheck(kVanishedEpsilon, {"power"}, CheckDecay);
const OpCheck kGuardCheck(kVanishedEpsilon, {"add", "maximum", "minimum", "clamp", "select"},
                          CheckGuard);

}  // namespace
}  // namespace hlocheck::numerics::precision
