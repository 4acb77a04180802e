#include "core/ir/vocabulary.h"

#include <array>

#include "core/support/word_index.h"

namespace hlocheck {
namespace {

constexpr uint32_t kEffect = HLOCHECK_TRAIT_EFFECT;
constexpr uint32_t kElementwise = HLOCHECK_TRAIT_ELEMENTWISE;
constexpr uint32_t kPassesOn = HLOCHECK_TRAIT_PASSES_ON;
constexpr uint32_t kMovesElements = HLOCHECK_TRAIT_MOVES_ELEMENTS;
constexpr uint32_t kCollective = HLOCHECK_TRAIT_COLLECTIVE;
constexpr uint32_t kTerminator = HLOCHECK_TRAIT_TERMINATOR;

constexpr std::array<OpcodeInfo, opcode::kCount> kOpcodes{{
#define OP(enumerator, name, operand_count, traits, ...) {name, operand_count, traits},
#include "core/ir/opcodes.def"
#undef OP
}};

constexpr std::array<KeyInfo, key::kCount> kKeys{{
#define KEY(enumerator, name, kind) {name, AttributeKind::kind},
#include "core/ir/keys.def"
#undef KEY
}};

using element::kF32;
using element::kF64;
constexpr std::array<ElementInfo, element::kCount> kElements{{
#define ELEMENT(enumerator, hlo, mlir, kind, bits, exponent, mantissa, component) \
  {hlo, mlir, {HLOCHECK_ELEMENT_##kind, bits, exponent, mantissa, component, kNone, kNone}},
#include "core/ir/elements.def"
#undef ELEMENT
}};

constexpr WordIndex kOpcodeIndex(kOpcodes, &OpcodeInfo::name);
constexpr WordIndex kKeyIndex(kKeys, &KeyInfo::name);
constexpr WordIndex kHloElementIndex(kElements, &ElementInfo::hlo_name);
constexpr WordIndex kMlirElementIndex(kElements, &ElementInfo::mlir_name);

}  // namespace

std::span<const OpcodeInfo> Opcodes() { return kOpcodes; }
std::span<const KeyInfo> Keys() { return kKeys; }
std::span<const ElementInfo> Elements() { return kElements; }

Id FindOpcode(std::string_view name) { return kOpcodeIndex.Find(name); }
KeyId FindKey(std::string_view name) { return kKeyIndex.Find(name); }

ElementId FindElement(Dialect dialect, std::string_view name) {
  return (dialect == Dialect::kHlo ? kHloElementIndex : kMlirElementIndex).Find(name);
}

}  // namespace hlocheck
