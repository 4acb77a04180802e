// Guards on operands. Each returns true, or else adds a fault to the op and returns false.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// `which` says what the operands are, such as "a source and a bound".
bool RequireOperandCount(const CheckedOp& op, size_t count, std::string_view which);
bool RequireOperandsFrom(const CheckedOp& op, size_t least);

// These take any operand, and pass only an array.
bool RequireArray(const CheckedOp& op, const Operand& operand);
bool RequireRank(const CheckedOp& op, const Operand& operand, size_t rank);
bool RequireRankFrom(const CheckedOp& op, const Operand& operand, size_t least);
bool RequireElement(const CheckedOp& op, const Operand& operand, Kinds kinds);
bool RequireElement(const CheckedOp& op, const Operand& operand, ElementId element);
// The kinds that XLA computes this op on. StableHLO's differ, and are in frame/op_traits.cpp.
inline bool RequireXlaElement(const CheckedOp& op, const Operand& operand, Kinds kinds) {
  return op.is_stablehlo() || RequireElement(op, operand, kinds);
}
// The complex type that is made of the operand's elements. False, with a fault, if there is none.
Element ComplexOf(const CheckedOp& op, const Operand& operand);
// All of the op's operands.
bool RequireArrays(const CheckedOp& op);
bool RequireArrayResult(const CheckedOp& op);

// These take arrays, and blame the second.
// In HLO floats of two precisions pass here, and CheckedOp::Produces decides whether the op may mix
// them. In StableHLO only `leeway` counts.
bool RequireSameElement(const CheckedOp& op, const Operand& a, const Operand& b,
                        Leeway leeway = kExact);
bool RequireIdenticalElement(const CheckedOp& op, const Operand& a, const Operand& b);
bool RequireSameRank(const CheckedOp& op, const Operand& a, const Operand& b);
bool RequireSameDims(const CheckedOp& op, const Operand& a, const Operand& b);
bool RequireSameSize(const CheckedOp& op, const Operand& a, size_t a_dim, const Operand& b,
                     size_t b_dim, Leeway leeway = kAnyBound);
// `count` operands are arrays, each with the dimensions of the first.
bool RequireArraysOfSameDims(const CheckedOp& op, size_t count, size_t first = 0);

// In StableHLO a `?` agrees with two sizes that differ, and one operand can tell what another
// leaves open. So this compares `count` operands of one rank all at once, in all but `skipped`.
// `common` starts as the first's dimensions, and takes on the most exact of each.
struct OperandRun {
  size_t first = 0;
  size_t count;
  Leeway leeway = kExact;
  size_t skipped = kMostDims;
};
bool RequireCommonDims(const CheckedOp& op, const OperandRun& run, Dims& common);

}  // namespace shape
