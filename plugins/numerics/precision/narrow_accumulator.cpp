// Sums that are rounded to f16 or bf16 after each of many additions.
#include <algorithm>
#include <cmath>

#include "../text.h"
#include "../walk.h"
#include "floats.h"

namespace hlocheck::numerics::precision {
namespace {

const Rule kNarrowAccumulator({
    .name = "narrow-accumulator",
    .severity = Severity::kWarning,
    .summary = "A sum in f16 or bf16 takes no more additions than its type can count.",
    .explanation =
        "In bf16, 256 + 1 is 256, and in f16, 2,048 + 1 is 2,048. A loop's carry or a scatter's "
        "slot is rounded after each addition, so it stops growing once it is that many times its "
        "terms, and a slow moving average stops moving. Accumulate in f32 and narrow the result, "
        "as in `lax.scan(step, jnp.zeros((), jnp.float32), losses)`.",
    .example = "step = lambda total, loss: (total + loss, None)\n"
               "lax.scan(step, jnp.zeros((), jnp.bfloat16), losses)  # 4,096 losses",
});

// How many updates a slot of a scatter takes on average. The fullest takes at least as many.
double UpdatesPerSlot(Node scatter, Node updates) {
  if (!scatter.type().is_static_array() || !updates.type().is_static_array()) return 0;
  return static_cast<double>(updates.type().element_count()) /
         static_cast<double>(std::max<int64_t>(scatter.type().element_count(), 1));
}

bool IsScatterAdd(Node node) {
  return node.is("scatter"_op) && node.inputs().size() == 3 && CombinesWith(node, "add"_op);
}

// The trip count, also of a loop that steps a float towards a limit, as `while t < 10: t += 0.01`
// is meant to.
std::optional<double> IntendedTrips(Instance body) {
  if (const std::optional<int64_t> trips = body.trips()) return static_cast<double>(*trips);
  const Instance condition = body.parent().Enter(body.caller(), 0);
  if (!condition || condition.computation().results().size() != 1) return {};
  const Node test = condition.source(condition.computation().results()[0]);
  if (!test.is("compare"_op) || !test.op().string("direction"_key).starts_with('L')) return {};
  const Node time = Underlying(test.input(0));
  if (!time.is_carry() || time.instance() != condition || !time.type().is_float()) return {};
  Node before;
  Node step;
  const auto is_step = match::Bind(step, match::Splat());
  if (!match::EitherWay("add"_op, is_step, match::Any(before))(time.input(1)) ||
      !before.is_carry() || before.input(1) != time.input(1)) {
    return {};
  }
  const double span = test.input(1).splat().value_or(NAN) - time.input(0).splat().value_or(NAN);
  const double trips = std::ceil(span / step.splat().value_or(NAN));
  return std::isfinite(trips) && trips > 0 ? std::optional(trips) : std::nullopt;
}

// A value as `factor * carry + terms`.
struct Recurrence {
  double factor = 1;
  double additions = 0;  // To each element.
  Node addition;         // The last.
};

// Reads how a loop's body makes a carry's next value.
class RecurrenceReader {
 public:
  explicit RecurrenceReader(Context& context) : context_(context) {}

  // Over all the loop's trips. Additions that have decayed do not count.
  std::optional<Recurrence> OfLoop(Node carry) {
    const std::optional<double> trips = IntendedTrips(carry.instance());
    if (!trips) return {};
    std::optional<Recurrence> step = Of(carry.input(1), carry);
    if (!step || step->factor <= 0 || step->factor > 1) return {};
    step->additions *= step->factor < 1 ? std::min(*trips, 1 / (1 - step->factor)) : *trips;
    step->factor = std::pow(step->factor, *trips);
    return step;
  }

  // What is added, and what decides whether it is.
  const std::vector<Node>& terms() const { return terms_; }

 private:
  std::optional<Recurrence> Of(Node node, Node carry) {
    if (node == carry) return Recurrence();
    if (steps_left_ == 0) return {};
    --steps_left_;
    const size_t term_count = terms_.size();
    const std::optional<Recurrence> found = OfOp(node, carry);
    if (!found) terms_.resize(term_count);
    return found;
  }

  std::optional<Recurrence> OfOp(Node node, Node carry) {
    if (node.is("convert"_op, "reshape"_op, "bitcast"_op)) return Of(node.input(0), carry);
    if (node.is("add"_op, "subtract"_op)) return OfSum(node, carry);
    if (node.is("multiply"_op, "divide"_op)) return OfProduct(node, carry);
    if (node.is("select"_op) || node.kind() == HLOCHECK_NODE_BRANCH_RESULT)
      return OfChoice(node, carry);
    if (IsScatterAdd(node)) {
      const std::optional<Recurrence> before = Of(node.input(0), carry);
      if (!before) return {};
      terms_.push_back(node.input(2));
      return Recurrence{before->factor, before->additions + UpdatesPerSlot(node, node.input(2)),
                        node};
    }
    if (node.kind() == HLOCHECK_NODE_LOOP_RESULT && node.input(0).is_carry()) {
      const std::optional<Recurrence> before = Of(node.input(0).input(0), carry);
      const std::optional<Recurrence> inner = before ? OfLoop(node.input(0)) : std::nullopt;
      if (!before || !inner) return {};
      return Recurrence{before->factor * inner->factor, before->additions + inner->additions,
                        inner->addition};
    }
    return {};
  }

  std::optional<Recurrence> OfSum(Node node, Node carry) {
    const std::optional<Recurrence> left = Of(node.input(0), carry);
    std::optional<Recurrence> right = Of(node.input(1), carry);
    if (right && node.is("subtract"_op)) right->factor = -right->factor;
    // As in `mean + rate * (x - mean)`.
    if (left && right) {
      return Recurrence{left->factor + right->factor, std::max(left->additions, right->additions),
                        node};
    }
    const std::optional<Recurrence> sum = left ? left : right;
    if (!sum) return {};
    const Node term = node.input(left ? 1 : 0);
    terms_.push_back(term);
    return Recurrence{sum->factor, sum->additions + ShareOf(term), node};
  }

  std::optional<Recurrence> OfProduct(Node node, Node carry) {
    const bool divides = node.is("divide"_op);
    const size_t side = !divides && node.input(0).splat() ? 1 : 0;
    std::optional<double> scale = node.input(1 - side).splat();
    if (const Node count = Underlying(node.input(1));
        !scale && divides && count.type().is_integer()) {
      // A running mean divides by the trip's number.
      const Interval range = count.interval(node.instance());
      if (range.is_high_reached()) scale = static_cast<double>(range.high);
    }
    if (!scale || *scale == 0) return {};
    std::optional<Recurrence> scaled = Of(node.input(side), carry);
    if (scaled) scaled->factor *= divides ? 1 / *scale : *scale;
    return scaled;
  }

  // Every arm must keep the sum: one that resets it leaves the count unknown.
  std::optional<Recurrence> OfChoice(Node node, Node carry) {
    std::optional<Recurrence> most;
    for (size_t i = 1; i < node.inputs().size(); ++i) {
      const std::optional<Recurrence> arm = Of(node.input(i), carry);
      if (!arm) return {};
      if (!most || arm->additions > most->additions) most = arm;
    }
    terms_.push_back(node.input(0));
    if (most) most->additions *= ShareOf(node.input(0));
    return most;
  }

  // On what share of the trips an element of `term` may be other than 0.
  double ShareOf(Node term, int depth = 0) {
    constexpr int kDeepest = 4;
    const Node node = Underlying(term);
    if (const std::optional<double> number = node.splat()) return *number != 0 ? 1 : 0;
    if (depth == kDeepest) return 1;
    const auto share = [&](size_t input) { return ShareOf(node.input(input), depth + 1); };
    if (node.is("compare"_op)) {
      for (const Node input : node.inputs()) {
        const Node classes = Underlying(input);
        if (!classes.is("iota"_op) || node.op().string("direction"_key) != "EQ") continue;
        return 1 / static_cast<double>(LengthOfIota(classes.op()));
      }
      // A schedule, such as every hundredth trip.
      return IsFreeOfData(node, context_) ? 0 : 1;
    }
    if (node.is("multiply"_op, "and"_op)) return std::min(share(0), share(1));
    if (node.is("select"_op) && node.input(2).splat() == 0) return share(0);
    // The gradient of `xs[i]`.
    if (node.is("dynamic-update-slice"_op, "scatter"_op) && node.input(0).splat() == 0)
      return std::min(1.0, UpdatesPerSlot(node, node.input(node.is("scatter"_op) ? 2 : 1)));
    return 1;
  }

  Context& context_;
  std::vector<Node> terms_;
  int steps_left_ = 256;  // Bounds the depth too.
};

// Whether a constant, such as a time step or a learning rate, scales it below the last bit of a 1.
bool IsTinyStep(Node term, Element half) {
  const auto is_tiny = [&](Node step) {
    return std::abs(step.splat().value_or(1)) * static_cast<double>(LargestCount(half)) < 1;
  };
  return match::EitherWay("multiply"_op, is_tiny, match::Any())(term);
}

// Whether the terms answer to the sum, as in a residual stream, a solver or a gated recurrence. It
// is then a state, and need not outgrow them. Tiny steps are lost even so.
bool FeedsBack(Node carry, std::vector<Node> terms, Context& context) {
  std::erase_if(terms, [&](Node term) { return IsTinyStep(term, carry.type().element()); });
  const auto is_fixed = [](Node term) { return term.splat() || Underlying(term).is_parameter(); };
  if (std::ranges::all_of(terms, is_fixed)) return false;
  Walk walk(context, carry, {}, 2048);
  walk.Forward([&](const Reader& reader, std::monostate /*state*/) {
    const Node node = reader.node;
    if (node.kind() == HLOCHECK_NODE_LOOP_RESULT && node.op() == carry.op()) return false;
    walk.Add(node);
    return false;
  });
  return walk.was_cut() || std::ranges::any_of(terms, [&](Node term) { return walk.Met(term); });
}

// Kahan's and Neumaier's sums take the old sum from the new, to learn what was rounded away.
bool IsCompensated(Node carry) {
  return IsReadBy(carry, [next = carry.input(1)](const Reader& reader) {
    return reader.node.is("subtract"_op) && match::Same(next)(OtherInput(reader));
  });
}

// An inner loop may share a sum with an outer one, and a moving average may be a loop's.
struct ReportedAdditions : NodeSet {};

void CheckCarry(Node carry, Context& context) {
  const Element half = carry.type().element();
  const auto count = static_cast<double>(LargestCount(half));
  RecurrenceReader reader(context);
  const std::optional<Recurrence> sum = reader.OfLoop(carry);
  if (!sum || !(sum->additions > count) || FeedsBack(carry, reader.terms(), context)) return;
  if (!context.state<ReportedAdditions>().Add(sum->addition)) return;
  context
      .Report(kNarrowAccumulator, sum->addition.place(),
              "this adds {} terms to a sum in `{}`, which stops growing at about {} times a term",
              CountText(sum->additions), half, CountText(count))
      .Note(carry.place(), "this loop carries the sum through {} trips",
            CountText(IntendedTrips(carry.instance()).value_or(0)))
      .Help("start the carry as `jnp.zeros(shape, jnp.float32)`, and narrow it after the loop");
}

void CheckLoopSums(Op loop, Context& context) {
  if (!context.state<HalfTypes>().any) return context.Vouch();
  for (const Instance instance : InstancesOf(loop.computation())) {
    const Instance body = instance.Enter(loop, 1);
    if (!body || IntendedTrips(body).value_or(0) < 2) continue;
    std::vector<Node> carries;
    for (const Value parameter : body.computation().parameters()) {
      for (const Node leaf : body.sources(parameter)) {
        if (leaf.is_carry() && leaf.instance() == body && IsHalf(leaf.type()))
          carries.push_back(leaf);
      }
    }
    // The compensation is a narrow sum too, so the whole loop is spared.
    if (std::ranges::any_of(carries, IsCompensated)) continue;
    for (const Node carry : carries) CheckCarry(carry, context);
  }
}

// The gradient of an embedding scatters rows back to where a gather took them.
bool IsGradientOfGather(Node scatter) {
  if (scatter.op().ints("update_window_dims"_key).empty()) return false;
  if (scatter.value().label().find("transpose(") != std::string_view::npos) return true;
  return IsReadBy(scatter.input(1), [&](const Reader& reader) {
    return reader.node.is("gather"_op) &&
           std::ranges::equal(reader.node.input(0).type().dims(), scatter.type().dims());
  });
}

void CheckScatterSums(Op op, Context& context) {
  if (op.operands().size() != 3 || !IsHalf(op.type())) return context.Vouch();
  const Element half = op.type().element();
  const auto count = static_cast<double>(LargestCount(half));
  ForEachNode(op, [&](Node scatter) {
    if (!IsScatterAdd(scatter) || op.flag("unique_indices"_key)) return;
    const double updates = std::ceil(UpdatesPerSlot(scatter, scatter.input(2)));
    if (updates <= count || IsGradientOfGather(scatter)) return;
    context
        .Report(kNarrowAccumulator, scatter.place(),
                "this adds {} or more terms to one slot in `{}`, which stops growing at about {} "
                "times a term",
                CountText(updates), half, CountText(count))
        .Help("add `updates.astype(jnp.float32)` into f32, or count in integers");
  });
}

// `average + rate * (x - average)`, or `decay * average + rate * x` whose decay was rounded to 1.
std::optional<double> RateOfAverage(Node sum) {
  Node average;
  Node rate;
  Node term;
  const auto is_state = match::Bind(average, [](Node node) {
    return Underlying(node).is_parameter() || Underlying(node).is_carry();
  });
  const auto at_rate = [&](auto pattern) {
    return match::EitherWay("multiply"_op, match::Bind(rate, match::Splat()), pattern);
  };
  const auto gap = match::Op("subtract"_op, match::Any(term), match::Same(average));
  const auto undecayed = match::EitherWay("multiply"_op, match::Splat(1), is_state);
  if (!match::EitherWay("add"_op, is_state, at_rate(gap))(sum) &&
      !match::EitherWay("add"_op, undecayed, at_rate(match::Any(term)))(sum)) {
    return {};
  }
  const bool is_kept = IsReadBy(sum, [&](const Reader& reader) {
    return average.is_carry() ? reader.node == average : reader.node.kind() == HLOCHECK_NODE_RESULT;
  });
  // From 0 it does move at first. An optimizer's second moment only scales the step.
  const bool starts_at_zero = average.is_carry() && average.input(0).splat() == 0;
  if (!is_kept || average.type() != sum.type() || starts_at_zero || IsSquare(term)) return {};
  return rate.splat();
}

// A slow average is stuck from its first step, so it needs no loop in the module.
void CheckMovingAverage(Op op, Context& context) {
  if (!IsHalf(op.type())) return context.Vouch();
  const auto is_product = [](Value value) { return value.op() && value.op().is("multiply"_op); };
  if (!is_product(op.operand(0)) && !is_product(op.operand(1))) return;
  const auto may_be_state = [](Value value) { return !IsComputedHere(Underlying(value)); };
  const auto may_hold_state = [&](Value term) {
    const Op product = Underlying(term).op();
    return product && product.is("multiply"_op)
               ? std::ranges::any_of(product.operands(), may_be_state)
               : may_be_state(term);
  };
  if (!std::ranges::any_of(op.operands(), may_hold_state)) return;
  const Element half = op.type().element();
  const double least_rate = 0.5 / static_cast<double>(LargestCount(half));
  ForEachNode(op, [&](Node sum) {
    const double rate = RateOfAverage(sum).value_or(0);
    if (!(rate > 0 && rate < least_rate)) return;
    if (!context.state<ReportedAdditions>().Add(sum)) return;
    context
        .Report(kNarrowAccumulator, sum.place(),
                "a moving average in `{}` is stuck at a rate of {}, as a change below {} of it is "
                "rounded away",
                half, NumberText(rate, 2), NumberText(least_rate, 2))
        .Help("keep the average in f32, and narrow a copy where it is used");
  });
}

const OpCheck kMovingAverageCheck(kNarrowAccumulator, {"add"}, CheckMovingAverage);
const OpCheck kLoopSumCheck(kNarrowAccumulator, {"while"}, CheckLoopSums);
const OpCheck kScatterSumCheck(kNarrowAccumulator, {"scatter"}, CheckScatterSums);

}  // namespace
}  // namespace hlocheck::numerics::precision
