#include "core/stablehlo/op_table.h"

#include <array>

#include "core/support/word_index.h"

namespace hlocheck::stablehlo {
namespace {

constexpr auto kOpInfos = std::to_array<OpInfo>({
#define AS(name, enumerator, ...) {name, opcode::enumerator, __VA_ARGS__},
#define OWN(name, enumerator, traits, ...) AS(name, enumerator, __VA_ARGS__)
#include "core/ir/mlir_ops.def"
#undef OWN
#undef AS
});

constexpr auto kAttributeInfos = std::to_array<AttributeInfo>({
#define ATTRIBUTE(id, sort, translation, key) {id, Sort::sort, Translation::translation, key},
#include "core/stablehlo/attributes.def"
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

}  // namespace

std::span<const OpInfo> OpInfos() { return kOpInfos; }

const OpInfo* FindOp(std::string_view name) {
  const uint32_t row = kOpInfoIndex.Find(name);
  return row == kNone ? nullptr : &kOpInfos[row];
}

bool IsOfKnownDialect(std::string_view name) {
  const std::string_view dialect = name.substr(0, name.find('.'));
  return dialect == "stablehlo" || dialect == "func" || dialect == "builtin" || dialect == "chlo" ||
         dialect == "sdy";
}

const AttributeInfo& AttributeOf(std::string_view word) {
  return kAttributeInfos[AttributeRow(word)];
}

const AttributeInfo* FindAttributeOf(const OpInfo& op, std::string_view name) {
  for (std::string_view words = op.attributes; !words.empty();) {
    const std::string_view word = TakeWord(words);
    if (word.starts_with(name) && AttributeOf(word).name() == name) return &AttributeOf(word);
  }
  return nullptr;
}

}  // namespace hlocheck::stablehlo
