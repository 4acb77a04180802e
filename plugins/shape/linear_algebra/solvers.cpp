// Ops on batches of square matrices.
#include "../guards/family.h"

namespace shape {
namespace {

bool RequireSquareMatrices(const CheckedOp& op, const Operand& a) {
  if (!RequireXlaElement(op, a, kInexact) || !RequireRankFrom(op.Citing("C2"), a, 2)) return false;
  return SizesAgree(a.size(a.rank() - 2), a.size(a.rank() - 1)) ||
         op.Citing("C3").Fail(kOperand, a,
                              "{} needs square matrices in the last two dimensions, but {}", op,
                              a.described());
}

bool CheckCholesky(const CheckedOp& op) {
  return RequireSquareMatrices(op, op.input(0)) && op.Citing("C1").Produces(op.input(0));
}

bool CheckTriangularSolve(const CheckedOp& op) {
  const Operand a = op.input(0);
  const Operand b = op.input(1);
  if (!RequireSquareMatrices(op, a) || !RequireArray(op, b) ||
      !RequireIdenticalElement(op.Citing("C1"), a, b) || !RequireSameRank(op.Citing("C2"), a, b)) {
    return false;
  }
  const size_t rows = a.rank() - 2;
  for (size_t batch = 0; batch < rows; ++batch) {
    if (!RequireSameSize(op.Citing("C3"), a, batch, b, batch)) return false;
  }
  const bool is_left = op.flag("left_side"_key);
  if (!RequireSameSize(op.Citing("C3"), a, rows + 1, b, is_left ? rows : rows + 1)) {
    return op.fault().Help("with {}, `{}` multiplies from the {}",
                           op.Spelled("left_side"_key, is_left ? "true" : "false"), a.name(),
                           is_left ? "left" : "right");
  }
  const std::string_view transpose = op.string("transpose_a"_key);
  if (transpose.empty() || transpose == "TRANSPOSE_INVALID") {
    return op.Citing("I6").Fail(
        kAttribute, op.place("transpose_a"_key),
        "{} needs `transpose_a` to be `NO_TRANSPOSE`, `TRANSPOSE` or `ADJOINT`", op);
  }
  return op.Citing("C4").Produces(b);
}

const OpCheck kCholesky(kResult, {"cholesky"}, Run<CheckCholesky>);
const OpCheck kTriangularSolve(kResult, {"triangular-solve"}, Run<CheckTriangularSolve>);

}  // namespace
}  // namespace shape
