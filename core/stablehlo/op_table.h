// The rows of core/ir/mlir_ops.def.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/ir/vocabulary.h"

namespace hlocheck::stablehlo {

// Counts other than kVariadic that are not one number.
inline constexpr int kOneOrMore = -2;
inline constexpr int kTwoOrMore = -3;
inline constexpr int kOddCount = -4;   // And at least three.
inline constexpr int kEvenCount = -5;  // And at least two.

// A form is how an op's custom syntax goes on after its name. It is made of these words:
//   %  %*  %,     an operand; any number with commas between them; with a comma after each
//   $name         the value of that attribute
//   {}            any further attributes
//   [? ... ?]     a part that may be left out
//   :name         the types, in one of the layouts of text/signatures.cpp
//   <name>        a part that has code of its own, in text/forms.cpp
// Any other word stands for itself.
struct OpInfo {
  std::string_view name;
  uint16_t opcode;
  int operands;
  int results;
  int regions;
  std::string_view attributes;
  std::string_view form;
};

std::span<const OpInfo> OpInfos();

// By its whole name, or null.
const OpInfo* FindOp(std::string_view name);

// Whether every op of the dialect of the op `name` is in the table.
bool IsOfKnownDialect(std::string_view name);

// Removes the first word from `words` and returns it.
constexpr std::string_view TakeWord(std::string_view& words) {
  size_t size = 0;
  while (size < words.size() && words[size] != ' ') ++size;
  const std::string_view word = words.substr(0, size);
  words.remove_prefix(size < words.size() ? size + 1 : size);
  return word;
}

}  // namespace hlocheck::stablehlo
