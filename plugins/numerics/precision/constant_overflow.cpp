// Constants that are too large for f16 or bf16.
#include <array>
#include <cmath>

#include "../text.h"
#include "../walk.h"
#include "floats.h"

namespace hlocheck::numerics::precision {
namespace {

const Rule kConstantOverflow({
    .name = "constant-overflow",
    .severity = Severity::kWarning,
    .summary = "A finite constant does not become infinite in f16 or bf16.",
    .explanation =
        "f16 ends at 65,504, and bf16 just short of f32's largest number. A mask value of -1e9 or "
        "a loss scale of 65,536 is then infinite: a row that is all masked gives NaN in a softmax, "
        "and so does 0 times the constant. Take the value from the type, as in "
        "`jnp.where(mask, scores, jnp.finfo(scores.dtype).min)`, and scale in f32.",
    .example = "scores = scores.astype(jnp.float16)\n"
               "jax.nn.softmax(jnp.where(mask, scores, -1e9))",
});

constexpr double kLargestF16 = 65504;
constexpr std::string_view kOverflowHelp =
    "mask with `jnp.where(mask, x, jnp.finfo(x.dtype).min)`, and scale or divide in f32";

// Some of a node's elements are about `number`.
struct Large {
  double number;
  Node mask;  // What chooses those elements, or false if it is all of them.
  std::optional<bool> chosen_by = {};  // The mask's value there, if a `select` reads it.

  void ChooseBy(const Reader& select) {
    mask = select.node.input(0);
    chosen_by = select.input == 1;
  }
};

// Whether no row is all masked, as under a causal mask, or the program looks after such a row.
bool SparesEachRow(Node mask, Context& context) {
  const Node test = Underlying(mask);
  if (test.is("compare"_op)) {
    // Top-k and nucleus sampling keep the best score.
    const Node left = Underlying(test.input(0));
    const Node right = Underlying(test.input(1));
    if (left.type().is_float() && right.type().is_float() && !left.splat() && !right.splat())
      return true;
    if (left.is("reduce-window"_op) ||
        match::Op("subtract"_op, match::Op("reduce-window"_op))(left))
      return true;
    // `arange(n) <= position`, as in decoding.
    const std::string_view direction = test.op().string("direction"_key);
    if (direction == "LE" && left.is("iota"_op)) return true;
    if (direction == "GE" && right.is("iota"_op)) return true;
  }
  const auto is_any = [](const Reader& reader) { return CombinesWith(reader.node, "or"_op); };
  return IsReadBy(test, is_any) || IsFreeOfData(mask, context);
}

// Whether `reduce` runs along the last axis, and the mask is known to cover a whole row of it.
bool MeetsMaskedRow(Node reduce, const Large& large) {
  const Ints dims = reduce.input(0).type().dims();
  const Node mask = Underlying(large.mask);
  if (!large.chosen_by || dims.size() < 2 || mask.type().rank() < 2 ||
      !std::ranges::equal(reduce.op().ints("dimensions"_key), std::array{std::ssize(dims) - 1}) ||
      !std::ranges::equal(mask.type().dims().last(2), dims.last(2))) {
    return false;
  }
  const auto is_masked = [&](int64_t element) { return (element != 0) == large.chosen_by; };
  for (Ints rest = mask.elements(); !rest.empty(); rest = rest.subspan(dims.back())) {
    if (std::ranges::all_of(rest.first(dims.back()), is_masked)) return true;
  }
  return false;
}

// `mask.astype(float)`, `1 - mask` or `mask - 1`.
bool IsZeroOrOne(Node node) {
  return Underlying(node).type().is_bool() ||
         match::EitherWay("subtract"_op, match::Splat(1), match::Any())(node);
}

// The first op at which an infinity does what the finite number would not have done. There is none
// if it only loses comparisons, as in a clip, an argmax or the start of a running minimum.
Node FindHarm(Node infinity, Large large, Context& context) {
  Walk<Large> walk(context, infinity, large);
  return walk.Forward([&](const Reader& reader, Large state) {
    const Node node = reader.node;
    const auto is_masked_safely = [&] {
      return state.number < 0 && state.mask && SparesEachRow(state.mask, context);
    };
    if (node.kind() == HLOCHECK_NODE_RESULT) return !is_masked_safely();
    if (node.is("multiply"_op, "divide"_op)) {
      const std::optional<double> factor = OtherInput(reader).splat();
      if (!factor || (node.is("divide"_op) && reader.input == 1)) return true;
      state.number *= *factor;
    } else if (node.is("subtract"_op) && reader.input == 1) {
      if (walk.Met(node.input(0))) return !is_masked_safely();
      state.number = -state.number;
    } else if (node.is("negate"_op)) {
      state.number = -state.number;
    } else if (node.is("select"_op)) {
      if (!state.mask || is_masked_safely()) state.ChooseBy(reader);
    } else if (node.is("maximum"_op, "minimum"_op)) {
      const bool wins = node.is("maximum"_op) == (state.number > 0);
      if (!wins && !std::isinf(OtherInput(reader).splat().value_or(0))) return false;
    } else if (node.is("reduce"_op) && reader.input == 0) {
      if (CombinesWith(node, "add"_op)) return !is_masked_safely();
      if (!CombinesWith(node, "maximum"_op) && !CombinesWith(node, "minimum"_op)) return false;
      if (MeetsMaskedRow(node, state)) state = {state.number, {}};
    } else if (node.is("dot"_op, "convolution"_op)) {
      return true;
    } else if (!node.is("add"_op, "subtract"_op, "convert"_op) && !PassesOn(reader)) {
      return false;
    }
    walk.Add(node, state);
    return false;
  });
}

std::string_view HarmAt(Node node) {
  if (node.is("subtract"_op)) return "a row that is all masked gives inf - inf here, which is NaN";
  if (node.is("multiply"_op, "dot"_op, "convolution"_op))
    return "it is multiplied here, which gives NaN for a factor of 0";
  if (node.is("divide"_op)) return "this quotient is then 0, infinite or NaN";
  return node.is("reduce"_op) ? "this sum is then infinite or NaN" : "it is returned here";
}

void ReportConvert(Node constant, Node convert, Large large, Context& context) {
  const Node harm = FindHarm(convert, large, context);
  if (!harm) return;
  const Element half = convert.type().element();
  context
      .Report(kConstantOverflow, convert.place(), "{} becomes {} in `{}`, which ends at {}",
              NumberText(large.number), large.number < 0 ? "-inf" : "inf", half,
              CountText(LargestFinite(half)))
      .Note(constant.place(), "the constant is made here")
      .Note(harm.place(), HarmAt(harm))
      .Help(kOverflowHelp);
}

// Follows a large constant of a wide type to where it is narrowed.
void FollowWideConstant(Node constant, double number, Context& context) {
  struct Reported : NodeSet {};
  Walk<Large> walk(context, constant, {number, {}}, 4096);
  walk.Forward([&](const Reader& reader, Large state) {
    const Node node = reader.node;
    if (node.is("convert"_op) && IsHalf(node.type())) {
      if (std::isinf(Rounded(state.number, node.type().element())) &&
          context.state<Reported>().Add(node)) {
        ReportConvert(constant, node, state, context);
      }
      return false;
    }
    const std::optional<double> folded = node.splat();
    if (node.is_carry() || !(folded || node.type().is_float())) return false;
    if (folded) {
      if (!std::isfinite(*folded) || std::abs(*folded) <= kLargestF16) return false;
      state.number = *folded;
    } else if (node.is("select"_op)) {
      if (!state.mask || SparesEachRow(state.mask, context)) state.ChooseBy(reader);
    } else if (node.is("multiply"_op)) {
      // A scale is positive, and may well meet small numbers.
      const Node factor = OtherInput(reader);
      if (state.mask || (state.number > 0 && !IsZeroOrOne(factor))) return false;
      if (match::Op("subtract"_op, match::Any(), match::Splat(1))(factor))
        state.number = -state.number;
      state.mask = factor;
    } else if (node.is("negate"_op) || (node.is("subtract"_op) && reader.input == 1)) {
      if (!state.mask) return false;
      state.number = -state.number;
    } else if (node.is("add"_op)) {
      if (!state.mask) return false;
    } else if (!node.is("convert"_op) && !PassesOn(reader)) {
      return false;
    }
    walk.Add(node, state);
    return false;
  });
}

struct Misuse {
  std::string_view verb;
  std::string_view outcome;
};

std::optional<Misuse> MisuseOfInfinity(const Reader& reader) {
  const Node node = reader.node;
  if (node.is("power"_op) && reader.input == 0) return {{"takes powers of", "0, 1 or infinite"}};
  if (node.is("divide"_op) && reader.input == 1) return {{"divides by", "0 or NaN"}};
  if (node.is("multiply"_op, "divide"_op, "dot"_op, "convolution"_op))
    return {{"scales", "infinite or NaN"}};
  return {};
}

// JAX narrows a Python number as it traces, so only the infinity is left. That may be meant as a
// mask's value or a bound, but not as a factor, a divisor or the base of a power.
void FollowInfinity(Node constant, Context& context) {
  Walk walk(context, constant, {}, 4096);
  walk.Forward([&](const Reader& reader, std::monostate /*state*/) {
    const Node node = reader.node;
    if (const std::optional<double> folded = node.splat()) {
      if (std::isinf(*folded) && node.is_op()) walk.Add(node);
      return false;
    }
    const std::optional<Misuse> misuse = MisuseOfInfinity(reader);
    // `erf_inv` selects `x * inf` where x is 1 or -1.
    if (!misuse || IsSelectedByTest(node)) return false;
    const Element half = constant.type().element();
    context
        .Report(kConstantOverflow, node.place(),
                "this {} an infinite `{}` constant, so each result is {}", misuse->verb, half,
                misuse->outcome)
        .Note(constant.place(), "a number beyond {} becomes infinite in `{}`",
              CountText(LargestFinite(half)), half)
        .Help(kOverflowHelp);
    return true;
  });
}

void CheckLargeConstant(Op op, Context& context) {
  const Type type = op.type();
  if (!context.state<HalfTypes>().any || !type.is_static_array() || type.element_count() == 0 ||
      !(type.is_float() || HasKind(type, HLOCHECK_ELEMENT_SIGNED))) {
    return context.Vouch();
  }
  std::array<double, 1> first{};
  if (!op.attribute("literal"_key).ReadLiteral(first) || !(std::abs(first[0]) > kLargestF16))
    return;
  const bool is_infinite = std::isinf(first[0]);
  if (is_infinite && !IsHalf(type)) return;
  // Only the very largest numbers overflow bf16.
  if (!is_infinite && !context.state<HalfTypes>().f16 && std::abs(first[0]) < 1e38) return;
  ForEachNode(op, [&](Node constant) {
    const std::optional<double> number = constant.splat();
    if (!number) return;
    if (is_infinite) return FollowInfinity(constant, context);
    FollowWideConstant(constant, *number, context);
  });
}

const OpCheck kLargeConstantCheck(kConstantOverflow, {"constant"}, CheckLargeConstant);

}  // namespace
}  // namespace hlocheck::numerics::precision
