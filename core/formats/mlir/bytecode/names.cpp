#include "core/formats/mlir/bytecode/names.h"

#include <algorithm>
#include <bitset>
#include <string>
#include <vector>

#include "core/ir/vocabulary.h"

namespace hlocheck::bytecode {
namespace {

// Values are numbered, except those that an op has one of these words for.
constexpr std::string_view kValueWords[] = {
    "c",         "cst",          "iterArg",    "output_state", "output", "batch_mean",
    "batch_var", "grad_operand", "grad_scale", "grad_offset",  "values", "indices"};

// The word of the op's first result, or empty. Its other results have the words that follow.
std::string_view FirstWordOf(const Module& module, OpId id) {
  const Op& op = module.ops[id];
  if ((op.flags & HLOCHECK_OP_MALFORMED) != 0) return {};
  switch (op.opcode) {
    case opcode::kBatchNormGrad:
      return "grad_operand";
    case opcode::kBatchNormTraining:
      return "output";
    case opcode::kRngBitGenerator:
      return "output_state";
    case opcode::kTopk:
      return "values";
    case opcode::kConstant:
      break;
    default:
      return {};
  }
  if (module.OpSpelling(id) != "stablehlo.constant") return {};
  const ElementId element = module.types[module.values[op.results.first].type].element;
  const uint16_t kind = element == kNone ? 0 : module.elements[element].kind;
  return kind == HLOCHECK_ELEMENT_BOOL || kind == HLOCHECK_ELEMENT_SIGNED ||
                 kind == HLOCHECK_ELEMENT_UNSIGNED
             ? "c"
             : "cst";
}

// A region goes on from where the whole of the region around it has ended.
class NameScope {
 public:
  void NameRegion(Builder& builder, const Computation& region) {
    Module& module = builder.module();
    const bool is_loop = region.owner != kNone && module.ops[region.owner].opcode == opcode::kWhile;
    for (uint32_t i = 0; i < region.blocks.count; ++i) {
      const Block& block = module.blocks[region.blocks.first + i];
      for (uint32_t k = 0; k < block.arguments.count; ++k) {
        module.value_names[block.arguments.first + k] =
            builder.AddText(is_loop  ? Unique("iterArg", 0)
                            : i == 0 ? std::string("arg").append(std::to_string(arguments_++))
                                     : std::to_string(numbers_++));
      }
      for (const OpId op : module.Ids(block.ops)) NameResults(builder, op);
    }
  }

 private:
  // Numbered results share their op's number.
  void NameResults(Builder& builder, OpId op) {
    Module& module = builder.module();
    const Range results = module.ops[op].results;
    if (results.count == 0) return;
    const std::string_view word = FirstWordOf(module, op);
    const Span number = word.empty() ? builder.AddText(std::to_string(numbers_++)) : Span{};
    for (uint32_t i = 0; i < results.count; ++i) {
      module.value_names[results.first + i] =
          word.empty() ? number : builder.AddText(Unique(word, i));
    }
  }

  // Of the word `offset` places after `first`.
  std::string Unique(std::string_view first, size_t offset) {
    const size_t index = std::ranges::find(kValueWords, first) - kValueWords + offset;
    std::string name(kValueWords[index]);
    if (is_used_[index]) name.append("_").append(std::to_string(conflicts_++));
    is_used_[index] = true;
    return name;
  }

  uint32_t numbers_ = 0;
  uint32_t arguments_ = 0;
  uint32_t conflicts_ = 0;
  std::bitset<std::size(kValueWords)> is_used_;
};

}  // namespace

void NameValues(Builder& builder) {
  const std::vector<Computation>& regions = builder.module().computations;
  std::vector<NameScope> scopes(regions.size());
  for (ComputationId id = 0; id < regions.size(); ++id) {
    if (regions[id].parent != kNone) scopes[id] = scopes[regions[id].parent];
    scopes[id].NameRegion(builder, regions[id]);
  }
}

}  // namespace hlocheck::bytecode
