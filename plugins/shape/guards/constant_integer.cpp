#include "constant_integer.h"

#include <algorithm>
#include <cmath>

namespace shape {
namespace {

// It also limits how deep the folding recurses.
constexpr int kMostFoldedOps = 64;

// As the element type holds it. Nothing for a float that may round it.
std::optional<int64_t> StoredAs(Element element, Wide number) {
  if (element == "index"_element) return static_cast<int64_t>(number);
  if (element.is_bool()) return number != 0 ? 1 : 0;
  if (element.is_float()) {
    const Wide exact = Wide{1} << element.mantissa_bits();
    if (number < -exact || number > exact) return std::nullopt;
    return static_cast<int64_t>(number);
  }
  if (!element.is_integer()) return std::nullopt;
  const Wide modulus = Wide{1} << element.bits();
  Wide wrapped = number & (modulus - 1);
  if (element.is_signed() && wrapped >= modulus / 2) wrapped -= modulus;
  if (wrapped > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(wrapped);
}

// A float counts only if it is a whole number.
std::optional<int64_t> LiteralElement(Op constant, size_t index) {
  const Attribute literal = constant.attribute("literal"_key);
  const Element element = constant.type().element();
  if (index >= kMostDims) return std::nullopt;
  if (element.is_float()) {
    std::array<double, kMostDims> reals;
    if (!literal.ReadLiteral(std::span(reals).first(index + 1))) return std::nullopt;
    if (std::abs(reals[index]) > 0x1p53 || reals[index] != std::trunc(reals[index])) {
      return std::nullopt;
    }
    return static_cast<int64_t>(reals[index]);
  }
  std::array<int64_t, kMostDims> integers;
  if (!literal.ReadLiteral(std::span(integers).first(index + 1))) return std::nullopt;
  return StoredAs(element, integers[index]);
}

// flow/1's own constants would leave out `get-dimension-size`, of which most sizes are made.
class IntegerFolder {
 public:
  std::optional<int64_t> Fold(Node node, size_t index) {
    const Op op = node.op();
    if (--ops_left_ < 0 || !node.is_op() || !op.passed() || !op.type().is_static_array()) {
      return std::nullopt;
    }
    // Its operands may not have been checked yet, and an empty tuple has no node.
    if (node.inputs().size() != op.operands().size()) return std::nullopt;
    if (op.is("constant"_op)) return LiteralElement(op, index);
    if (op.is("get-dimension-size"_op)) return StaticSize(op);
    if (op.is("reshape"_op)) return Fold(node.input(0), index);
    if (op.is("broadcast"_op, "bitcast"_op)) {
      const Type input = op.operand(0).type();
      const bool is_repeated = input.element_count() == 1 && input.element() == op.type().element();
      return is_repeated ? Fold(node.input(0), 0) : std::nullopt;
    }
    if (op.is("concatenate"_op, "slice"_op)) return FoldVector(node, index);
    return node.is_elementwise() ? FoldArithmetic(node, index) : std::nullopt;
  }

 private:
  static std::optional<int64_t> StaticSize(Op op) {
    const Type input = op.operand(0).type();
    const Ints along = op.ints("dimensions"_key);
    if (along.size() != 1 || static_cast<size_t>(along[0]) >= input.rank() ||
        input.is_dynamic(along[0])) {
      return std::nullopt;
    }
    return input.dim(along[0]);
  }

  std::optional<int64_t> FoldVector(Node node, size_t index) {
    const Op op = node.op();
    if (op.type().rank() != 1) return std::nullopt;
    if (op.is("slice"_op)) {
      const Ints starts = op.ints("slice_starts"_key);
      const Ints strides = op.ints("slice_strides"_key);
      if (starts.size() != 1 || strides.size() != 1) return std::nullopt;
      return Fold(node.input(0), starts[0] + index * strides[0]);
    }
    for (const Node part : node.inputs()) {
      if (--ops_left_ < 0 || !part.type() || !part.type().is_static_array()) break;
      const auto length = static_cast<size_t>(part.type().element_count());
      if (index < length) return Fold(part, index);
      index -= length;
    }
    return std::nullopt;
  }

  std::optional<int64_t> FoldArithmetic(Node node, size_t index) {
    const Op op = node.op();
    const bool is_unary = op.is("convert"_op, "negate"_op);
    if (!is_unary && !op.is("add"_op, "subtract"_op, "multiply"_op, "maximum"_op, "minimum"_op)) {
      return std::nullopt;
    }
    const Element element = op.type().element();
    const std::optional<int64_t> a = Fold(node.input(0), index);
    if (!a) return std::nullopt;
    if (is_unary) {
      const Wide number = op.is("negate"_op) ? -Wide{*a} : *a;
      const std::optional<int64_t> stored = StoredAs(element, number);
      // A float that is out of range does not wrap.
      return op.operand(0).type().element().is_float() && stored != number ? std::nullopt : stored;
    }
    const std::optional<int64_t> b = Fold(node.input(1), index);
    if (!b) return std::nullopt;
    if (op.is("add"_op)) return StoredAs(element, Wide{*a} + *b);
    if (op.is("subtract"_op)) return StoredAs(element, Wide{*a} - *b);
    if (op.is("multiply"_op)) return StoredAs(element, Wide{*a} * *b);
    return op.is("maximum"_op) ? std::max(*a, *b) : std::min(*a, *b);
  }

  int ops_left_ = kMostFoldedOps;
};

}  // namespace

std::optional<int64_t> ConstantIntegerOf(Node node, size_t index) {
  return IntegerFolder().Fold(node, index);
}

}  // namespace shape
