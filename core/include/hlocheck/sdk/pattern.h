// Patterns over nodes, which look through calls, broadcasts, reshapes and converts:
//
//   Node x;
//   if (match::Op("divide"_op, match::Splat(1), match::Op("sqrt"_op, match::Any(x)))(node)) ...
//
// A pattern is anything that takes a Node and gives a bool.
#pragma once

#include "flow.h"

namespace hlocheck::sdk {

namespace detail {

// So that a walk along a chain of them stays linear.
inline constexpr int kMostViews = 64;

template <class OpOrNode>
bool IsView(const OpOrNode& it) {
  return it.is("broadcast"_op, "reshape"_op, "convert"_op, "bitcast"_op, "stablehlo.broadcast"_op,
               "stablehlo.dynamic_broadcast_in_dim"_op);
}

}  // namespace detail

// The node that has the same numbers, but for their type and how often each occurs.
inline Node Underlying(Node node) {
  for (int step = 0; step < detail::kMostViews && detail::IsView(node); ++step)
    node = node.input(0);
  return node;
}

// The same within one computation. It makes no nodes, so it can rule most ops out cheaply.
inline Value Underlying(Value value) {
  for (int step = 0; step < detail::kMostViews; ++step) {
    const Op op = value.op();
    if (!op || !detail::IsView(op) || op.operands().empty()) break;
    value = op.operand(0);
  }
  return value;
}

namespace match {

inline auto Any() {
  return [](Node /*node*/) { return true; };
}

// Sets `found` to the underlying node, if `pattern` matches.
template <class Pattern>
auto Bind(Node& found, Pattern pattern) {
  return [&found, pattern](Node node) {
    if (!pattern(node)) return false;
    found = Underlying(node);
    return true;
  };
}

inline auto Any(Node& found) { return Bind(found, Any()); }

// Has the value that `known` has at the time, which an earlier part of the pattern may have set.
inline auto Same(const Node& known) {
  return [&known](Node node) { return Underlying(node).Equals(Underlying(known)); };
}

// All its elements are one number.
inline auto Splat() {
  return [](Node node) { return node.splat().has_value(); };
}

inline auto Splat(double number) {
  return [number](Node node) { return node.splat() == number; };
}

template <class... Patterns>
auto OneOf(Patterns... patterns) {
  return [=](Node node) { return (patterns(node) || ...); };
}

// An op whose first inputs match, in this order.
template <class... Patterns>
auto Op(Opcode opcode, Patterns... inputs) {
  return [=](Node node) {
    const Node found = node.is(opcode) ? node : Underlying(node);
    [[maybe_unused]] size_t next = 0;
    return found.is(opcode) && found.inputs().size() >= sizeof...(inputs) &&
           (inputs(found.input(next++)) && ...);
  };
}

// An op of two inputs, which match in either order. `first` is always tried first.
template <class First, class Second>
auto EitherWay(Opcode opcode, First first, Second second) {
  return [=](Node node) {
    const Node found = Underlying(node);
    return found.is(opcode) && ((first(found.input(0)) && second(found.input(1))) ||
                                (first(found.input(1)) && second(found.input(0))));
  };
}

}  // namespace match
}  // namespace hlocheck::sdk
