// Sorts types into classes, so that what an op accepts is a set of bits.
#pragma once

#include <string>
#include <vector>

#include "shape.h"

namespace shape {

// A set of kinds of element type.
using Kinds = unsigned;
inline constexpr Kinds kPred = 1 << HLOCHECK_ELEMENT_BOOL;
inline constexpr Kinds kSigned = 1 << HLOCHECK_ELEMENT_SIGNED;
inline constexpr Kinds kUnsigned = 1 << HLOCHECK_ELEMENT_UNSIGNED;
inline constexpr Kinds kFloat = 1 << HLOCHECK_ELEMENT_FLOAT;
inline constexpr Kinds kComplex = 1 << HLOCHECK_ELEMENT_COMPLEX;
inline constexpr Kinds kQuantized = 1 << HLOCHECK_ELEMENT_QUANTIZED;
inline constexpr Kinds kInteger = kSigned | kUnsigned;
inline constexpr Kinds kInexact = kFloat | kComplex;
inline constexpr Kinds kNumber = kInteger | kInexact;

inline bool IsOf(Element element, Kinds kinds) { return (kinds >> element.kind() & 1) != 0; }
// Such as "integer or floating-point".
std::string KindsText(Module module, Kinds kinds);

// All that sets a StableHLO type apart: its element's kind, and any of these. A place accepts a
// type if it allows each of the type's classes.
using Classes = unsigned;
inline constexpr Classes kPerAxis = 1 << 8;  // In place of kQuantized.
inline constexpr Classes kIndexElement = 1 << 9;
inline constexpr Classes kOddInteger = 1 << 10;  // Such as `i3` or `si32`.
inline constexpr Classes kForeignElement = 1 << 11;
inline constexpr Classes kMisquantized = 1 << 12;
inline constexpr Classes kOneBound = 1 << 13;  // Its only dynamic dimension has a bound.
inline constexpr Classes kDynamic = 1 << 14;   // In any other way.
inline constexpr Classes kUnranked = 1 << 15;
inline constexpr Classes kTokenType = 1 << 16;
inline constexpr Classes kTupleType = 1 << 17;
inline constexpr Classes kBufferType = 1 << 18;
inline constexpr Classes kFutureType = 1 << 19;
inline constexpr Classes kForeignType = 1 << 20;

inline constexpr Classes kElementClasses = kOneBound - 1;
// Those that tell what a value is, rather than what it holds or how much.
inline constexpr Classes kFormClasses = ~(kUnranked - 1);

// The classes of each of a module's types, worked out once.
class TypeClasses {
 public:
  explicit TypeClasses(Module module);

  Classes Of(Type type) const { return by_type_[type.id()]; }
  Classes Of(const Shape& shape) const { return shape.type() ? Of(shape.type()) : Classify(shape); }

  bool has_quantized() const { return has_quantized_; }

  // What a place that allows `allowed` needs and `shape` lacks, such as "a static shape".
  std::string Need(const Shape& shape, Classes allowed) const;

 private:
  Classes Classify(const Shape& shape) const;

  Module module_;
  std::vector<Classes> by_element_;
  std::vector<Classes> by_type_;
  bool has_quantized_ = false;
};

}  // namespace shape
