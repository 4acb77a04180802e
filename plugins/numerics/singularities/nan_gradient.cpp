// A guard that hides an infinity from the result, but not from the gradient.
#include "nan_gradient.h"

#include <algorithm>

#include "../text.h"
#include "../walk.h"
#include "guards.h"

namespace hlocheck::numerics::singularities {
namespace {

const Rule kNanGradient({
    .name = "nan-gradient",
    .severity = Severity::kWarning,
    .summary = "What a guard masks out has a finite derivative.",
    .explanation =
        "`jnp.where` computes both of its sides. In the backward pass the side that was not taken "
        "gets a gradient of 0, which is then multiplied by that side's derivative. If the "
        "derivative is infinite or NaN there, so is the product, though the forward value is "
        "right. `jnp.maximum`, `jnp.clip` and multiplying by a mask do the same. Guard the input "
        "as well: `jnp.where(x > 0, jnp.sqrt(jnp.where(x > 0, x, 1)), 0)`.",
    .example = "jax.grad(lambda x: jnp.where(x > 0, jnp.sqrt(x), 0))(0.0)  # NaN",
});

// An array that is 0 wherever `predicate` is `off`.
struct Mask {
  Node node;
  Node predicate;
  bool off;
};

// Whether `wanted` holds of one of the first few selects that read the predicate.
template <class Wanted>
bool HasSelect(Node predicate, Wanted wanted, int depth = 0) {
  constexpr int kMostDepth = 3;
  int readers_left = 8;
  for (const Reader reader : predicate.readers()) {
    if (readers_left-- == 0) break;
    const Node user = reader.node;
    if (user.is("select"_op) && wanted(user)) return true;
    if (depth < kMostDepth && MovedFrom(user) && HasSelect(user, wanted, depth + 1)) return true;
  }
  return false;
}

// `jnp.var` and others choose NaN themselves for an input that has no answer.
bool ChoosesNan(const Mask& mask) {
  return HasSelect(Source(mask.predicate), [&](Node select) {
    return std::isnan(select.input(mask.off ? 1 : 2).splat().value_or(0));
  });
}

// Whether the gradient goes another way where the mask is 0. If not, the guard may just mark the
// end of a distribution's support.
bool IsPiecewise(const Mask& mask) {
  // `jnp.select` numbers its pieces, and tests for each number.
  const Node test = Source(mask.predicate);
  if (test.is("compare"_op) && ConditionsOf(Source(test.input(0))).size() > 2) return true;
  return HasSelect(mask.predicate, [&](Node select) {
    return select.input(mask.off ? 2 : 1).splat() == 0 &&
           select.input(mask.off ? 1 : 2).splat() != 0;
  });
}

// Whether it is the `exp(x)` of `1 + exp(x)`, whose guard can only be against its overflow.
bool IsAddedToOne(Node exponential) {
  return IsReadBy(exponential, [](const Reader& reader) {
    return reader.node.is("add"_op) && OtherInput(reader).splat() == 1;
  });
}

// Whether the guard shows that its author expected the input that makes `cause` singular.
bool IsExpected(const Mask& mask, const Suspect& suspect, Node cause, Context& context) {
  constexpr double kLargeThreshold = 5;
  // A constant that is infinite is a mistake of its own, and one that is NaN is meant.
  if (cause.splat()) return false;
  if (cause.is("select"_op) && !std::isnan(suspect.supposition.number)) {
    return std::isinf(cause.input(1).splat().value_or(cause.input(2).splat().value_or(0))) &&
           !suspect.test.is("compare"_op);
  }
  const bool is_root = cause.is("sqrt"_op, "rsqrt"_op) ||
                       (cause.is("divide"_op) && Source(cause.input(1)).is("sqrt"_op));
  switch (suspect.kind) {
    case Suspect::Kind::kZero:
      return is_root || IsPiecewise(mask);
    case Suspect::Kind::kEqual: {
      const std::vector<Node>& pair = suspect.supposition.subjects;
      const auto is_compared = [&](Node node) {
        return HaveOneSource(node, pair[0]) || HaveOneSource(node, pair[1]);
      };
      const auto is_difference = [&](Node node) {
        return node.is("subtract"_op) && is_compared(node.input(0)) && is_compared(node.input(1));
      };
      return IsNear(cause, is_difference, 4);
    }
    case Suspect::Kind::kOutside: {
      // `x >= 0` guards `sqrt(x)`. With `sqrt(x + eps)`, `x` is more likely never negative.
      Trial at_threshold({suspect.supposition.subjects, suspect.threshold}, context);
      return cause.is("sqrt"_op, "power"_op) && at_threshold.Of(cause.input(0)).number == 0;
    }

    case Suspect::Kind::kOverflow:
      return cause.is("exponential"_op, "exponential-minus-one"_op, "cosh"_op, "sinh"_op) &&
             (std::abs(suspect.threshold) >= kLargeThreshold || IsAddedToOne(cause));
    default:
      return true;
  }
}

// A derivative never depends on the gradient that it scales. If the factor does, the mask is a
// forward value that happens to be 0.
bool DependsOnMask(Node factor, const Mask& mask, const Suspect& suspect, Context& context) {
  Trial without_mask(suspect.supposition, context);
  without_mask.Forget(mask.node);
  return !without_mask.Of(factor).number;
}

// `where(x == 0, 0, y / where(x == 0, 1, x))` is the forward value of a division that is sound.
bool IsSafeQuotient(const Mask& mask, const Suspect& suspect) {
  if (!mask.node.is("select"_op) || suspect.supposition.subjects.empty()) return false;
  const Node quotient = mask.node.input(mask.off ? 2 : 1);
  if (!quotient.is("divide"_op)) return false;
  const Node divisor = Source(quotient.input(1));
  return divisor.is("select"_op) &&
         HaveOneSource(divisor.input(mask.off ? 2 : 1), suspect.supposition.subjects.front());
}

// Where the mask's 0 becomes NaN.
struct Clash {
  Node product;
  Node factor;
};

std::optional<Clash> FindClash(const Mask& mask, const Suspect& suspect, Trial& trial,
                               Context& context) {
  constexpr size_t kMostZeros = 96;
  NodeSet zeros;
  zeros.Add(mask.node);
  int readers_left = 256;
  for (size_t next = 0; next < zeros.size(); ++next) {
    for (const Reader reader : zeros[next].readers()) {
      if (readers_left-- == 0) return {};
      const Node user = reader.node;
      const Outcome outcome = trial.Of(user);
      if (outcome.number == 0) {
        if (zeros.size() < kMostZeros) zeros.Add(user);
      } else if (outcome.is_singular() && (user.is("multiply"_op, "dot"_op) ||
                                           (user.is("divide"_op) && reader.input == 0))) {
        const Node factor = OtherInput(reader);
        if (IsExpected(mask, suspect, outcome.cause, context) &&
            !DependsOnMask(factor, mask, suspect, context) &&
            trial.Spreads(user, Trial::OtherMasks::kMayHide)) {
          return Clash{user, factor};
        }
      }
    }
  }
  return {};
}

std::string WhereText(const Suspect& suspect) {
  const Supposition& supposition = suspect.supposition;
  if (supposition.is_diagonal) return "on the diagonal";
  if (supposition.subjects.front().type().element().is_bool()) return "where the mask applies";
  if (supposition.subjects.size() > 1) {
    return supposition.number == 0 ? "where the tested values are 0"
                                   : "where the compared values are equal";
  }
  return "where the tested value is " + NumberText(supposition.number, 4);
}

std::string_view HelpFor(const Suspect& suspect) {
  if (suspect.supposition.is_diagonal) {
    return "replace the diagonal before the root or the division too: `jnp.where(eye, 1, d2)`";
  }
  if (std::isnan(suspect.supposition.number)) {
    return "replace the NaNs before computing with them: `y = jnp.where(jnp.isnan(y), 0, y)`";
  }
  if (suspect.test.is("compare"_op) &&
      Source(suspect.test.input(1)).is("maximum"_op, "minimum"_op)) {
    return "clamp before the root, and short of its pole: `jnp.sqrt(jnp.maximum(x, 1e-12))`";
  }
  return "guard the input too, with a harmless value: `jnp.where(ok, f(jnp.where(ok, x, 1)), 0)`";
}

void ReportClash(const Mask& mask, const Suspect& suspect, const Clash& clash, Trial& trial,
                 Context& context) {
  const Outcome factor = trial.Of(clash.factor);
  const std::string number = NumberText(factor.number.value_or(NAN));
  Finding finding = context.Report(
      kNanGradient, clash.product.place(),
      "the gradient is NaN {}, in spite of the guard: its 0 is {} by {}", WhereText(suspect),
      clash.product.is("divide"_op) ? "divided" : "multiplied", number);
  if (suspect.test.is_op()) finding.Note(suspect.test.place(), "the guard tests this");
  finding.Note(mask.node.place(), "it masks the gradient with 0 here");
  if (factor.cause.is_op()) {
    finding.Note(factor.cause.place(), "but this is still computed, and is {}",
                 NumberText(*trial.Of(factor.cause).number));
  }
  finding.Help("{}", HelpFor(suspect));
}

void CheckMask(const Mask& mask, Context& context) {
  NodeSet& failed = context.state<FailedGuards>().nodes;
  if (context.state<TrialBudget>().steps < 0 || mask.predicate.splat()) return;
  for (const Suspect& suspect : SuspectsOf(mask.predicate, mask.node.instance(), context)) {
    if (failed.Has(suspect.test)) continue;
    Trial trial(suspect.supposition, context);
    if (trial.Of(mask.predicate).number != static_cast<double>(mask.off)) continue;
    const std::optional<Clash> clash = FindClash(mask, suspect, trial, context);
    if (!clash || ChoosesNan(mask) || IsSafeQuotient(mask, suspect)) continue;
    failed.Add(suspect.test);
    for (const Node subject : suspect.supposition.subjects) {
      if (subject != suspect.test) failed.Add(subject);
    }
    // The two ends of a `clip` are two guards, but spoil one derivative.
    const Node cause = trial.Of(clash->product).cause;
    if (failed.Add(cause) || !cause.is_op() ||
        std::ranges::count(suspect.supposition.subjects, cause) != 0) {
      ReportClash(mask, suspect, *clash, trial, context);
    }
    return;
  }
}

void CheckMasks(Module module, Context& context) {
  if (!context.enabled(kNanGradient)) return;
  for (const Node select : NodesOf(module, "select"_op)) {
    if (!select.type().is_float()) continue;
    for (const bool off : {false, true}) {
      if (select.input(off ? 1 : 2).splat() == 0)
        CheckMask({select, select.input(0), off}, context);
    }
  }
  for (const Node convert : NodesOf(module, "convert"_op)) {
    const Type from = convert.op().operand(0).type();
    if (!from.is_bool() || !convert.type().is_float()) continue;
    CheckMask({convert, convert.input(0), false}, context);
    for (const Reader reader : convert.readers()) {
      if (reader.node.is("subtract"_op) && reader.node.input(0).splat() == 1) {
        CheckMask({reader.node, convert.input(0), true}, context);
      }
    }
  }
}

const ModuleCheck kMaskCheck(kNanGradient, CheckMasks);

}  // namespace
}  // namespace hlocheck::numerics::singularities
