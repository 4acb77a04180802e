// Guards on operands. Each returns true, or else adds a fault to the op and returns false.
#pragma once

#include "subject.h"

namespace shape {

// A set of kinds of element type.
using Kinds = unsigned;
inline constexpr Kinds kPred = 1 << HLOCHECK_ELEMENT_BOOL;
inline constexpr Kinds kSigned = 1 << HLOCHECK_ELEMENT_SIGNED;
inline constexpr Kinds kUnsigned = 1 << HLOCHECK_ELEMENT_UNSIGNED;
inline constexpr Kinds kFloat = 1 << HLOCHECK_ELEMENT_FLOAT;
inline constexpr Kinds kComplex = 1 << HLOCHECK_ELEMENT_COMPLEX;
inline constexpr Kinds kInteger = kSigned | kUnsigned;
inline constexpr Kinds kInexact = kFloat | kComplex;
inline constexpr Kinds kNumber = kInteger | kInexact;

inline bool IsOf(Element element, Kinds kinds) { return (kinds >> element.kind() & 1) != 0; }
// Such as "integer or floating-point".
std::string KindsText(Kinds kinds);

// `which` says what the operands are, such as "a source and a bound".
bool RequireOperandCount(const Subject& op, size_t count, std::string_view which);
bool RequireOperandsFrom(const Subject& op, size_t least);

// These take any operand, and pass only an array.
bool RequireArray(const Subject& op, const Operand& operand);
bool RequireRank(const Subject& op, const Operand& operand, size_t rank);
bool RequireRankFrom(const Subject& op, const Operand& operand, size_t least);
bool RequireElement(const Subject& op, const Operand& operand, Kinds kinds);
bool RequireElement(const Subject& op, const Operand& operand, ElementId element);
// The complex type that is made of the operand's elements. False, with a fault, if there is none.
Element ComplexOf(const Subject& op, const Operand& operand);
// All of the op's operands.
bool RequireArrays(const Subject& op);
bool RequireArrayResult(const Subject& op);

// These take arrays, and blame the second.
// Floats of two precisions pass here. Subject::Produces decides whether the op may mix them.
bool RequireSameElement(const Subject& op, const Operand& a, const Operand& b);
bool RequireIdenticalElement(const Subject& op, const Operand& a, const Operand& b);
bool RequireSameRank(const Subject& op, const Operand& a, const Operand& b);
bool RequireSameDims(const Subject& op, const Operand& a, const Operand& b);
bool RequireSameSize(const Subject& op, const Operand& a, size_t a_dim, const Operand& b,
                     size_t b_dim);
// The first `count` operands are arrays of one size.
bool RequireArraysOfSameDims(const Subject& op, size_t count);

}  // namespace shape
