#include "walks.h"

namespace hlocheck::indexing {

using namespace sdk;

namespace {

// Of the innermost branch that `inner` is under and `outer` is not.
Node SelectorBetween(Instance outer, Instance inner) {
  while (inner && inner != outer && !inner.is_branch()) inner = inner.parent();
  for (; inner && outer; outer = outer.parent()) {
    if (outer == inner) return {};
  }
  return inner ? inner.parent().source(inner.caller().operand(0)) : Node();
}

bool IsRandomBits(Node node) { return node.is("xor"_op, "rng-bit-generator"_op); }

// A random permutation, or a part of it that is taken blindly.
bool IsShuffled(Node integers) {
  constexpr int kMostSteps = 8;
  Node node = integers;
  for (int step = 0; step < kMostSteps && node.moves_elements() && !node.is("gather"_op); ++step)
    node = node.input(0);
  return node.is("sort"_op) && node.index() == 1 && node.interval().is_high_reached() &&
         FindSource(node.input(0), IsRandomBits);
}

// An array of ids, such as are put into buckets. A product may skip remainders, and one number is
// more often a step count, whose phase the program looks after.
bool AreGivenIds(Node node) {
  const Node ids = Underlying(node);
  return ids.is_parameter() && ids.element_count() > 1;
}

}  // namespace

bool SpansItsRange(Node integers) {
  Node node = Underlying(integers);
  if (node.is("add"_op) && (node.input(0).splat() || node.input(1).splat()))
    node = Underlying(node.input(node.input(0).splat() ? 1 : 0));
  // `%` adds the modulus to a negative remainder.
  if (node.is("select"_op) && node.input(1).is("add"_op) && node.input(1).input(0) == node.input(2))
    node = node.input(2);
  if (!node.is("remainder"_op)) return IsShuffled(integers);
  const Interval range = integers.interval();
  const Interval modulus = node.input(1).interval();
  if (modulus.low != modulus.high || modulus.low <= 0 ||
      range.high != SaturatingSum(range.low, modulus.low - 1)) {
    return false;
  }
  return AreGivenIds(node.input(0)) || FindSource(node.input(0), IsRandomBits);
}

bool CanRun(Instance instance) {
  for (; instance.parent(); instance = instance.parent()) {
    if (instance.is_loop_body() && instance.trips() == 0) return false;
    if (!instance.is_branch()) continue;
    const Op branch = instance.caller();
    const Node selector = instance.parent().source(branch.operand(0));
    if (!selector.type()) continue;
    const Interval taken = selector.interval(instance.parent());
    const int64_t last = std::ssize(branch.callees()) - 1;
    // A true predicate takes the first branch, and a number that is out of range the last.
    const bool is_predicate = selector.type().element().is_bool();
    const int64_t low = is_predicate ? 1 - taken.high : std::min(taken.low, last);
    const int64_t high = is_predicate ? 1 - taken.low : taken.low < 0 ? last : taken.high;
    const auto is_this = [&](int64_t number) {
      return number >= 0 && instance.parent().Enter(branch, number) == instance;
    };
    if (low >= high && !is_this(low)) return false;
    if (low < high && ((low > 0 && is_this(0)) || (high < last && is_this(last)))) return false;
  }
  return true;
}

bool FollowsWrap(Node node) {
  return static_cast<bool>(FindSource(
      node, [](Node source) { return source.type().is_integer() && source.interval().wraps(); }));
}

bool IsPositional(Node node, Node wrong) {
  const auto is_position = [](Node source) {
    if (!source.type() || !source.type().is_array()) return false;
    const Element element = source.type().element();
    return source.is("iota"_op, "partition-id"_op, "replica-id"_op) ||
           (source.is_carry() && element.is_integer()) ||
           (source.is("constant"_op) && !element.is_float() && !source.splat());
  };
  return static_cast<bool>(FindSource(node, is_position, wrong));
}

Node MaskOf(Reader reader, Node wrong) {
  const Node node = reader.node;
  if (reader.input == kNone) return {};
  if (const Node selector = SelectorBetween(wrong.instance(), node.instance()))
    return IsPositional(selector, wrong) ? selector : Node();
  if (node.is("select"_op) && reader.input != 0) {
    const Node mask = node.input(0);
    const Interval holds = mask.interval(node.instance());
    const bool drops = holds.low == holds.high ? (holds.low != 0) != (reader.input == 1)
                                               : IsPositional(mask, wrong);
    return drops ? mask : Node();
  }
  if (!node.is("multiply"_op, "and"_op)) return {};
  Node mask = Underlying(node.input(1 - reader.input));
  // A gradient is multiplied by what the select let through.
  if (mask.is("select"_op) && (mask.input(1).splat() == 0 || mask.input(2).splat() == 0))
    mask = mask.input(0);
  return mask.type().is_bool() && IsPositional(mask, wrong) ? mask : Node();
}

}  // namespace hlocheck::indexing
