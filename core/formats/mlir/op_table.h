// The rows of core/ir/mlir_ops.def and attributes.def.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/formats/mlir/attribute_maker.h"
#include "core/ir/vocabulary.h"

namespace hlocheck::stablehlo {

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

// By its whole name, or null. An op of MHLO or VHLO that has no row of its own has that of its
// namesake in StableHLO.
const OpInfo* FindOp(std::string_view name);

// An opcode by its name in either format, or kNone.
inline Id FindAnyOpcode(std::string_view name) {
  const OpInfo* known = FindOp(name);
  return known != nullptr && known->opcode != opcode::kOpaque ? Id{known->opcode}
                                                              : FindOpcode(name);
}

// Whether every op of the dialect of the op `name` is in the table.
bool IsOfKnownDialect(std::string_view name);

// The known dialect that the dialect of the op `name` is a slip for, or empty.
std::string_view MistypedDialect(std::string_view name);

// How an attribute gets into the IR.
enum class Translation : uint8_t {
  kKeep,
  kAsList,        // An integer becomes a list of one.
  kCallee,        // It names a function that must be defined.
  kCallees,       // A list of names of functions that may be defined.
  kEach,          // A list, whose items are of the subkind.
  kGroups,        // Replica groups, as a matrix or by a mesh's axes.
  kIntegerLists,  // A list of lists of integers.
  kLastOfTwo,     // The second of two integers.
  kLayouts,       // A list of vectors of `index`.
  kNumbered,      // An enumerator, which the generic form gives by its number.
  kOrDictionary,
  kPadding,      // The two columns of a matrix.
  kPairs,        // The rows of a matrix of two columns.
  kScalar,       // A number, which becomes a literal of rank 0.
  kSpread,       // A record's fields become the op's attributes.
  kUnlessFirst,  // An enumeration whose first enumerator says nothing.
};

struct AttributeInfo {
  std::string_view id;
  Subkind subkind;
  Translation translation;
  std::string_view own_key;

  constexpr std::string_view name() const { return id.substr(0, id.find(':')); }
  constexpr std::string_view key() const { return own_key.empty() ? name() : own_key; }
};

// `word` is one of OpInfo::attributes.
const AttributeInfo& AttributeOf(std::string_view word);
// The attribute of `op` that MLIR calls `name`, or null.
const AttributeInfo* FindAttributeOf(const OpInfo& op, std::string_view name);

// Removes the first word from `words` and returns it.
constexpr std::string_view TakeWord(std::string_view& words) {
  size_t size = 0;
  while (size < words.size() && words[size] != ' ') ++size;
  const std::string_view word = words.substr(0, size);
  words.remove_prefix(size < words.size() ? size + 1 : size);
  return word;
}

}  // namespace hlocheck::stablehlo
