// Which attributes there are and who takes them, worked out from the tables at compile time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/ir/vocabulary.h"

namespace hlocheck::hlo {

enum class Syntax : uint8_t {
  // These mean the same wherever they are spelled, and nothing that follows can extend them.
  kAnyCaseWord,
  kAnyCaseWords,
  kBool,
  kBools,
  kDimLabels,
  kDomain,
  kDonors,
  kEntryLayout,
  kFloat,
  kFrontendAttributes,
  kInt,
  kInt32,
  kIntLists,
  kInts,
  kModuleAliases,
  kOneInt,
  kOperandAliases,
  kOrigin,
  kPadding,
  kPairs,
  kRecoveryTable,
  kReplicaGroups,
  kResultAccuracy,
  kShapes,
  kSharding,
  kSkipped,
  kSlice,
  kSomeInts,
  kSparsity,
  kStatistics,
  kString,
  kStringOrJson,
  kWindow,
  kWord,
  // These must be read each time.
  kCallee,
  kCallees,
  kLiteral,
  kMetadata,
  kPredecessors,
  kShape,
};

constexpr bool IsReusable(Syntax syntax) { return syntax < Syntax::kCallee; }

struct AttributeInfo {
  std::string_view id;
  std::string_view name;
  Syntax syntax;
  KeyId key;
  std::string_view enumerators;
};

// An index into kAttributes.
using AttributeRow = uint8_t;

namespace table {
using namespace key;
constexpr std::string_view NameIn(std::string_view id) { return id.substr(0, id.find(':')); }
inline constexpr AttributeInfo kAttributes[] = {
#define ENUMERATION(id, syntax, key, enumerators) \
  {id, NameIn(id), Syntax::syntax, key, enumerators},
#define ATTRIBUTE(id, syntax, key) ENUMERATION(id, syntax, key, "")
#include "core/formats/hlo/attributes.def"
#undef ATTRIBUTE
#undef ENUMERATION
};
}  // namespace table
using table::kAttributes;

// Takes the first of the space-separated `words`.
constexpr std::string_view PopWord(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(word.size() + (word.size() < words.size() ? 1 : 0));
  return word;
}

// An id that no row has fails to compile.
consteval AttributeRow RowOf(std::string_view id) {
  AttributeRow row = 0;
  while (kAttributes[row].id != id) ++row;
  return row;
}

class AttributeSet {
 public:
  constexpr bool Has(AttributeRow row) const { return (bits_[row / 64] >> row % 64 & 1U) != 0; }
  constexpr void Add(AttributeRow row) { bits_[row / 64] |= uint64_t{1} << row % 64; }
  constexpr bool empty() const { return (bits_[0] | bits_[1]) == 0; }

  constexpr AttributeSet operator|(AttributeSet other) const {
    other.bits_ = {bits_[0] | other.bits_[0], bits_[1] | other.bits_[1]};
    return other;
  }
  constexpr AttributeSet operator-(AttributeSet other) const {
    other.bits_ = {bits_[0] & ~other.bits_[0], bits_[1] & ~other.bits_[1]};
    return other;
  }

  // Removes the first row and gives it.
  constexpr AttributeRow Pop() {
    const int word = bits_[0] != 0 ? 0 : 1;
    const int bit = std::countr_zero(bits_[word]);
    bits_[word] &= bits_[word] - 1;
    return static_cast<AttributeRow>(64 * word + bit);
  }

 private:
  static_assert(std::size(kAttributes) <= 128);
  std::array<uint64_t, 2> bits_{};
};

// The attributes that an op, a computation or a module takes.
struct AttributeRules {
  AttributeSet allowed;
  AttributeSet required;

  constexpr AttributeRules operator|(const AttributeRules& other) const {
    return {allowed | other.allowed, required | other.required};
  }
};

// `ids` has spaces between them, and `?` after each that is optional.
consteval AttributeRules RulesOf(std::string_view ids) {
  AttributeRules rules;
  while (!ids.empty()) {
    const std::string_view id = PopWord(ids);
    const AttributeRow row = RowOf(id.substr(0, id.find('?')));
    rules.allowed.Add(row);
    if (!id.ends_with('?')) rules.required.Add(row);
  }
  return rules;
}

// Whether HLO text has this opcode.
bool IsHloOpcode(Id opcode);

// With the attributes that every op takes.
const AttributeRules& RulesOfOpcode(Id opcode);

}  // namespace hlocheck::hlo
