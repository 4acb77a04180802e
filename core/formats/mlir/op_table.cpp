#include "core/formats/mlir/op_table.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/support/nearest.h"
#include "core/support/word_index.h"

namespace hlocheck::stablehlo {
namespace {

constexpr int kAsOpcode = -100;

constexpr int OperandsOfRow(int stated, uint16_t code) {
  constexpr int kOfOpcodes[] = {
#define OP(enumerator, name, operand_count, ...) operand_count,
#include "core/ir/opcodes.def"
#undef OP
  };
  return stated == kAsOpcode ? kOfOpcodes[code] : stated;
}

constexpr auto kOpInfos = std::to_array<OpInfo>({
#define AS(name, enumerator, operands, ...) \
  {name, opcode::enumerator, OperandsOfRow(operands, opcode::enumerator), __VA_ARGS__},
#define OWN(name, enumerator, traits, ...) AS(name, enumerator, __VA_ARGS__)
#include "core/ir/mlir_ops.def"
#undef OWN
#undef AS
});

constexpr auto kAttributeInfos = std::to_array<AttributeInfo>({
#define ATTRIBUTE(id, subkind, translation, key) \
  {id, Subkind::subkind, Translation::translation, key},
#include "core/formats/mlir/attributes.def"
#undef ATTRIBUTE
});

constexpr WordIndex kOpInfoIndex(kOpInfos, &OpInfo::name);
constexpr WordIndex kAttributeInfoIndex(kAttributeInfos, &AttributeInfo::id);

constexpr uint32_t AttributeRow(std::string_view word) {
  if (word.back() == '?') word.remove_suffix(1);
  return kAttributeInfoIndex.Find(word);
}

constexpr bool HasEveryAttribute() {
  for (const OpInfo& op : kOpInfos) {
    for (std::string_view words = op.attributes; !words.empty();) {
      if (AttributeRow(TakeWord(words)) == kNone) return false;
    }
  }
  return true;
}
static_assert(HasEveryAttribute());

constexpr std::string_view kKnownDialectNames[] = {"stablehlo", "func", "builtin", "chlo",
                                                   "sdy",       "mhlo", "vhlo"};
// These exist, though each is a letter away from one of those.
constexpr std::string_view kLookalikeDialects[] = {"lmhlo", "lhlo", "thlo"};

// The ops that VHLO has in a second version. None has a third.
constexpr std::string_view kRevisedOps =
    " all_gather all_reduce all_to_all cbrt collective_broadcast composite cosine custom_call "
    "dot_general dynamic_conv dynamic_gather exponential exponential_minus_one gather log "
    "log_plus_one logistic recv rsqrt scatter send sine sqrt tan tanh ";

const OpInfo* FindRowOf(std::string_view name) {
  const uint32_t row = kOpInfoIndex.Find(name);
  return row == kNone ? nullptr : &kOpInfos[row];
}

const OpInfo* FindMhloNamesake(std::string_view op) {
  std::string name = "stablehlo." + std::string(op);
  if (const OpInfo* found = FindRowOf(name)) return found;
  std::ranges::replace(name, '-', '_');  // Early releases have `mhlo.dynamic-slice`.
  return FindRowOf(name);
}

const OpInfo* FindVhloNamesake(std::string_view versioned) {
  const std::string_view op = versioned.substr(0, versioned.rfind('_'));
  const std::string_view version = versioned.substr(op.size());
  const bool is_revised = kRevisedOps.find(" " + std::string(op) + " ") != std::string_view::npos;
  if (version != "_v1" && (version != "_v2" || !is_revised)) return nullptr;
  return FindRowOf((op == "func" || op == "call" ? "func." : "stablehlo.") + std::string(op));
}

}  // namespace

std::span<const OpInfo> OpInfos() { return kOpInfos; }

const OpInfo* FindOp(std::string_view name) {
  if (const OpInfo* own = FindRowOf(name)) return own;
  if (name.starts_with("mhlo.")) return FindMhloNamesake(name.substr(5));
  return name.starts_with("vhlo.") ? FindVhloNamesake(name.substr(5)) : nullptr;
}

bool IsOfKnownDialect(std::string_view name) {
  return std::ranges::count(kKnownDialectNames, name.substr(0, name.find('.'))) != 0;
}

std::string_view MistypedDialect(std::string_view name) {
  const std::string_view written = name.substr(0, name.find('.'));
  if (written == name || std::ranges::count(kLookalikeDialects, written) != 0) return {};
  for (const std::string_view dialect : kKnownDialectNames) {
    // A short name is near many others, so its op must fit too.
    if (IsSlipFor(written, dialect) &&
        (dialect == "stablehlo" ||
         FindOp(std::string(dialect).append(name.substr(written.size()))) != nullptr)) {
      return dialect;
    }
  }
  return {};
}

const AttributeInfo& AttributeOf(std::string_view word) {
  return kAttributeInfos.at(AttributeRow(word));
}

const AttributeInfo* FindAttributeOf(const OpInfo& op, std::string_view name) {
  for (std::string_view words = op.attributes; !words.empty();) {
    const std::string_view word = TakeWord(words);
    if (word.starts_with(name) && AttributeOf(word).name() == name) return &AttributeOf(word);
  }
  return nullptr;
}

}  // namespace hlocheck::stablehlo
