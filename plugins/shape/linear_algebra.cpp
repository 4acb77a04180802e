// Ops on batches of square matrices.
#include "family.h"

namespace shape {
namespace {

bool RequireSquareMatrices(const Subject& op, const Operand& a) {
  if (!RequireElement(op, a, kInexact) || !RequireRankFrom(op, a, 2)) return false;
  return SizesAgree(a.dim(a.rank() - 2), a.dim(a.rank() - 1)) ||
         op.Fail(kOperand, a, "{} needs square matrices in the last two dimensions, but {}", op,
                 a.described());
}

bool CheckCholesky(const Subject& op) {
  return RequireSquareMatrices(op, op.input(0)) && op.Produces(op.input(0));
}

bool CheckTriangularSolve(const Subject& op) {
  const Operand a = op.input(0);
  const Operand b = op.input(1);
  if (!RequireSquareMatrices(op, a) || !RequireArray(op, b) || !RequireIdenticalElement(op, a, b) ||
      !RequireSameRank(op, a, b)) {
    return false;
  }
  const size_t rows = a.rank() - 2;
  for (size_t batch = 0; batch < rows; ++batch) {
    if (!RequireSameSize(op, a, batch, b, batch)) return false;
  }
  const bool is_left = op.flag("left_side"_key);
  if (!RequireSameSize(op, a, rows + 1, b, is_left ? rows : rows + 1)) {
    return op.fault().Help("with `left_side={}`, `{}` multiplies from the {}",
                           is_left ? "true" : "false", a.name(), is_left ? "left" : "right");
  }
  const std::string_view transpose = op.string("transpose_a"_key);
  if (transpose.empty() || transpose == "TRANSPOSE_INVALID") {
    return op.Fail(kAttribute, op.place("transpose_a"_key),
                   "{} needs `transpose_a` to be `NO_TRANSPOSE`, `TRANSPOSE` or `ADJOINT`", op);
  }
  return op.Produces(b);
}

const OpCheck kCholesky(kResult, {"cholesky"}, Infer<CheckCholesky>);
const OpCheck kTriangularSolve(kResult, {"triangular-solve"}, Infer<CheckTriangularSolve>);

}  // namespace
}  // namespace shape
