#include "core/formats/mlir/bytecode/names.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <cstring>
#include <string>
#include <vector>

#include "core/ir/vocabulary.h"

namespace hlocheck::bytecode {
namespace {

// Values are numbered, except those that an op has one of these words for.
constexpr std::string_view kValueWords[] = {
    "c",         "cst",          "iterArg",    "output_state", "output", "batch_mean",
    "batch_var", "grad_operand", "grad_scale", "grad_offset",  "values", "indices"};

constexpr size_t kNumbered = std::size(kValueWords);

consteval size_t WordOf(std::string_view word) {
  return std::ranges::find(kValueWords, word) - kValueWords;
}

// The word of the op's first result, or kNumbered. Its other results have the words that follow.
size_t FirstWordOf(const Module& module, OpId id) {
  const Op& op = module.ops[id];
  if ((op.flags & HLOCHECK_OP_MALFORMED) != 0) return kNumbered;
  switch (op.opcode) {
    case opcode::kBatchNormGrad:
      return WordOf("grad_operand");
    case opcode::kBatchNormTraining:
      return WordOf("output");
    case opcode::kRngBitGenerator:
      return WordOf("output_state");
    case opcode::kTopk:
      return WordOf("values");
    case opcode::kConstant:
      break;
    default:
      return kNumbered;
  }
  // Its precedent's is in the cache, and kNone is the largest id.
  if (module.OpSpelling(std::min(id, op.precedent)) != "stablehlo.constant") return kNumbered;
  const ElementId element = module.types[module.values[op.results.first].type].element;
  const uint16_t kind = element == kNone ? 0 : module.elements[element].kind;
  return kind == HLOCHECK_ELEMENT_BOOL || kind == HLOCHECK_ELEMENT_SIGNED ||
                 kind == HLOCHECK_ELEMENT_UNSIGNED
             ? WordOf("c")
             : WordOf("cst");
}

// Counts from 0, in decimal. Adding 1 to digits is much faster than converting each number.
class DecimalCounter {
 public:
  static constexpr size_t kRoom = 16;

  // Writes the count at `at`, where there is room, and adds 1 to it. Gives the end of the digits.
  [[gnu::always_inline]] char* Take(char* at) {
    std::memcpy(at, tens_.data(), kRoom);
    at += tens_size_;
    *at = static_cast<char>('0' + units_);
    if (++units_ == 10) Carry();
    return at + 1;
  }

 private:
  [[gnu::noinline]] void Carry() {
    units_ = 0;
    tens_size_ = std::to_chars(tens_.data(), tens_.data() + kRoom, ++ten_count_).ptr - tens_.data();
  }

  std::array<char, kRoom> tens_{};  // All digits but the last.
  uint32_t ten_count_ = 0;
  uint8_t tens_size_ = 0;
  uint8_t units_ = 0;
};

// Spells names into the module's own text, which it extends by many names at a time.
class NameWriter {
 public:
  explicit NameWriter(Module& module)
      : text_(module.made_up_text), base_(module.input.bytes().size()), used_(text_.size()) {
    constexpr size_t kBytesPerName = 7;
    text_.resize(used_ + kBytesPerName * module.values.size());
  }

  void Finish() { text_.resize(used_); }

  // `word`, then `joint` and the next number unless `counter` is null.
  [[gnu::always_inline]] Span Write(std::string_view word, std::string_view joint,
                                    DecimalCounter* counter) {
    constexpr size_t kMostLetters = 2 * DecimalCounter::kRoom;
    if (text_.size() - used_ < kMostLetters) text_.resize(2 * used_ + kMostLetters);
    char* first = text_.data() + used_;
    char* end = first;
    for (const char letter : word) *end++ = letter;
    if (counter != nullptr) {
      for (const char letter : joint) *end++ = letter;
      end = counter->Take(end);
    }
    const auto begin = static_cast<uint32_t>(base_ + used_);
    used_ += end - first;
    return {begin, static_cast<uint32_t>(base_ + used_)};
  }

 private:
  std::string& text_;
  size_t base_;
  size_t used_;
};

// A region goes on from where the whole of the region around it has ended.
class NameScope {
 public:
  void NameRegion(Module& module, NameWriter& out, const Computation& region) {
    const bool is_loop = region.owner != kNone && module.ops[region.owner].opcode == opcode::kWhile;
    for (uint32_t i = 0; i < region.blocks.count; ++i) {
      const Block& block = module.blocks[region.blocks.first + i];
      for (uint32_t k = 0; k < block.arguments.count; ++k) {
        module.value_names[block.arguments.first + k] = is_loop  ? Unique(out, WordOf("iterArg"))
                                                        : i == 0 ? out.Write("arg", "", &arguments_)
                                                                 : out.Write("", "", &numbers_);
      }
      for (const OpId op : module.Ids(block.ops)) NameResults(module, out, op);
    }
  }

 private:
  // Numbered results share their op's number.
  void NameResults(Module& module, NameWriter& out, OpId op) {
    const Range results = module.ops[op].results;
    if (results.count == 0) return;
    const size_t word = FirstWordOf(module, op);
    const Span number = word == kNumbered ? out.Write("", "", &numbers_) : Span{};
    for (uint32_t i = 0; i < results.count; ++i) {
      module.value_names[results.first + i] = word == kNumbered ? number : Unique(out, word + i);
    }
  }

  Span Unique(NameWriter& out, size_t word) {
    const bool is_used = is_used_[word];
    is_used_[word] = true;
    return out.Write(kValueWords[word], "_", is_used ? &conflicts_ : nullptr);
  }

  DecimalCounter numbers_;
  DecimalCounter arguments_;
  DecimalCounter conflicts_;
  std::bitset<std::size(kValueWords)> is_used_;
};

}  // namespace

[[gnu::flatten]] void NameValues(Builder& builder) {
  const std::vector<Computation>& regions = builder.module().computations;
  NameWriter out(builder.module());
  std::vector<NameScope> scopes(regions.size());
  for (ComputationId id = 0; id < regions.size(); ++id) {
    if (regions[id].parent != kNone) scopes[id] = scopes[regions[id].parent];
    scopes[id].NameRegion(builder.module(), out, regions[id]);
  }
  out.Finish();
}

}  // namespace hlocheck::bytecode
