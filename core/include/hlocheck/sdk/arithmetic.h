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

}  // namespace hlocheck::sdk
