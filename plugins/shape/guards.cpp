#include "guards.h"

namespace shape {
namespace {

[[gnu::cold]] Fault& FailPair(const Subject& op, const Rule& rule, const Operand& a,
                              const Operand& b, std::string_view need) {
  return op.Fail(rule, b, "{} needs {}, but {} and {}", op, need, a.described(), b.described());
}

[[gnu::cold]] Fault& FailElements(const Subject& op, const Operand& a, const Operand& b) {
  return FailPair(op, kElementType, a, b, "one element type").Help("convert one of them");
}

}  // namespace

std::string KindsText(Kinds kinds) {
  std::vector<std::string_view> words;
  if ((kinds & kPred) != 0) words.emplace_back("`pred`");
  if ((kinds & kInteger) == kInteger) words.emplace_back("integer");
  if ((kinds & kInteger) == kSigned) words.emplace_back("signed integer");
  if ((kinds & kInteger) == kUnsigned) words.emplace_back("unsigned integer");
  if ((kinds & kFloat) != 0) words.emplace_back("floating-point");
  if ((kinds & kComplex) != 0) words.emplace_back("complex");
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i != 0) text += i + 1 == words.size() ? " or " : ", ";
    text += words[i];
  }
  return text;
}

bool RequireOperandCount(const Subject& op, size_t count, std::string_view which) {
  return op.input_count() == count ||
         op.Fail(kOperandCount, op.opcode_place(), "{} has {}, but needs {}: {}", op,
                 Counted(op.input_count(), "operand"), count, which);
}

bool RequireOperandsFrom(const Subject& op, size_t least) {
  return op.input_count() >= least ||
         op.Fail(kOperandCount, op.opcode_place(), "{} has {}, but needs at least {}", op,
                 Counted(op.input_count(), "operand"), least);
}

bool RequireArray(const Subject& op, const Operand& operand) {
  if (operand.is_array()) return true;
  op.Fail(kOperand, operand, "{} needs an array, but {}", op, operand.described());
  if (operand.is_tuple()) op.fault().Help("take an array out of it with get-tuple-element");
  return false;
}

bool RequireRank(const Subject& op, const Operand& operand, size_t rank) {
  return (operand.is_array() && operand.rank() == rank) ||
         op.Fail(kOperand, operand, "{} needs {}, but {}", op,
                 rank == 0 ? "a scalar" : Format("an array of rank {}", rank), operand.described());
}

bool RequireRankFrom(const Subject& op, const Operand& operand, size_t least) {
  return (operand.is_array() && operand.rank() >= least) ||
         op.Fail(kOperand, operand, "{} needs an array of rank {} or more, but {}", op, least,
                 operand.described());
}

bool RequireElement(const Subject& op, const Operand& operand, Kinds kinds) {
  if (!RequireArray(op, operand)) return false;
  return IsOf(operand.element(), kinds) ||
         op.Fail(kElementType, operand, "{} needs {} elements, but {}", op, KindsText(kinds),
                 operand.described());
}

bool RequireElement(const Subject& op, const Operand& operand, ElementId element) {
  if (!RequireArray(op, operand)) return false;
  return operand.element() == element ||
         op.Fail(kElementType, operand, "{} needs `{}` elements, but {}", op, op.element(element),
                 operand.described());
}

Element ComplexOf(const Subject& op, const Operand& operand) {
  if (operand.element() == "f32"_element) return op.element("c64"_element);
  if (operand.element() == "f64"_element) return op.element("c128"_element);
  op.Fail(kElementType, operand, "{} needs `f32` or `f64` elements, but {}", op,
          operand.described());
  return {};
}

bool RequireArrays(const Subject& op) {
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!RequireArray(op, op.input(i))) return false;
  }
  return true;
}

bool RequireArrayResult(const Subject& op) {
  if (op.type().is_array()) return true;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but produces an array", op, op.type());
}

bool RequireSameElement(const Subject& op, const Operand& a, const Operand& b) {
  return SameUpToPrecision(a.element(), b.element()) || FailElements(op, a, b);
}

bool RequireIdenticalElement(const Subject& op, const Operand& a, const Operand& b) {
  return a.element() == b.element() || FailElements(op, a, b);
}

bool RequireSameRank(const Subject& op, const Operand& a, const Operand& b) {
  return a.rank() == b.rank() || FailPair(op, kOperand, a, b, "operands of one rank");
}

bool RequireSameDims(const Subject& op, const Operand& a, const Operand& b) {
  if (DimsAgree(a.dims(), b.dims())) return true;
  FailPair(op, kOperand, a, b, "operands of the same dimensions");
  const Operand& smaller = a.rank() < b.rank() ? a : b;
  if (a.rank() != b.rank()) op.fault().Help("broadcast or reshape `{}` first", smaller.name());
  return false;
}

bool RequireSameSize(const Subject& op, const Operand& a, size_t a_dim, const Operand& b,
                     size_t b_dim) {
  return SizesAgree(a.dim(a_dim), b.dim(b_dim)) ||
         op.Fail(
             kOperand, b,
             "{} needs dimension {} of `{}` (`{}`) and dimension {} of `{}` (`{}`) to be equal, "
             "but they are {} and {}",
             op, a_dim, a.name(), a, b_dim, b.name(), b, a.dim(a_dim), b.dim(b_dim));
}

bool RequireArraysOfSameDims(const Subject& op, size_t count) {
  const Operand first = op.input(0);
  if (!RequireArray(op, first)) return false;
  for (size_t i = 1; i < count; ++i) {
    const Operand other = op.input(i);
    if (!RequireArray(op, other) || !RequireSameDims(op, first, other)) return false;
  }
  return true;
}

}  // namespace shape
