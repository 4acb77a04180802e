#include "sources.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace hlocheck::numerics::singularities {
namespace {

constexpr size_t kMostBranches = 16;

bool KeepsNumbers(Node convert) {
  const Type from = convert.input(0).type();
  const Element to = convert.type().element();
  return from && to &&
         (to.is_float() || to == from.element() || (to.is_integer() && !from.is_float()));
}

// A `scan` reads its row by the trip's number, or by a constant less that if it runs backward.
bool IsRowOfTrip(Node slice) {
  if (slice.type().rank() == 0 || slice.type().dim(0) != 1 || slice.inputs().size() < 2) {
    return false;
  }
  const Node index = slice.input(1);
  return index.is_carry() || index.is("subtract"_op);
}

// What each trip writes into the stacked result of a `scan`.
Node StackedRow(Node result) {
  const Node carry = result.input(0);
  if (!carry.is_carry()) return {};
  const Node next = carry.input(1);
  return next.is("dynamic-update-slice"_op) && next.input(0) == carry ? next.input(1) : Node();
}

// A branch fills the residuals of the others with zeros.
Node ResidualOfBranch(Node result) {
  const List<Node> inputs = result.inputs();
  if (inputs.size() > kMostBranches) return {};
  Node residual;
  for (const Node value : inputs.subspan(1, inputs.size() - 1)) {
    if (value.splat() == 0) continue;
    if (residual) return {};
    residual = value;
  }
  return residual;
}

enum class Likeness { kDifferent, kUnsure, kSame };

// Compares two computations near their ends, where most differ or join.
Likeness LikenessOf(Node a, Node b, int& steps_left) {
  if (a == b) return Likeness::kSame;
  if (a.kind() != b.kind() || a.type() != b.type() || a.is_parameter()) return Likeness::kDifferent;
  if (!a.is_op() || steps_left-- <= 0) return Likeness::kUnsure;
  if (const std::optional<double> number = a.splat()) {
    return number == b.splat() ? Likeness::kSame : Likeness::kDifferent;
  }
  const Opcode opcode = a.op().opcode();
  if (!b.is(opcode) || a.inputs().size() != b.inputs().size()) return Likeness::kDifferent;
  if (a.inputs().size() > 3) return Likeness::kUnsure;
  const bool is_plain = opcode.is_elementwise() && !a.op().has_attributes();
  Likeness likeness = is_plain ? Likeness::kSame : Likeness::kUnsure;
  for (size_t i = 0; i < a.inputs().size() && likeness != Likeness::kDifferent; ++i) {
    likeness = std::min(likeness, LikenessOf(a.input(i), b.input(i), steps_left));
  }
  return likeness;
}

}  // namespace

Node MovedFrom(Node node) {
  switch (node.kind()) {
    case HLOCHECK_NODE_MANUAL_INPUT:
    case HLOCHECK_NODE_MANUAL_OUTPUT:
      return node.input(0);
    case HLOCHECK_NODE_LOOP_RESULT:
      return StackedRow(node);
    case HLOCHECK_NODE_BRANCH_RESULT:
      return ResidualOfBranch(node);
    default:
      break;
  }
  if (!node.moves_elements() && !node.is("convert"_op, "reduce-precision"_op)) return {};
  const bool moves = node.is("convert"_op) ? KeepsNumbers(node)
                     : node.is("dynamic-slice"_op)
                         ? IsRowOfTrip(node)
                         : !node.is("slice"_op, "gather"_op, "reverse"_op);
  return moves ? node.input(0) : Node();
}

Node Source(Node node) {
  constexpr int kMostSteps = 32;
  for (int step = 0; step < kMostSteps; ++step) {
    const Node from = MovedFrom(node);
    if (!from) break;
    node = from;
  }
  return node;
}

bool AreEqual(Node a, Node b) {
  int steps_left = 12;
  const Likeness likeness = LikenessOf(a, b, steps_left);
  // A value number hashes all that is upstream, so it is the last resort.
  return likeness == Likeness::kSame || (likeness == Likeness::kUnsure && a.Equals(b));
}

Node ResidualFor(Node node, Instance reader) {
  constexpr int kMostLevels = 8;
  if (node.kind() != HLOCHECK_NODE_BRANCH_RESULT) return {};
  const size_t branches = node.inputs().size() - 1;
  if (branches > kMostBranches) return {};
  for (int level = 0; reader && level < kMostLevels; ++level, reader = reader.parent()) {
    if (!reader.is_branch()) continue;
    const Op conditional = reader.caller();
    if (conditional.callees().size() != branches ||
        !HaveOneSource(reader.parent().source(conditional.operand(0)), node.input(0))) {
      continue;
    }
    for (size_t i = 0; i < branches; ++i) {
      if (conditional.callee(i) == reader.computation()) return node.input(i + 1);
    }
  }
  return {};
}

Node SourceFor(Node node, Instance reader) {
  node = Source(node);
  const Node residual = ResidualFor(node, reader);
  return residual ? Source(residual) : node;
}

Node SoleVariable(Node node) {
  if (!node.is_elementwise() && !node.is("chlo.square"_op)) return {};
  Node variable;
  for (const Node input : node.inputs()) {
    if (input == variable || input.splat()) continue;
    if (variable) return {};
    variable = input;
  }
  return variable;
}

bool Reduces(Node node, Opcode by) {
  return node.is("reduce"_op, "all-reduce"_op) &&
         node.inputs().size() == (node.is("reduce"_op) ? 2 : 1) && CombinerOf(node.op()) == by;
}

List<Node> ConditionsOf(Node node) {
  constexpr size_t kMostConditions = 12;
  if (!node.is("reduce"_op) || node.index() != 1 || node.inputs().size() != 4) return {};
  const Node stack = node.input(0);
  const bool is_argmax = stack.is("concatenate"_op) && stack.type().element().is_bool() &&
                         Source(node.input(1)).is("iota"_op) && node.input(2).splat() == 0 &&
                         stack.inputs().size() <= kMostConditions &&
                         stack.input(0).element_count() == node.element_count();
  return is_argmax ? stack.inputs() : List<Node>();
}

bool IsNear(Node node, const std::function<bool(Node)>& wanted, int most_steps) {
  constexpr size_t kMostNodes = 48;
  constexpr size_t kMostInputs = 4;
  std::array<std::pair<Node, int>, kMostNodes> queue{{{node, 0}}};
  for (size_t next = 0, end = 1; next < end; ++next) {
    const Node found = Source(queue[next].first);
    const int steps = queue[next].second;
    if (wanted(found)) return true;
    if (steps == most_steps || !found.is_op() || found.inputs().size() > kMostInputs) continue;
    if (found.is("dot"_op, "convolution"_op)) continue;
    for (const Node input : found.inputs()) {
      if (end < kMostNodes) queue[end++] = {input, steps + 1};
    }
  }
  return false;
}

double OverflowExponent(Element element) {
  return std::ldexp(std::numbers::ln2, element.exponent_bits() - 1);
}

}  // namespace hlocheck::numerics::singularities
