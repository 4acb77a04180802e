// The opcodes, attribute keys and element types that every module shares.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/ir/arity.h"
#include "core/ir/attribute.h"
#include "core/ir/ids.h"

namespace hlocheck {

namespace opcode {
enum : uint16_t {
#define OP(enumerator, ...) enumerator,
#include "core/ir/opcodes.def"
#undef OP
  kCount
};
}  // namespace opcode

namespace key {
enum : KeyId {
#define KEY(enumerator, ...) enumerator,
#include "core/ir/keys.def"
#undef KEY
  kCount
};
}  // namespace key

namespace element {
enum : ElementId {
#define ELEMENT(enumerator, ...) enumerator,
#include "core/ir/elements.def"
#undef ELEMENT
  kCount
};
}  // namespace element

struct OpcodeInfo {
  std::string_view name;
  int operand_count;  // Or another arity.
  uint32_t traits;    // HLOCHECK_TRAIT_*
};

struct KeyInfo {
  std::string_view name;
  AttributeKind kind;
};

struct ElementInfo {
  std::string_view hlo_name;
  std::string_view mlir_name;
  Element record;
};

// Each is indexed by id.
std::span<const OpcodeInfo> Opcodes();
std::span<const KeyInfo> Keys();
std::span<const ElementInfo> Elements();

// Each gives kNone for a name that it does not know.
Id FindOpcode(std::string_view name);
KeyId FindKey(std::string_view name);
ElementId FindElement(Dialect dialect, std::string_view name);
// By its name in either format.
inline ElementId FindElement(std::string_view name) {
  const ElementId found = FindElement(Dialect::kHlo, name);
  return found != kNone ? found : FindElement(Dialect::kStablehlo, name);
}

}  // namespace hlocheck
