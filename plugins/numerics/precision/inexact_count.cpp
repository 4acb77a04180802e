// Positions and indices that f16 or bf16 cannot tell apart.
#include <algorithm>
#include <array>
#include <cmath>

#include "../text.h"
#include "../walk.h"
#include "floats.h"

namespace hlocheck::numerics::precision {
namespace {

const Rule kInexactCount({
    .name = "inexact-count",
    .severity = Severity::kWarning,
    .summary = "Positions and indices in f16 or bf16 stay within the integers that it has.",
    .explanation =
        "bf16 has every integer only up to 256, and f16 up to 2,048. Past that, neighbouring "
        "positions become one number, so they get one rotary angle, one side of a mask or one "
        "index. Keep them in integers or f32, and narrow what is computed from them, as in "
        "`jnp.sin(jnp.arange(1024, dtype=jnp.float32)[:, None] * frequencies).astype(dtype)`.",
    .example = "positions = jnp.arange(1024, dtype=jnp.bfloat16)\n"
               "jnp.sin(positions[:, None] * frequencies)",
});

// The smaller of the two types' counts.
constexpr double kAlwaysExact = 256;

// The numbers from `low` to `high`, `step` apart.
struct Count {
  double top() const { return std::max(std::abs(low), std::abs(high)); }
  double size() const { return std::floor((high - low) / step) + 1; }
  bool FitsIn(Element half) const {
    return top() <= step * static_cast<double>(LargestCount(half));
  }

  double low;
  double high;
  double step = 1;
};

Count CountTo(int64_t size) { return {0, static_cast<double>(size) - 1}; }

Count CountOfIota(Op iota) { return CountTo(LengthOfIota(iota)); }

double WindowOf(Op op) {
  return static_cast<double>(SaturatingProduct(op.ints("window_dimensions"_key)));
}

// `cumsum(mask)` numbers the tokens, and so does `cumsum(ones)`.
bool IsRunningSum(Node node) {
  if (!node.is("reduce-window"_op) || !CombinesWith(node, "add"_op)) return false;
  const Type term = Underlying(node.input(0)).type();
  return term.is_bool() || term.is_integer() || node.input(0).splat() == 1;
}

// How far apart the values of an integer are, as far as its last few ops show.
double StepOf(Node integer, int depth = 0) {
  constexpr int kDeepest = 6;
  const Node node = Underlying(integer);
  if (depth == kDeepest) return 1;
  if (node.is("dynamic-slice"_op)) return StepOf(node.input(0), depth + 1);
  for (size_t side = 0; side < 2 && node.is("multiply"_op, "add"_op, "subtract"_op); ++side) {
    const std::optional<double> number = node.input(side).splat();
    if (!number) continue;
    const double step = StepOf(node.input(1 - side), depth + 1);
    return node.is("multiply"_op) ? step * std::max(std::abs(*number), 1.0) : step;
  }
  return 1;
}

std::optional<Count> CountOfInteger(Node integer, Instance reader, int depth = 0) {
  constexpr int kDeepest = 3;
  const Interval range = integer.interval(reader);
  if (range.is_low_reached() && range.is_high_reached()) {
    if (range.low == range.high) return {};
    return Count{static_cast<double>(range.low), static_cast<double>(range.high), StepOf(integer)};
  }
  const Node node = Underlying(integer);
  if (!node.type().is_integer()) return {};
  // An index that the data chooses, or `randint`.
  if (node.is("topk"_op) && node.index() == 1 && node.input(0).type().rank() != 0)
    return CountTo(node.input(0).type().dims().back());
  if (node.is("reduce"_op) && node.index() == 1 && Underlying(node.input(1)).is("iota"_op))
    return CountOfIota(Underlying(node.input(1)).op());
  if (node.is("remainder"_op) && node.type().element().is_unsigned()) {
    if (const std::optional<double> span = node.input(1).splat()) return Count{0, *span - 1};
  }
  if (IsRunningSum(node)) return Count{1, WindowOf(node.op())};
  // An unknown offset does not bring positions closer together.
  const bool is_shifted = node.is("add"_op) || (node.is("subtract"_op) && node.input(1).splat());
  if ((is_shifted || (node.is("concatenate"_op) && node.inputs().size() <= 3)) &&
      depth < kDeepest) {
    for (const Node input : node.inputs()) {
      if (const std::optional<Count> count = CountOfInteger(input, reader, depth + 1)) return count;
    }
  }
  return {};
}

// What has become of a count on its way to a node.
struct Counting {
  Count count;
  Node narrowing;  // Where its numbers collided, or false.
  double scale = 1;
  bool has_factor = false;  // It was multiplied by data, such as frequencies.
  bool is_table = false;    // That gave each position a row of its own.
  bool has_offset = false;  // Data was added to it.
  // Only distances near 0 matter in a bias, and those are exact.
  bool is_distance = false;

  bool is_scaled() const { return scale != 1 || has_factor; }
};

// What goes wrong at a reader that needs to tell neighbours apart, or empty. Most need only the
// relative precision that every float has: a divisor, a weight, an exponent or a fraction.
std::string_view CollisionAt(const Reader& reader, const Counting& state) {
  const Node node = reader.node;
  const auto exact = static_cast<double>(LargestCount(state.narrowing.type().element()));
  const double top = state.count.top() * std::abs(state.scale);
  if (node.is("sine"_op, "cosine"_op) || HasKind(node.type(), HLOCHECK_ELEMENT_COMPLEX))
    return state.has_factor || top > exact / 4 ? "neighbours get the same angle here" : "";
  if (node.is("floor"_op, "remainder"_op, "round-nearest-even"_op, "round-nearest-afz"_op) ||
      (node.is("convert"_op) && node.type().is_integer())) {
    return !state.has_factor && top > exact ? "neighbours get the same index here" : "";
  }
  if (CombinesWith(node, "maximum"_op) && state.has_factor && state.has_offset)
    return state.is_distance || top <= exact ? "" : "neighbours get the same bias in this softmax";
  if (node.kind() == HLOCHECK_NODE_RESULT && state.is_table && !state.is_distance &&
      !state.has_offset)
    return "neighbours get the same row of this table";
  if (state.is_scaled()) return "";
  if (node.is("sort"_op)) return "this sort cannot tell neighbours apart";
  if (node.is("compare"_op)) {
    const Node other = OtherInput(reader);
    const double threshold = std::abs(other.splat().value_or(HUGE_VAL));
    // The gradient of a clip compares its input with its result.
    const bool is_harmless = threshold < exact || other.is("maximum"_op, "minimum"_op);
    return is_harmless ? "" : "this comparison cannot tell neighbours apart";
  }
  if (node.is("subtract"_op) && !OtherInput(reader).splat() && !state.has_offset)
    return "this difference is wrong even where it is small";
  return node.kind() == HLOCHECK_NODE_RESULT && !state.has_offset ? "they are returned here" : "";
}

// `linspace` takes `start * (1 - step) + stop * step`, and promises no more than its type has.
bool IsStepOfLinspace(Node node) {
  return IsReadBy(node, [](const Reader& reader) {
    return reader.node.is("subtract"_op) && reader.node.input(0).splat() == 1;
  });
}

// Whether it is one short vector, such as of frequencies, that is repeated for each position.
bool IsRowOfFactors(Node factor, const Count& count) {
  const int64_t length = Underlying(factor).element_count();
  return length > 1 && static_cast<double>(length) < count.size() &&
         static_cast<double>(factor.element_count()) == static_cast<double>(length) * count.size();
}

std::optional<Counting> Advance(const Reader& reader, Counting state) {
  const Node node = reader.node;
  if (!node.type().is_float()) return {};
  if (node.is("convert"_op)) {
    const Element element = node.type().element();
    if (!state.narrowing && IsHalf(element) && !state.count.FitsIn(element)) state.narrowing = node;
    return state;
  }
  if (node.is("dot"_op)) {
    state.has_factor = true;
    const Ints contracted = node.op().ints("lhs_contracting_dims"_key);
    const Type left = node.input(0).type();
    const auto is_unit = [&](int64_t dim) { return left.is_array() && left.dim(dim) == 1; };
    return std::ranges::all_of(contracted, is_unit) ? std::optional(state) : std::nullopt;
  }
  if (node.is("multiply"_op) || (node.is("divide"_op) && reader.input == 0)) {
    const std::optional<double> factor = OtherInput(reader).splat();
    if (factor == 0 || IsStepOfLinspace(node)) return {};
    if (factor) state.scale *= node.is("divide"_op) ? 1 / *factor : *factor;
    if (!factor)
      state.is_table = !state.is_scaled() && IsRowOfFactors(OtherInput(reader), state.count);
    state.has_factor = state.has_factor || !factor;
    return state;
  }
  if (node.is("add"_op, "subtract"_op)) {
    const std::optional<double> offset = OtherInput(reader).splat();
    state.has_offset = state.has_offset || !offset;
    state.is_distance = state.is_distance || (node.is("subtract"_op) && !state.is_scaled());
    if (offset && node.is("add"_op) && !state.is_scaled() && !state.narrowing) {
      state.count.low += *offset;
      state.count.high += *offset;
    }
    return state;
  }
  // A part of the count may well be exact. A loop's slices are all of it.
  if (node.is("slice"_op, "gather"_op) && !state.has_factor &&
      static_cast<double>(node.type().element_count()) < state.count.size()) {
    return {};
  }
  const bool keeps = node.is("negate"_op, "abs"_op, "select"_op) || PassesOn(reader);
  return keeps ? std::optional(state) : std::nullopt;
}

std::string DistinctText(const Count& count, Element half) {
  constexpr double kMostCounted = 1 << 17;
  if (count.size() > kMostCounted) return "";
  int64_t distinct = 0;
  double last = NAN;
  for (int64_t i = 0; i < static_cast<int64_t>(count.size()); ++i) {
    const double rounded = Rounded(count.low + static_cast<double>(i) * count.step, half);
    if (rounded != last) ++distinct;
    last = rounded;
  }
  if (static_cast<double>(distinct) == count.size()) return "";
  return Format(": {} distinct of {}", CountText(static_cast<double>(distinct)),
                CountText(count.size()));
}

// `start` is a float that holds `count`.
void FollowCount(Node start, Count count, bool is_distance, Context& context) {
  struct Reported : NodeSet {};
  if (count.top() <= count.step * kAlwaysExact) return;
  const Element element = start.type().element();
  Counting first{count, IsHalf(element) && !count.FitsIn(element) ? start : Node()};
  first.is_distance = is_distance;
  Walk<Counting> walk(context, start, first);
  walk.Forward([&](const Reader& reader, const Counting& state) {
    const std::string_view harm = state.narrowing ? CollisionAt(reader, state) : "";
    if (harm.empty()) {
      if (const std::optional<Counting> next = Advance(reader, state)) walk.Add(reader.node, *next);
      return false;
    }
    if (!context.state<Reported>().Add(state.narrowing)) return true;
    const Element half = state.narrowing.type().element();
    Finding finding = context.Report(
        kInexactCount, state.narrowing.place(), "positions above {} collide in `{}`{}",
        CountText(state.count.step * static_cast<double>(LargestCount(half))), half,
        DistinctText(state.count, half));
    const Node origin = start.is("convert"_op) ? Underlying(start) : start;
    if (origin != state.narrowing)
      finding.Note(origin.place(), "this counts to {}", CountText(count.top()));
    finding.Note(reader.node.place(), harm)
        .Help("keep positions in integers or f32, and narrow only what is computed from them");
    return true;
  });
}

void CheckIota(Op op, Context& context) {
  if (!context.state<HalfTypes>().any || !op.type().is_float() || !op.type().is_static_array())
    return context.Vouch();
  const Count count = CountOfIota(op);
  if (count.top() <= kAlwaysExact) return context.Vouch();
  ForEachNode(op, [&](Node iota) { FollowCount(iota, count, false, context); });
}

void CheckIntegerConvert(Op op, Context& context) {
  const Type from = op.operand(0).type();
  if (!context.state<HalfTypes>().any || !op.type().is_float() || !from.is_integer() ||
      from.element().bits() <= 8) {
    return context.Vouch();
  }
  ForEachNode(op, [&](Node convert) {
    const std::optional<Count> count = CountOfInteger(convert.input(0), convert.instance());
    if (!count) return;
    const bool is_distance =
        count->low < 0 || Underlying(convert).is("subtract"_op, "abs"_op, "maximum"_op);
    FollowCount(convert, *count, is_distance, context);
  });
}

// NumPy's `arange` arrives as a literal, and so does JAX's if it has a start.
void CheckLiteralCount(Op op, Context& context) {
  constexpr int64_t kMostRead = 1 << 20;
  const Type type = op.type();
  const int64_t size = type.element_count();
  if (!IsHalf(type) || size <= LargestCount(type.element()) || size > kMostRead)
    return context.Vouch();
  const Attribute literal = op.attribute("literal"_key);
  std::array<double, 2> head{};
  if (!literal.ReadLiteral(head) || head[1] != head[0] + 1) return;
  std::vector<double> numbers(size);
  if (!literal.ReadLiteral(numbers)) return;
  const Count count{head[0], head[0] + static_cast<double>(size) - 1};
  for (int64_t i = 0; i < size; ++i) {
    if (numbers[i] != Rounded(count.low + static_cast<double>(i), type.element())) return;
  }
  ForEachNode(op, [&](Node constant) { FollowCount(constant, count, count.low < 0, context); });
}

void CheckRunningCount(Op op, Context& context) {
  if (!context.state<HalfTypes>().any || !op.type().is_float()) return context.Vouch();
  if (WindowOf(op) <= kAlwaysExact) return context.Vouch();
  ForEachNode(op, [&](Node sums) {
    if (IsRunningSum(sums)) FollowCount(sums, {1, WindowOf(op)}, false, context);
  });
}

const OpCheck kIotaCheck(kInexactCount, {"iota"}, CheckIota);
const OpCheck kIntegerConvertCheck(kInexactCount, {"convert"}, CheckIntegerConvert);
const OpCheck kLiteralCountCheck(kInexactCount, {"constant"}, CheckLiteralCount);
const OpCheck kRunningCountCheck(kInexactCount, {"reduce-window"}, CheckRunningCount);

}  // namespace
}  // namespace hlocheck::numerics::precision
