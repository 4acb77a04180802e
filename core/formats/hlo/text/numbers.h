// The floating-point numbers of literals and attributes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

// A number that has been recognized but not converted, since most never need to be.
struct Number {
  std::string_view text;
  bool is_finite = true;
  // Its magnitude is below ten to this power.
  int64_t decimal_digits = 0;
  uint64_t nan_payload = 0;  // Of `nan(0x...)`.

  // Infinite if a double cannot hold it.
  double Value() const;
};

std::optional<Number> EatNumber(Scanner& in);

double ExpectReal(Parser& in);

}  // namespace hlocheck::hlo
