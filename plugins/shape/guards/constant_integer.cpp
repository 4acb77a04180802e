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

bool PassesArguments(Op op) { return op.is("call"_op, "composite"_op, "fusion"_op); }

// What the only caller of its computation passes for a parameter. False if there is no such value.
Value ArgumentFor(Value parameter) {
  const Computation home = parameter.computation();
  if (!home || home.parameters().empty() || home.is_entry() || home.is_public() ||
      home.callers().size() != 1) {
    return {};
  }
  const Op caller = home.callers().front();
  const List<Value> parameters = home.parameters();
  if (caller.is_malformed() || !PassesArguments(caller) ||
      caller.operands().size() != parameters.size()) {
    return {};
  }
  size_t number = parameter.id() - parameters.front().id();
  if (parameter.op()) number = parameter.op().integer("parameter_number"_key);
  const bool is_listed = number < parameters.size() && parameters[number] == parameter;
  return is_listed ? caller.operand(number) : Value();
}

// The value that this one only hands on. False if it is computed.
Value HandedOn(Value value) {
  const Op op = value.op();
  if (!op || op.is("parameter"_op)) return ArgumentFor(value);
  const size_t number = value.id() - op.result().id();
  if (op.is("copy"_op, "opt-barrier"_op, "reshape"_op, "sdy.sharding_constraint"_op)) {
    return number < op.operands().size() ? op.operand(number) : Value();
  }
  if (PassesArguments(op) && !op.callees().empty()) {
    const List<Value> results = op.callee().results();
    return number < results.size() ? results[number] : Value();
  }
  if (!op.is("get-tuple-element"_op)) return {};
  const Op tuple = op.operand(0).op();
  const auto index = static_cast<size_t>(op.integer("index"_key));
  const bool is_packed =
      tuple && tuple.passed() && tuple.is("tuple"_op) && index < tuple.operands().size();
  return is_packed ? tuple.operand(index) : Value();
}

class IntegerFolder {
 public:
  std::optional<int64_t> Fold(Value value, size_t index) {
    const Op op = value.op();
    if (--ops_left_ < 0 || !value.type().is_static_array() || (op && !op.passed())) {
      return std::nullopt;
    }
    if (const Value source = HandedOn(value)) return Fold(source, index);
    if (!op) return std::nullopt;
    if (op.is("constant"_op)) return LiteralElement(op, index);
    if (op.is("get-dimension-size"_op)) return StaticSize(op);
    if (op.is("broadcast"_op, "bitcast"_op)) {
      const Type input = op.operand(0).type();
      const bool is_repeated = input.element_count() == 1 && input.element() == op.type().element();
      return is_repeated ? Fold(op.operand(0), 0) : std::nullopt;
    }
    if (op.is("concatenate"_op, "slice"_op)) return FoldVector(op, index);
    return op.opcode().is_elementwise() ? FoldArithmetic(op, index) : std::nullopt;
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

  std::optional<int64_t> FoldVector(Op op, size_t index) {
    if (op.type().rank() != 1) return std::nullopt;
    if (op.is("slice"_op)) {
      const Ints starts = op.ints("slice_starts"_key);
      const Ints strides = op.ints("slice_strides"_key);
      if (starts.size() != 1 || strides.size() != 1) return std::nullopt;
      return Fold(op.operand(0), starts[0] + index * strides[0]);
    }
    for (const Value part : op.operands()) {
      if (--ops_left_ < 0 || !part.type().is_static_array()) break;
      const auto length = static_cast<size_t>(part.type().element_count());
      if (index < length) return Fold(part, index);
      index -= length;
    }
    return std::nullopt;
  }

  std::optional<int64_t> FoldArithmetic(Op op, size_t index) {
    const bool is_unary = op.is("convert"_op, "negate"_op);
    if (!is_unary && !op.is("add"_op, "subtract"_op, "multiply"_op, "maximum"_op, "minimum"_op)) {
      return std::nullopt;
    }
    const Element element = op.type().element();
    const std::optional<int64_t> a = Fold(op.operand(0), index);
    if (!a) return std::nullopt;
    if (is_unary) {
      const Wide number = op.is("negate"_op) ? -Wide{*a} : *a;
      const std::optional<int64_t> stored = StoredAs(element, number);
      // A float that is out of range does not wrap.
      return op.operand(0).type().element().is_float() && stored != number ? std::nullopt : stored;
    }
    const std::optional<int64_t> b = Fold(op.operand(1), index);
    if (!b) return std::nullopt;
    if (op.is("add"_op)) return StoredAs(element, Wide{*a} + *b);
    if (op.is("subtract"_op)) return StoredAs(element, Wide{*a} - *b);
    if (op.is("multiply"_op)) return StoredAs(element, Wide{*a} * *b);
    return op.is("maximum"_op) ? std::max(*a, *b) : std::min(*a, *b);
  }

  int ops_left_ = kMostFoldedOps;
};

}  // namespace

std::optional<int64_t> ConstantIntegerOf(Value value, size_t index) {
  return IntegerFolder().Fold(value, index);
}

}  // namespace shape
