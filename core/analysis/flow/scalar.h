// What an elementwise op makes of single numbers.
#pragma once

#include <optional>
#include <span>

#include "core/analysis/flow/graph.h"

namespace hlocheck::flow {

// Holds every integer of any element type.
__extension__ using Wide = __int128;

struct Number {
  int64_t integer = 0;  // Of an integer or a bool. A `u64` wraps.
  double real = 0;      // Of a float.
};

// A bool or an integer type.
class IntegerType {
 public:
  static std::optional<IntegerType> Of(const Module& module, ElementId element);

  Wide lowest() const { return is_signed_ ? -(Wide{1} << (bits_ - 1)) : 0; }
  Wide highest() const { return (Wide{1} << (is_signed_ ? bits_ - 1 : bits_)) - 1; }
  int bits() const { return bits_; }
  bool is_bool() const { return is_bool_; }
  // The number of this type that has the same low bits.
  Wide Wrap(Wide number) const {
    const Wide low_bits = number & ((Wide{1} << bits_) - 1);
    return low_bits > highest() ? low_bits - (Wide{1} << bits_) : low_bits;
  }

 private:
  int bits_ = 0;
  bool is_signed_ = false;
  bool is_bool_ = false;
};

// The orders of two numbers for which a comparison is true.
struct Comparison {
  static Comparison Of(const Graph& graph, NodeId compare);
  Comparison Swapped() const { return {if_greater, if_equal, if_less}; }
  Comparison Negated() const { return {!if_less, !if_equal, !if_greater}; }

  bool if_less;
  bool if_equal;
  bool if_greater;
};

class ScalarOp {
 public:
  static constexpr size_t kMostInputs = 3;

  // Whether it can give a number for ops of that opcode.
  static bool Evaluates(uint16_t code);
  // Nothing unless it evaluates the node's op.
  static std::optional<ScalarOp> Of(Graph& graph, NodeId node);

  // Nothing if this op is not evaluated here, or back ends may disagree on its result.
  std::optional<Number> operator()(std::span<const Number, kMostInputs> inputs) const;

 private:
  std::optional<Wide> OnIntegers(Wide a, Wide b, Wide c) const;
  std::optional<double> OnFloats(double a, double b, double c) const;
  std::optional<Number> Convert(Number number) const;

  const Module* module_ = nullptr;
  uint16_t opcode_ = 0;
  ElementId result_element_ = kNone;
  std::optional<IntegerType> result_;  // Absent for a float, as is the next.
  std::optional<IntegerType> input_;   // Of the last input.
  Comparison comparison_{};
};

inline bool IsFloat(const Module& module, ElementId element) {
  return element != kNone && module.elements[element].kind == HLOCHECK_ELEMENT_FLOAT;
}

inline bool OnlyMovesElements(uint16_t code) {
  return (Opcodes()[code].traits & HLOCHECK_TRAIT_MOVES_ELEMENTS) != 0;
}

// The node's opcode, but `reshape` for a `bitcast` that keeps the type and order of the elements.
uint16_t PlainOpcode(Graph& graph, NodeId node);

// Looks through converts that change no type, as JAX's weak types leave them.
NodeId Unconverted(Graph& graph, NodeId node);

// The opcode with which a `reduce` or `reduce-window` of one array combines two elements. Opaque if
// its reducer does anything more.
uint16_t ReducerOf(const Graph& graph, NodeId node);

// The dimension along which a `reduce-window` takes all elements up to each, as `cumsum` does.
std::optional<size_t> PrefixDimension(Graph& graph, NodeId node);

}  // namespace hlocheck::flow
