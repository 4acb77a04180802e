// Integers that surely pass the end of their type.
#include <bit>
#include <cmath>

#include "origins.h"
#include "walks.h"

namespace hlocheck::indexing {
namespace {

using namespace sdk;

const Rule kOverflow({
    .name = "overflow",
    .severity = Severity::kWarning,
    .summary = "Positions, counts and offsets fit their integer type.",
    .explanation =
        "JAX's integers have 32 bits unless you ask for more, and wrap around without a word. "
        "This rule follows ranges from iotas, constants and loop counters, and warns where a "
        "number is sure to wrap. It leaves hashes alone, and numbers that are masked or wrap back. "
        "Compute in a wider type, or in floats:\n\n"
        "    tokens_seen = step.astype(jnp.float32) * 4_194_304",
    .example = "step = jnp.arange(1000)\n"
               "tokens_seen = step * 4_194_304  # Negative from step 512 on.",
});

// Numbers as they would be if they did not wrap. Floats serve, as these are only compared.
struct Span {
  static Span Of(Element element) {
    const long double count = std::ldexp(1.0L, element.bits());
    return element.is_signed() ? Span{-count / 2, count / 2 - 1} : Span{0, count - 1};
  }
  bool Holds(Span other) const { return low <= other.low && other.high <= high; }

  long double low;
  long double high;
};

std::optional<int64_t> ConstantFactor(Node product) {
  if (!product.is("multiply"_op)) return {};
  for (const Node input : product.inputs()) {
    const Interval factor = input.interval();
    if (factor.low == factor.high) return factor.low;
  }
  return {};
}

// Hashes and generators multiply by a large odd number. Strides and sizes are seldom that.
bool IsScrambling(Node node) {
  constexpr int64_t kLarge = 1 << 20;
  const std::optional<int64_t> factor = ConstantFactor(node);
  return factor && *factor % 2 != 0 && (*factor > kLarge || *factor < -kLarge);
}

bool ReadsBits(Node reader) {
  return reader.is("xor"_op, "and"_op, "or"_op, "shift-left"_op, "shift-right-logical"_op,
                   "shift-right-arithmetic"_op, "bitcast-convert"_op, "popcnt"_op,
                   "rng-bit-generator"_op);
}

// Whether the reader gives what it would have given, had `exact` not wrapped in `element`.
bool WrapsBack(Reader reader, Span exact, Element element) {
  const Node node = reader.node;
  if (node.is("convert"_op)) {
    const Element to = node.type().element();
    return to.is_integer() && to.bits() <= element.bits() && Span::Of(to).Holds(exact);
  }
  // A table for the longest input, of which only the start is used.
  if (node.is("slice"_op)) {
    const Interval kept = node.interval();
    const Ints starts = node.op().ints("slice_starts"_key);
    return std::ranges::count(starts, 0) == std::ssize(starts) && kept.low == exact.low &&
           kept.high < Span::Of(element).high;
  }
  // Of `a - b` and `b - a`, the lesser is the one that did not wrap.
  if (node.is("minimum"_op))
    return element.is_unsigned() && node.input(0).is("subtract"_op) &&
           node.input(1).is("subtract"_op);
  if (!node.is("add"_op, "subtract"_op, "negate"_op, "remainder"_op)) return false;
  if (node.is("negate"_op)) return Span::Of(element).Holds({-exact.high, -exact.low});
  const Interval other = node.input(reader.input == 0 ? 1 : 0).interval(node.instance());
  if (node.is("remainder"_op)) {
    return reader.input == 0 && other.low == other.high &&
           std::has_single_bit(static_cast<uint64_t>(other.low));
  }
  Span term{static_cast<long double>(other.low), static_cast<long double>(other.high)};
  const Span type = Span::Of(element);
  // Data could bring it back, but only by chance.
  if (term.Holds(type) || other.high == INT64_MAX) return false;
  if (node.is("subtract"_op)) {
    Span& negated = reader.input == 0 ? term : exact;
    negated = {-negated.high, -negated.low};
  }
  return exact.high + term.low <= type.high && exact.low + term.high >= type.low;
}

// The carry that `step` counts up or down, or nothing.
Node CounterOf(Node step) {
  if (!step.is("add"_op, "subtract"_op)) return {};
  for (const Node input : step.inputs()) {
    const Node carry = Underlying(input);
    if (carry.is_carry() && Underlying(carry.input(1)) == step) return carry;
  }
  return {};
}

bool IsReadAfterLoop(Node carry) {
  for (const Reader reader : carry.readers()) {
    if (reader.node.kind() == HLOCHECK_NODE_LOOP_RESULT) return !reader.node.readers().empty();
  }
  return false;
}

bool IsWrapExposed(Node origin, const Interval& range) {
  const Element element = origin.type().element();
  const Span exact{static_cast<long double>(range.unwrapped_low),
                   static_cast<long double>(range.unwrapped_high)};
  const bool is_scrambling = IsScrambling(origin);
  const Node counter = CounterOf(origin);
  const bool wraps_on_last_trip = counter && counter.interval().is_low_reached();
  return IsExposed(origin, [&](Node value, Reader reader) {
    const Node node = reader.node;
    if (value.type().is_integer() &&
        (ReadsBits(node) || (is_scrambling && node.is("remainder"_op))))
      return Use::kExcuses;
    // No mask mends positions that have themselves wrapped.
    if (!origin.is("iota"_op) && MaskOf(reader, origin)) return Use::kDiscards;
    if (wraps_on_last_trip && node.is_carry() && Underlying(value) == origin)
      return IsReadAfterLoop(node) ? Use::kExposes : Use::kDiscards;
    if (Underlying(value) == Underlying(origin) && value.type().element() == element &&
        WrapsBack(reader, exact, element)) {
      return Use::kDiscards;
    }
    const bool passes_on = !node.is_op() || node.is_elementwise() ||
                           node.is("concatenate"_op, "pad"_op) || node.moves_elements();
    return passes_on ? Use::kPassesOn : Use::kExposes;
  });
}

// Whether the higher bits are taken too, as when a number is split into bytes.
bool IsSplit(Node convert) {
  const Node whole = convert.input(0);
  if (whole.is("shift-right-logical"_op, "shift-right-arithmetic"_op)) return true;
  constexpr int kMostReaders = 16;
  int count = 0;
  for (const Reader reader : whole.readers()) {
    if (++count > kMostReaders) break;
    if (reader.node.is("shift-right-logical"_op, "shift-right-arithmetic"_op)) return true;
    if (reader.node.is("divide"_op) && reader.input == 0 &&
        reader.node.input(1).splat() == std::ldexp(1.0, convert.type().element().bits())) {
      return true;
    }
  }
  return false;
}

bool IsMeantToWrap(Node node, const Interval& range) {
  const Element element = node.type().element();
  if (node.is("convert"_op) && IsSplit(node)) return true;
  // A -1 that stands for all ones.
  if (element.is_unsigned() && range.unwrapped_low == -1 && range.unwrapped_high == -1) return true;
  // A stride is even, and moves something that is not constant.
  if (element.is_unsigned() && element.bits() >= 32 && node.is("multiply"_op) &&
      (ConstantFactor(node).value_or(1) % 2 != 0 || range.low == range.high)) {
    return true;
  }
  return !IsWrapExposed(node, range);
}

std::string_view WrapHelp(Node node, bool is_below) {
  const Element element = node.type().element();
  if (is_below && element.is_unsigned())
    return "use a signed type, as in `x.astype(jnp.int32)`, where a number can be negative";
  if (element.bits() < 32) return "use a wider type, such as `jnp.int32`";
  return "compute it in floats, as in `x.astype(jnp.float32)`, or in `jnp.int64` with "
         "`jax_enable_x64`";
}

// `subject` is the node that wraps, which for a counter is the loop's carry.
void ReportWrap(Node node, Node subject, const Interval& range, Context& context) {
  const Element element = node.type().element();
  const Span type = Span::Of(element);
  const bool is_below = range.unwrapped_high <= type.high && range.unwrapped_low < type.low;
  const int64_t worst = is_below ? range.unwrapped_low : range.unwrapped_high;
  const std::string what =
      subject.is_carry() ? "this counter" : Format("this `{}`", node.op().opcode());
  const std::string limit = is_below ? Format("starts at {}", static_cast<int64_t>(type.low))
                                     : Format("ends at {}", static_cast<uint64_t>(type.high));
  // The ABI cuts what is beyond 64 bits.
  Finding finding =
      worst == INT64_MAX || worst == INT64_MIN
          ? context.Report(kOverflow, node.place(), "{} wraps around, as `{}` {}", what, element,
                           limit)
          : context.Report(kOverflow, node.place(), "{} reaches {} and wraps around, as `{}` {}",
                           what, worst, element, limit);
  if (subject.is_carry()) {
    finding.Note(subject.place(), "this loop runs {} times",
                 subject.instance().trips().value_or(0));
  } else {
    NoteOrigins(finding, node);
  }
  finding.Help("{}", WrapHelp(node, is_below));
}

bool IsChosenIndex(Node choice) {
  return choice.is("reduce"_op, "topk"_op) && choice.index() != 0 &&
         (choice.is("topk"_op) || Underlying(choice.input(choice.index())).is("iota"_op));
}

// Data or chance decides which index `argmax`, `top_k` or `randint` gives, and it can be the last.
void CheckNarrowedChoice(Node convert, Context& context) {
  // A larger modulus is a generator's, whose low bits are wanted.
  constexpr int64_t kMostChoices = 1 << 20;
  const Node choice = Underlying(convert.input(0));
  Interval range = convert.input(0).interval();
  const Element element = convert.type().element();
  if (range.low != 0 || range.high <= Span::Of(element).high) return;
  // Bytes are often kept in a signed type.
  const bool collides =
      range.high < kMostChoices && element.bits() < 32 && range.high >> element.bits() != 0;
  if (!IsChosenIndex(choice) && !(collides && SpansItsRange(convert.input(0)))) return;
  range.unwrapped_low = range.low;
  range.unwrapped_high = range.high;
  if (!CanRun(convert.instance()) || IsMeantToWrap(convert, range)) return;
  context
      .Report(kOverflow, convert.place(), "an index of up to {} wraps around, as `{}` ends at {}",
              range.high, element, static_cast<uint64_t>(Span::Of(element).high))
      .Note(choice.place(), "it is one of {} positions", SaturatingSum(range.high, 1))
      .Help("{}", WrapHelp(convert, false));
}

bool HasWrappedInput(Node node) {
  const List<Node> inputs = node.inputs();
  return !inputs.empty() &&
         (FollowsWrap(inputs[0]) || (inputs.size() > 1 && FollowsWrap(inputs[1])));
}

void CheckWrap(Node node, Context& context) {
  Node subject = node;
  Interval range = node.interval();
  if (const Node counter = range.wraps() ? Node() : CounterOf(node)) {
    subject = counter;
    range = counter.interval();
  }
  if (!range.wraps()) {
    if (node.is("convert"_op)) CheckNarrowedChoice(node, context);
  } else if (CanRun(node.instance()) && !IsMeantToWrap(node, range) &&
             (subject != node || !HasWrappedInput(node))) {
    ReportWrap(node, subject, range, context);
  }
}

// Wide unsigned words are what generators and hashes are made of, and they wrap by design.
bool CanWrapByMistake(Op op) {
  if (op.results().size() != 1 || !op.type().is_array()) return false;
  const Element element = op.type().element();
  if (!element.is_integer()) return false;
  const bool is_word = element.is_unsigned() && element.bits() >= 32;
  if (!op.is("convert"_op)) return !is_word || !op.is("add"_op);
  const Element from = op.operand(0).type().element();
  return from && from.is_integer() && from.bits() > element.bits() && !is_word;
}

void CheckOverflow(Op op, Context& context) {
  if (!CanWrapByMistake(op)) return context.Vouch();
  ForEachNode(op, [&](Node node) { CheckWrap(node, context); });
}

// A histogram's fullest slot counts at least as far as the average one.
void CheckHistogram(Op op, Context& context) {
  if (op.operands().size() != 3 || !op.type().is_integer() || op.type().element().bits() > 16 ||
      op.flag("unique_indices"_key) || CombinerOf(op) != "add"_op) {
    return context.Vouch();
  }
  ForEachNode(op, [&](Node scatter) {
    const Node updates = scatter.input(2);
    if (scatter.element_count() == 0 || scatter.input(0).splat() != 0 || updates.splat() != 1)
      return;
    const int64_t fullest = (updates.element_count() - 1) / scatter.element_count() + 1;
    const Element element = op.type().element();
    if (fullest <= Span::Of(element).high || !CanRun(scatter.instance())) return;
    context
        .Report(kOverflow, scatter.place(),
                "some count reaches {} or more and wraps around, as `{}` ends at {}", fullest,
                element, static_cast<uint64_t>(Span::Of(element).high))
        .Help("{}", WrapHelp(scatter, false));
  });
}

const OpCheck kHistogramCheck(kOverflow, {"scatter"}, CheckHistogram);
const OpCheck kOverflowCheck(kOverflow,
                             {"iota", "add", "subtract", "multiply", "convert", "reduce",
                              "reduce-window"},
                             CheckOverflow);

}  // namespace
}  // namespace hlocheck::indexing
