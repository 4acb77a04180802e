#include "operands.h"

namespace shape {
namespace {

[[gnu::cold]] Fault& FailPair(const CheckedOp& op, const Rule& rule, const Operand& a,
                              const Operand& b, std::string_view need) {
  return op.Fail(rule, b, "{} needs {}, but {} and {}", op, need, a.described(), b.described());
}

[[gnu::cold]] Fault& FailElements(const CheckedOp& op, const Operand& a, const Operand& b,
                                  const Rule& rule = kElementType) {
  const bool is_quantized = a.element().is_quantized() || b.element().is_quantized();
  return FailPair(op, rule, a, b, "one element type")
      .Help("{} one of them", is_quantized ? "quantize or dequantize" : "convert");
}

}  // namespace

bool RequireOperandCount(const CheckedOp& op, size_t count, std::string_view which) {
  return op.input_count() == count ||
         op.Fail(kOperandCount, op.opcode_place(), "{} has {}, but needs {}: {}", op,
                 Counted(op.input_count(), "operand"), count, which);
}

bool RequireOperandsFrom(const CheckedOp& op, size_t least) {
  return op.input_count() >= least ||
         op.Fail(kOperandCount, op.opcode_place(), "{} has {}, but needs at least {}", op,
                 Counted(op.input_count(), "operand"), least);
}

bool RequireArray(const CheckedOp& op, const Operand& operand) {
  if (operand.is_array()) return true;
  op.Fail(kOperand, operand, "{} needs {}, but {}", op, op.an_array(), operand.described());
  if (operand.is_tuple()) op.fault().Help("take an array out of it with get-tuple-element");
  return false;
}

bool RequireRank(const CheckedOp& op, const Operand& operand, size_t rank) {
  return (operand.is_array() && operand.rank() == rank) ||
         op.Fail(kOperand, operand, "{} needs {}, but {}", op,
                 rank == 0 ? "a scalar" : Format("{} of rank {}", op.an_array(), rank),
                 operand.described());
}

bool RequireRankFrom(const CheckedOp& op, const Operand& operand, size_t least) {
  return (operand.is_array() && operand.rank() >= least) ||
         op.Fail(kOperand, operand, "{} needs {} of rank {} or more, but {}", op, op.an_array(),
                 least, operand.described());
}

bool RequireElement(const CheckedOp& op, const Operand& operand, Kinds kinds) {
  if (!RequireArray(op, operand)) return false;
  return IsOf(operand.element(), kinds) ||
         op.Fail(kElementType, operand, "{} needs {} elements, but {}", op,
                 KindsText(op.module(), kinds), operand.described());
}

bool RequireElement(const CheckedOp& op, const Operand& operand, ElementId element) {
  if (!RequireArray(op, operand)) return false;
  return operand.element() == element ||
         op.Fail(kElementType, operand, "{} needs `{}` elements, but {}", op, op.element(element),
                 operand.described());
}

Element ComplexOf(const CheckedOp& op, const Operand& operand) {
  if (operand.element() == "f32"_element) return op.element("c64"_element);
  if (operand.element() == "f64"_element) return op.element("c128"_element);
  op.Fail(kElementType, operand, "{} needs `f32` or `f64` elements, but {}", op,
          operand.described());
  return {};
}

bool RequireArrays(const CheckedOp& op) {
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!RequireArray(op, op.input(i))) return false;
  }
  return true;
}

bool RequireArrayResult(const CheckedOp& op) {
  if (op.declared().is_array()) return true;
  if (!op.RequireResultCount(1)) return false;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but produces {}", op, op.type(),
                 op.an_array());
}

bool RequireSameElement(const CheckedOp& op, const Operand& a, const Operand& b, Leeway leeway) {
  if (ElementsMatch(a.element(), b.element(), op.is_hlo() ? kAnyPrecision : leeway)) return true;
  return FailElements(op, a, b,
                      SameUpToPrecision(a.element(), b.element()) ? kMixedPrecision : kElementType);
}

bool RequireIdenticalElement(const CheckedOp& op, const Operand& a, const Operand& b) {
  return a.element() == b.element() || FailElements(op, a, b);
}

bool RequireSameRank(const CheckedOp& op, const Operand& a, const Operand& b) {
  return a.rank() == b.rank() || FailPair(op, kOperand, a, b, "operands of one rank");
}

bool RequireSameDims(const CheckedOp& op, const Operand& a, const Operand& b) {
  if (DimsMatch(a, b, kAnyDynamism | kAnyBound)) return true;
  FailPair(op, kOperand, a, b, "operands of the same dimensions");
  const Operand& smaller = a.rank() < b.rank() ? a : b;
  if (a.rank() != b.rank()) op.fault().Help("broadcast or reshape `{}` first", smaller.name());
  return false;
}

bool RequireSameSize(const CheckedOp& op, const Operand& a, size_t a_dim, const Operand& b,
                     size_t b_dim, Leeway leeway) {
  if (SizesMatch(a, a_dim, b, b_dim, leeway)) return true;
  const auto size_text = [&](const Operand& operand, size_t dim) {
    return Format("{}{}", operand.size(dim) == kUnbounded ? "at most " : "", operand.dim(dim));
  };
  return op.Fail(
      kOperand, b,
      "{} needs dimension {} of `{}` (`{}`) and dimension {} of `{}` (`{}`) to be equal, "
      "but they are {} and {}",
      op, a_dim, a.name(), a, b_dim, b.name(), b, size_text(a, a_dim), size_text(b, b_dim));
}

bool RequireArraysOfSameDims(const CheckedOp& op, size_t count, size_t first) {
  const Operand model = op.input(first);
  if (!RequireArray(op, model)) return false;
  for (size_t i = 1; i < count; ++i) {
    const Operand other = op.input(first + i);
    if (!RequireArray(op, other) || !RequireSameDims(op, model, other)) return false;
  }
  return true;
}

bool RequireCommonDims(const CheckedOp& op, const OperandRun& run, Dims& common) {
  if (op.is_hlo()) return true;
  for (size_t dim = 0; dim < common.rank(); ++dim) {
    if (dim == run.skipped) continue;
    Operand witness = op.input(run.first);
    for (size_t i = 1; i < run.count; ++i) {
      const Operand next = op.input(run.first + i);
      if (!RequireSameSize(op, witness, dim, next, dim, run.leeway)) return false;
      const bool is_tighter = !next.is_dynamic(dim) || witness.dim(dim) == kUnbounded ||
                              Exceeds(witness.dim(dim), next.dim(dim));
      if (witness.is_dynamic(dim) && is_tighter) witness = next;
    }
    common.Set(dim, witness.dim(dim), witness.is_dynamic(dim));
  }
  return true;
}

}  // namespace shape
