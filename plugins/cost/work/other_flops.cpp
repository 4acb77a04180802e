// Arithmetic outside matmuls. Each operation on a float counts 1, be it an `add` or a `tanh`.
#include <cmath>

#include "op_work.h"

namespace hlocheck::cost {
namespace {

std::optional<double> PerElement(Value value, double flops = 1) {
  const Element element = value.type().element();
  if (!element || (!element.is_float() && !element.is_complex())) return 0;
  const std::optional<double> elements = ElementsOf(value.type());
  return elements ? std::optional(*elements * flops) : std::nullopt;
}

double ProductOf(Ints sizes) { return static_cast<double>(SaturatingProduct(sizes)); }

double MatrixOrder(Op op) {
  const Ints dims = op.operand(0).type().dims();
  return dims.empty() ? 0 : static_cast<double>(dims.back());
}

std::optional<double> ReduceWindowFlops(Op op) {
  const Type type = op.type().is_tuple() ? op.type().members().front() : op.type();
  const std::optional<double> windows = ElementsOf(type);
  if (!windows) return {};
  const bool is_float = type.element().is_float() || type.element().is_complex();
  return is_float ? *windows * ProductOf(op.ints("window_dimensions"_key)) : 0;
}

bool OnlyHoldsData(std::string_view target) {
  return IsAnnotation(target) || IsPlacement(target) || target == "AllocateBuffer" ||
         target.starts_with("X64");
}

}  // namespace

std::optional<double> OtherFlopsOf(Op op) {
  if (op.opcode().is_elementwise()) {
    const bool only_moves = op.is("convert"_op, "copy"_op, "select"_op, "real"_op, "imag"_op);
    if (only_moves || op.operands().empty()) return 0;
    // A clamp's bounds may be scalars.
    return PerElement(op.operand(op.is("clamp"_op) ? 1 : 0));
  }
  if (op.is("custom-call"_op)) return OnlyHoldsData(CallTargetOf(op)) ? 0 : std::optional<double>();
  if (op.is("opaque"_op, "map"_op, "scan"_op, "chlo.scan"_op)) return {};
  if (op.operands().empty()) return 0;

  if (op.is("reduce"_op)) return PerElement(op.operand(0));
  if (op.is("reduce-window"_op)) return ReduceWindowFlops(op);
  if (op.is("select-and-scatter"_op))
    return PerElement(op.operand(1), ProductOf(op.ints("window_dimensions"_key)));
  if (op.is("scatter"_op)) return PerElement(op.operands().back());
  if (op.is("fft"_op))
    return PerElement(op.operand(0),
                      5 * std::log2(std::max(ProductOf(op.ints("fft_length"_key)), 1.0)));
  if (op.is("cholesky"_op)) return PerElement(op.operand(0), MatrixOrder(op) / 3);
  if (op.is("triangular-solve"_op)) return PerElement(op.operand(1), MatrixOrder(op));
  return 0;
}

}  // namespace hlocheck::cost
