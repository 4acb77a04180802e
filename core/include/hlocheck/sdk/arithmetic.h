// Arithmetic on numbers from a file, which may be of any size.
#pragma once

#include <cstdint>

#include "base.h"

namespace hlocheck::sdk {

// INT64_MAX if it overflows, in either direction.
inline int64_t SaturatingProduct(int64_t a, int64_t b) {
  int64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

inline int64_t SaturatingProduct(Ints factors) {
  int64_t product = 1;
  for (const int64_t factor : factors) product = SaturatingProduct(product, factor);
  return product;
}

// Likewise.
inline int64_t SaturatingSum(int64_t a, int64_t b) {
  int64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

// For `a` that is not negative, and `b` that is positive.
inline int64_t DivideRoundingUp(int64_t a, int64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

// Of `count` elements that each take `bits`, with no padding between them.
inline int64_t BytesOfElements(int64_t count, int64_t bits) {
  return SaturatingSum(SaturatingProduct(count / 8, bits),
                       DivideRoundingUp(SaturatingProduct(count % 8, bits), 8));
}

// What an element takes in memory, unless a layout packs it.
inline int64_t StoredBytes(int64_t element_bits) { return DivideRoundingUp(element_bits, 8); }

// The same in bits, or a layout's `packed_bits` if that is not 0.
inline int64_t StoredBits(int64_t element_bits, int64_t packed_bits) {
  return packed_bits > 0 ? packed_bits : StoredBytes(element_bits) * 8;
}

}  // namespace hlocheck::sdk
