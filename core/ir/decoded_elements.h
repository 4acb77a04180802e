// Where a reader puts the elements of a literal that a plugin has asked for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/ir/module.h"

namespace hlocheck {

// Of at most 8 bytes.
inline uint64_t LittleEndian(std::string_view bytes) {
  uint64_t bits = 0;
  for (size_t i = bytes.size(); i-- > 0;) bits = bits << 8U | static_cast<uint8_t>(bytes[i]);
  return bits;
}

// The number whose bits in the float type `element` are `bits`.
double FloatFromBits(const Module& module, ElementId element, uint64_t bits);

// The nearest number of the float type `element`, with ties to even. One that is too large becomes
// infinity or, in a type that has none, its NaN or else its largest.
double RoundToFloat(const Module& module, ElementId element, double value);

// Fills whichever of two lists is not empty.
class DecodedElements {
 public:
  DecodedElements(const Module& module, ElementId element, std::span<int64_t> ints,
                  std::span<double> reals)
      : module_(module), element_(element), ints_(ints), reals_(reals) {}

  size_t size() const { return std::max(ints_.size(), reals_.size()); }
  bool is_float() const { return record().kind == HLOCHECK_ELEMENT_FLOAT; }

  void SetBits(size_t index, uint64_t bits);
  // Of a number as it is written, which need not be one of the type.
  void SetReal(size_t index, double value);
  void RepeatFirst();

 private:
  void Store(size_t index, double value);
  const Element& record() const { return module_.elements[element_]; }

  const Module& module_;
  ElementId element_;
  std::span<int64_t> ints_;
  std::span<double> reals_;
};

}  // namespace hlocheck
