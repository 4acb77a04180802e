// Matrix products: plain, ragged and scaled.
#include "../guards/family.h"
#include "../guards/quantized_ops.h"
#include "dot_algorithm.h"
#include "product.h"

namespace shape {
namespace {

struct Factor {
  operator detail::DotFactor() const { return {array, batch, contracting}; }
  DimSet paired() const { return SetOf(batch, contracting); }

  Operand array;
  IntList batch;
  IntList contracting;
};

struct Factors {
  explicit Factors(const CheckedOp& op)
      : lhs{op.input(0), op.list("lhs_batch_dims"_key), op.list("lhs_contracting_dims"_key)},
        rhs{op.input(1), op.list("rhs_batch_dims"_key), op.list("rhs_contracting_dims"_key)} {}

  Factor lhs;
  Factor rhs;
};

bool RequireFactor(const CheckedOp& op, const Factor& factor) {
  const bool is_left = factor.array.index == 0;
  const CheckedOp unique = op.Citing(is_left ? "C3" : "C4");
  return RequireArray(op, factor.array) &&
         RequireInRange(op.Citing(is_left ? "C5" : "C7"), factor.batch, factor.array) &&
         RequireDistinct(unique, factor.batch) &&
         RequireInRange(op.Citing(is_left ? "C6" : "C8"), factor.contracting, factor.array) &&
         RequireDistinct(unique, factor.contracting) &&
         RequireDisjoint(unique, factor.batch, factor.contracting);
}

bool RequirePairedSizes(const CheckedOp& op, const Factors& factors, IntList Factor::*role,
                        Leeway leeway) {
  const IntList& left = factors.lhs.*role;
  const IntList& right = factors.rhs.*role;
  for (size_t i = 0; i < left.size(); ++i) {
    if (RequireSameSize(op, factors.lhs.array, left[i], factors.rhs.array, right[i], leeway))
      continue;
    return op.fault().Help("{} and {} pair them", left.described(), right.described());
  }
  return true;
}

bool RequireFactors(const CheckedOp& op, const Factors& factors) {
  const auto& [lhs, rhs] = factors;
  return RequireFactor(op, lhs) && RequireFactor(op, rhs) &&
         RequireSameLength(op.Citing("C1"), lhs.batch, rhs.batch) &&
         RequireSameLength(op.Citing("C2"), lhs.contracting, rhs.contracting) &&
         RequirePairedSizes(op.Citing("C9"), factors, &Factor::batch, kExact) &&
         RequirePairedSizes(op.Citing("C10"), factors, &Factor::contracting, kAnyBound) &&
         RequirePrecisions(op.Citing("C11"));
}

// After `dims` come the batch dimensions, then the free ones of each factor.
bool ProducesDot(const CheckedOp& op, const Factors& factors, Dims& dims, Ints rhs_groups = {}) {
  const auto& [lhs, rhs] = factors;
  detail::AddDotDims(dims, lhs, rhs, rhs_groups);
  return ProducesProducts(op.Citing("C12"), lhs.array, rhs.array, dims);
}

// `stablehlo.dot` has no dimension numbers, and multiplies only vectors and matrices.
bool CheckPlainDot(const CheckedOp& op, const Factors& factors) {
  for (const Operand& array : {factors.lhs.array, factors.rhs.array}) {
    if (array.rank() == 1 || array.rank() == 2) continue;
    return op.Fail(kOperand, array, "{} needs a vector or a matrix, but {}", op, array.described())
        .Help("stablehlo.dot_general takes any rank");
  }
  Dims dims;
  return RequireSameSize(op, factors.lhs.array, factors.lhs.array.rank() - 1, factors.rhs.array,
                         0) &&
         RequireFactors(op, factors) && ProducesDot(op, factors, dims);
}

bool CheckDot(const CheckedOp& op) {
  const Factors factors(op);
  if (op.is_stablehlo() && BareName(op) == "dot") return CheckPlainDot(op, factors);
  Dims dims;
  return RequireFactors(op, factors) &&
         (op.is_hlo() ||
          (RequireDotAlgorithm(op) && RequireQuantizedDot(op, factors.rhs.contracting))) &&
         ProducesDot(op, factors, dims);
}

// Group sizes are one vector for all, or a vector for each index of the dimensions that come before
// the ragged one: the batch dimensions, then those of its own kind.
bool RequireGroupSizes(const CheckedOp& op, const Factor& lhs, int64_t ragged,
                       const Operand& sizes) {
  if (sizes.rank() == 1) return true;
  Dims expected;
  const auto add_until_ragged = [&](Ints dims) {
    for (const int64_t dim : dims) {
      if (dim == ragged) return;
      expected.AddFrom(lhs.array, dim);
    }
  };
  add_until_ragged(lhs.batch);
  const DimSet paired = lhs.paired();
  if (SetOf(lhs.contracting)[ragged]) add_until_ragged(lhs.contracting);
  for (int64_t dim = 0; dim < ragged && !paired[ragged]; ++dim) {
    if (!paired[dim]) expected.AddFrom(lhs.array, dim);
  }
  expected.AddFrom(sizes, sizes.rank() - 1);
  const Leeway leeway = op.is_hlo() ? kCompatible : kExact;
  return op.Match(sizes, expected.Of(sizes.element()), leeway) ||
         op.Fail(kOperand, sizes, "{} needs its group sizes as a vector or as `{}`, but {}", op,
                 expected.Of(sizes.element()), sizes.described());
}

bool CheckRaggedDot(const CheckedOp& op) {
  const Factors factors(op);
  const auto& [lhs, rhs] = factors;
  const Operand sizes = op.input(2);
  const IntList ragged = op.list("lhs_ragged_dims"_key);
  const IntList groups = op.list("rhs_group_dims"_key);
  if (!RequireFactors(op, factors) || !RequireRankFrom(op, sizes, 1) ||
      !RequireOneEntry(op, ragged) || !RequireInRange(op, ragged, lhs.array) ||
      !RequireGroupSizes(op, lhs, ragged[0], sizes) || !RequireInRange(op, groups, rhs.array) ||
      !RequireDisjoint(op, rhs.batch, groups) || !RequireDisjoint(op, rhs.contracting, groups)) {
    return false;
  }
  const size_t group_dim = sizes.rank() - 1;
  const bool is_free = !lhs.paired()[ragged[0]];
  if (groups.size() != (is_free ? 1 : 0)) {
    return op.Fail(kDimensionList, op.place(groups.key),
                   "{} must name {} dimension, since the ragged one is {}", groups.described(),
                   is_free ? "one" : "no",
                   is_free ? "neither batch nor contracting" : "batch or contracting");
  }
  if (is_free && !RequireSameSize(op, rhs.array, groups[0], sizes, group_dim)) {
    return op.fault().Help("both are the number of groups");
  }
  Dims dims;
  detail::AddRaggedGroups(dims, lhs, ragged[0], sizes);
  return ProducesDot(op, factors, dims, groups);
}

// A `bf16` factor goes unscaled by having a single `bf16` as its scale.
bool IsPlaceholder(const Operand& scale, const Operand& array) {
  return array.element() == "bf16"_element && scale.element() == array.element() &&
         scale.element_count() == 1 && array.element_count() != 1;
}

bool RequireScale(const CheckedOp& op, const Factor& factor, const Operand& scale) {
  const Operand& array = factor.array;
  if (!RequireArray(op, scale)) return false;
  if (IsPlaceholder(scale, array)) return true;
  if (!RequireSameRank(op, array, scale) || !RequireOneEntry(op, factor.contracting)) return false;
  for (size_t dim = 0; dim < array.rank(); ++dim) {
    if (array.size(dim) == kUnbounded || (op.is_stablehlo() && scale.is_dynamic(dim))) continue;
    if (scale.dim(dim) != 0 && array.dim(dim) % scale.dim(dim) == 0) continue;
    return op.Fail(kOperand, scale,
                   "a scale must divide its operand in dimension {}, but {} and {}", dim,
                   scale.described(), array.described());
  }
  return true;
}

bool RequireScaledDot(const CheckedOp& op) {
  const Factors factors(op);
  const Operand lhs_scale = op.input(2);
  const Operand rhs_scale = op.input(3);
  if (!RequireFactors(op, factors) || !RequireScale(op, factors.lhs, lhs_scale) ||
      !RequireScale(op, factors.rhs, rhs_scale)) {
    return false;
  }
  if (lhs_scale.is_scalar() && rhs_scale.is_scalar()) {
    return op.Fail(kOperand, rhs_scale, "{} scales nothing: both of its scales are scalars", op)
        .Help("use a dot");
  }
  Dims dims;
  return ProducesDot(op, factors, dims);
}

bool CheckScaledDot(const CheckedOp& op) { return op.CheckUnlessMhlo(RequireScaledDot); }

const OpCheck kDot(kResult, {"dot"}, Run<CheckDot>);
const OpCheck kRaggedDot(kResult, {"ragged-dot"}, Run<CheckRaggedDot>);
const OpCheck kScaledDot(kResult, {"scaled-dot"}, Run<CheckScaledDot>);

}  // namespace
}  // namespace shape
