// Numbers, which MLIR writes before the type that they must suit.
#pragma once

#include <cstdint>

#include "core/formats/mlir/text/parser.h"

namespace hlocheck::stablehlo {

struct Number {
  enum Kind : uint8_t { kAbsent, kDecimal, kHex, kFloat, kBool };

  bool is_integer() const { return kind == kDecimal || kind == kHex; }
  int64_t AsInteger() const {
    return static_cast<int64_t>(is_negative ? 0 - magnitude : magnitude);
  }
  // A hexadecimal number gives the bits of `element`.
  double AsReal(const Module& module, ElementId element) const;

  Kind kind = kAbsent;
  bool is_negative = false;
  bool is_huge = false;    // Its magnitude has more than 64 bits.
  uint64_t magnitude = 0;  // Unless it is a float.
  Span span;
};

// Stays where it is if no number comes next.
Number EatNumber(Scanner& in);

// The extremes of a run of numbers, which tell whether all of them suit a type.
class NumberSummary {
 public:
  void Add(const Number& number) {
    if (first_[number.kind].empty()) first_[number.kind] = number.span;
    if (!number.is_integer()) return;
    Number& extreme = number.is_negative ? least_ : greatest_;
    if (!extreme.is_huge &&
        (number.is_huge || number.magnitude > extreme.magnitude || extreme.span.empty())) {
      extreme = number;
    }
  }

  // Reports the first that does not. It takes any numbers for a type that it does not know.
  bool Suits(Parser& in, ElementId element, ReaderRule rule) const;

 private:
  std::array<Span, Number::kBool + 1> first_{};  // By kind.
  Number least_;                                 // Of the negative integers.
  Number greatest_;                              // Of the other integers.
};

// Whether it is a float, an integer or `index`.
bool IsNumeric(const Module& module, ElementId element);

}  // namespace hlocheck::stablehlo
