#include "core/analysis/flow/ranges.h"

#include <algorithm>

namespace hlocheck::flow {
namespace {

// An array this small is evaluated, if reasoning does not find its ends.
constexpr int64_t kMostWorthEvaluating = 4096;

bool CanBeEvaluated(uint16_t code) {
  return code == opcode::kConstant || code == opcode::kIota || code == opcode::kConcatenate ||
         code == opcode::kPad || code == opcode::kReduce || code == opcode::kReduceWindow ||
         OnlyMovesElements(code) || (Opcodes()[code].traits & HLOCHECK_TRAIT_ELEMENTWISE) != 0;
}

}  // namespace

Ranges::Fact Ranges::FactOf(NodeId node) {
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(node));
  if (!type) return {};
  const Fact fact = memo_.Get(node, [this](NodeId next) { return Compute(next); });
  return fact.interval.high == Interval::kFarEnd ? Fact{Interval::AllOf(*type)} : fact;
}

Interval Ranges::Of(NodeId node, InstanceId reader) {
  const Interval interval = FactOf(node).interval;
  const Variables loops = interval.variables() & ~kDimensionVariables;
  return loops != 0 && (loops & UnsureLoops(reader)) != 0 ? interval.Loose() : interval;
}

Ranges::Fact Ranges::Compute(NodeId id) {
  const Node& node = graph_[id];
  const Type& shape = graph_.TypeOf(id);
  const IntegerType type = IntegerType::Of(graph_.module, shape.element).value();
  if (const Constant constant = constants_.Of(id); constant.is_splat()) {
    return {Interval::Exactly(type.Wrap(constant.number.integer)), true};
  }
  Fact fact{Unwrapped(id)};
  Interval& interval = fact.interval;
  if (interval.low < type.lowest() || interval.high > type.highest()) {
    const bool is_exact = interval.is_single() && interval.low > -Interval::kFarEnd &&
                          interval.low < Interval::kFarEnd;
    interval = is_exact ? Interval::Exactly(type.Wrap(interval.low)) : Interval::AllOf(type);
  }
  if (shape.element_count <= 0 || shape.dynamic_dims != 0) return {interval.Loose()};

  fact.is_closed =
      CanBeEvaluated(PlainOpcode(graph_, id)) &&
      std::ranges::all_of(graph_.Inputs(id), [&](NodeId input) { return FactOf(input).is_closed; });
  if (fact.is_closed && !interval.is_reached() &&
      (shape.element_count <= kMostWorthEvaluating || node.opcode == opcode::kConstant)) {
    if (const Interval exact = Evaluated(id, type); exact.is_reached()) interval = exact;
  }
  return fact;
}

// Whether it is an iota or a counter in steps of one, give or take a constant. If it reaches its
// ends, it then takes every value between them.
bool Ranges::HasNoGaps(NodeId node) {
  constexpr int kMostSteps = 16;
  for (int step = 0; step < kMostSteps; ++step) {
    const uint16_t code = graph_[node].opcode;
    if (graph_[node].kind == HLOCHECK_NODE_CARRY) {
      const std::optional<Counter> counter = CounterOf(node);
      return counter && (counter->step == 1 || counter->step == -1) &&
             FactOf(counter->initial).interval.is_single();
    }
    size_t next = 0;
    if (code == opcode::kAdd || code == opcode::kSubtract) {
      next = InputOf(node, 0).is_single() ? 1 : 0;
      if (!InputOf(node, 1 - next).is_single()) return false;
    } else if (code == opcode::kSelect && InputOf(node, 0).is_single()) {
      next = InputOf(node, 0).low != 0 ? 1 : 2;
    } else if (code != opcode::kConvert && code != opcode::kBroadcast && code != opcode::kIota) {
      return false;
    }
    const Interval unwrapped = Unwrapped(node);
    const Interval held = FactOf(node).interval;
    if (unwrapped.low != held.low || unwrapped.high != held.high) return false;
    if (code == opcode::kIota) return true;
    node = graph_.Input(node, next);
  }
  return false;
}

// A count that goes all the way round a modulus meets every remainder.
Interval Ranges::Remaining(NodeId node) {
  const Interval count = InputOf(node, 0);
  const Interval modulus = InputOf(node, 1);
  if (count.is_reached() && count.low >= 0 && modulus.is_single() && modulus.low > 1 &&
      count.high - count.low >= modulus.low && HasNoGaps(graph_.Input(node, 0))) {
    return {0, modulus.low - 1, true, true, count.variables(), count.variables()};
  }
  return Remainder(count, modulus);
}

// `x % y` adds `y` where `(r < 0) != (y < 0) and r != 0`, which for a positive `y` is just `r < 0`.
NodeId Ranges::DecidingTest(NodeId predicate) {
  const auto tests_zero = [&](NodeId test, std::string_view direction) {
    return graph_[test].opcode == opcode::kCompare &&
           graph_.AttributeOf(test, key::kDirection).string() == direction &&
           InputOf(test, 1).is_single() && InputOf(test, 1).low == 0;
  };
  if (graph_[predicate].opcode != opcode::kAnd) return predicate;
  NodeId negative = graph_.Input(predicate, 0);
  const NodeId nonzero = graph_.Input(predicate, 1);
  if (tests_zero(negative, "NE")) negative = graph_.Input(negative, 0);
  return tests_zero(negative, "LT") && tests_zero(nonzero, "NE") &&
                 graph_.Input(negative, 0) == graph_.Input(nonzero, 0)
             ? negative
             : predicate;
}

Interval Ranges::Selected(NodeId node) {
  const Interval predicate = InputOf(node, 0);
  if (predicate.is_single()) return InputOf(node, predicate.low != 0 ? 1 : 2);
  const NodeId test = DecidingTest(graph_.Input(node, 0));
  if (graph_[test].opcode != opcode::kCompare) return Either(InputOf(node, 1), InputOf(node, 2));

  // An arm that is the tested value, or that plus a constant, is taken only where the test says so.
  // That is how JAX counts a negative index from the end.
  const InstanceId instance = graph_[node].instance;
  const NodeId tested = Unconverted(graph_, graph_.Input(test, 0));
  const auto arm = [&](size_t index, Comparison comparison) {
    const NodeId value = Unconverted(graph_, graph_.Input(node, index));
    const Interval whole = Of(value, instance);
    const bool is_shifted = graph_[value].opcode == opcode::kAdd &&
                            Unconverted(graph_, graph_.Input(value, 0)) == tested;
    const Interval shift = is_shifted ? InputOf(value, 1) : Interval::Exactly(0);
    if ((value != tested && !is_shifted) || !shift.is_single()) return whole.Loose();
    Interval part = Narrowed(Of(tested, instance), comparison, Of(graph_.Input(test, 1), instance));
    part.low += shift.low;
    part.high += shift.low;
    return part.low <= part.high && part.low >= whole.low && part.high <= whole.high
               ? part
               : whole.Loose();
  };
  const Comparison comparison = Comparison::Of(graph_, test);
  const Interval a = arm(1, comparison);
  const Interval b = arm(2, comparison.Negated());
  Interval both = Either(a, b);
  if (both.is_single()) return both;
  both.is_low_reached =
      (a.low == both.low && a.is_low_reached) || (b.low == both.low && b.is_low_reached);
  both.is_high_reached =
      (a.high == both.high && a.is_high_reached) || (b.high == both.high && b.is_high_reached);
  // A constant arm has its value only if it is taken.
  if (a.variables() == 0 || b.variables() == 0) return both.Loose();
  both.rises = both.falls = a.variables() | b.variables();
  return both;
}

// `x // y` takes one off the quotient if the signs differ and there is a remainder. That is never
// so unless one is negative.
bool Ranges::IsFloorCorrection(NodeId node) {
  const auto is_unequal = [&](NodeId test) {
    return graph_[test].opcode == opcode::kCompare &&
           graph_.AttributeOf(test, key::kDirection).string() == "NE";
  };
  const NodeId signs = graph_.Input(node, 0);
  const NodeId inexact = graph_.Input(node, 1);
  if (!is_unequal(signs) || !is_unequal(inexact)) return false;
  const NodeId sign = graph_.Input(signs, 0);
  const NodeId remainder = graph_.Input(inexact, 0);
  const auto is_exactly = [](const Interval& interval, Wide number) {
    return interval.is_single() && interval.low == number;
  };
  return graph_[sign].opcode == opcode::kSign && graph_[remainder].opcode == opcode::kRemainder &&
         graph_.Input(sign, 0) == graph_.Input(remainder, 0) && InputOf(sign, 0).low >= 0 &&
         InputOf(remainder, 1).low > 0 && is_exactly(InputOf(signs, 1), 1) &&
         is_exactly(InputOf(inexact, 1), 0);
}

Interval Ranges::Masked(NodeId node) {
  const Interval a = InputOf(node, 0);
  const Interval b = InputOf(node, 1);
  if (IsFloorCorrection(node)) return Interval::Exactly(0);
  if (a.low < 0 && b.low < 0) return {};
  if (a.low >= 0 && b.low >= 0 && a.high <= 1 && b.high <= 1) return Minimum(a, b);
  return Interval{0, a.low < 0 ? b.high : b.low < 0 ? a.high : std::min(a.high, b.high)}.Loose();
}

Interval Ranges::Unwrapped(NodeId id) {
  const Node& node = graph_[id];
  const std::optional<IntegerType> type = IntegerType::Of(graph_.module, graph_.ElementOf(id));
  if (!type) return {};
  const auto in = [&](size_t index) { return InputOf(id, index); };
  const auto any_of = [&](size_t first, size_t end) {
    Interval all = in(first).Loose();
    for (size_t i = first + 1; i < end; ++i) all = Either(all, in(i));
    return all;
  };
  const auto power_of_two = [&] {
    const Interval shift = in(1);
    return shift.is_single() && shift.low >= 0 && shift.low < type->bits()
               ? Interval::Exactly(Wide{1} << shift.low)
               : Interval();
  };
  switch (node.kind) {
    case HLOCHECK_NODE_CARRY:
    case HLOCHECK_NODE_LOOP_RESULT:
      return Carried(id);
    case HLOCHECK_NODE_BRANCH_RESULT:
      return any_of(1, graph_.Inputs(id).size());
    case HLOCHECK_NODE_RESULT:
      return in(0);
    case HLOCHECK_NODE_MANUAL_INPUT:
    case HLOCHECK_NODE_MANUAL_OUTPUT:
      return in(0).Loose();
    default:
      break;
  }
  if (OnlyMovesElements(PlainOpcode(graph_, id))) return Moved(id);
  switch (node.opcode) {
    case opcode::kIota: {
      const auto dim = static_cast<size_t>(graph_.AttributeOf(id, key::kIotaDimension).integer());
      const int64_t size = dim < graph_.DimsOf(id).size() ? graph_.DimsOf(id)[dim] : 0;
      return size > 1    ? Interval{0, size - 1, true, true, DimensionVariable(dim)}
             : size == 1 ? Interval::Exactly(0)
                         : Interval();
    }
    case opcode::kConvert:
      return type->is_bool() ? Compared(in(0), {true, false, true}, Interval::Exactly(0)) : in(0);
    case opcode::kAdd:
      return type->is_bool() ? Maximum(in(0), in(1)) : Sum(in(0), in(1));
    case opcode::kSubtract:
      return Sum(in(0), Negated(in(1)));
    case opcode::kMultiply:
      return graph_.Input(id, 0) == graph_.Input(id, 1) ? Square(in(0)) : Product(in(0), in(1));
    case opcode::kDivide:
      return Quotient(in(0), in(1));
    case opcode::kRemainder:
      return Remaining(id);
    case opcode::kNegate:
      return Negated(in(0));
    case opcode::kAbs:
      return Absolute(in(0));
    case opcode::kSign:
      return Minimum(Maximum(in(0), Interval::Exactly(-1)), Interval::Exactly(1));
    case opcode::kMaximum:
      return Maximum(in(0), in(1));
    case opcode::kMinimum:
      return Minimum(in(0), in(1));
    case opcode::kClamp:
      return Minimum(Maximum(in(0), in(1)), in(2));
    case opcode::kShiftLeft:
      return power_of_two().is_single() ? Product(in(0), power_of_two()) : Interval();
    case opcode::kShiftRightLogical:
      return in(0).low >= 0 ? Quotient(in(0), power_of_two()) : Interval();
    case opcode::kShiftRightArithmetic:
      return in(0).low >= 0 && type->lowest() < 0 ? Quotient(in(0), power_of_two()) : Interval();
    case opcode::kCompare:
      return Compared(in(0), Comparison::Of(graph_, id), in(1));
    case opcode::kSelect:
      return Selected(id);
    case opcode::kAnd:
      return Masked(id);
    case opcode::kOr:
      return type->is_bool() ? Maximum(in(0), in(1)) : Interval();
    case opcode::kNot:
      return Sum(Negated(in(0)), Interval::Exactly(type->lowest() + type->highest()));
    case opcode::kConcatenate:
      return any_of(0, graph_.Inputs(id).size());
    case opcode::kPad:
    case opcode::kDynamicUpdateSlice:
      return any_of(0, 2);
    case opcode::kSort:
      return Sorted(id);
    case opcode::kReduce:
    case opcode::kReduceWindow:
      return Reduced(id);
    case opcode::kTopk: {
      const std::span<const int64_t> dims = graph_.DimsOf(graph_.Input(id, 0));
      if (node.index == 0) return in(0).Loose();
      return !dims.empty() && dims.back() > 0 ? Interval{0, dims.back() - 1} : Interval();
    }
    default:
      return {};
  }
}

}  // namespace hlocheck::flow
