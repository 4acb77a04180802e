#include "core/formats/mlir/bytecode/repeats.h"

#include "core/formats/mlir/bytecode/op_layout.h"

namespace hlocheck::bytecode {
namespace {

// A pattern is an op's indices, several times as large as the file has them.
constexpr size_t kPatternBytesPerByte = 16;

// A number of up to four bytes. At any other, it gives kNone and stays there. That is so at the
// zeros which follow the input, so that it needs no bound.
[[gnu::always_inline]] inline uint32_t ShortVarint(const uint8_t*& at) {
  if ((at[0] & 1U) != 0) [[likely]] {
    return *at++ >> 1U;
  }
  const uint32_t word = at[0] | at[1] << 8U | at[2] << 16U | uint32_t{at[3]} << 24U;
  if ((word & 2U) != 0) return at += 2, (word & 0xffffU) >> 2U;
  if ((word & 4U) != 0) return at += 3, (word & 0xffffffU) >> 3U;
  if ((word & 8U) != 0) return at += 4, word >> 4U;
  return kNone;
}

}  // namespace

Repeats::Repeats(Tables& tables)
    : tables_(tables),
      module_(tables.builder.module()),
      assembler_(tables.assembler),
      bytes_(reinterpret_cast<const uint8_t*>(tables.file.input.data())),
      location_count_(tables.file.attributes.size()),
      precedents_(kPatternBytesPerByte * tables.file.ops.size()) {}

// Gives false if the op is unusual or has a `refused` part, and leaves any damage to the reader. An
// index that a precedent has too is in range. The operands go straight into the module's pool.
// An op with one result and two operands takes two chunks, and each further one adds a hole.
[[gnu::always_inline]] inline bool Repeats::Scan(const Cursor& in, const Context& context,
                                                 uint8_t refused, Head& head, Pattern& pattern) {
  constexpr uint32_t kMostValues = Pattern::kMostChunks / 2;
  const uint8_t* begin = bytes_ + in.offset();
  const uint8_t* at = begin;
  const uint64_t name = ShortVarint(at);
  head.mask = *at++;
  if (name == kNone || (head.mask & refused) != 0) return false;
  head.location = ShortVarint(at);
  const auto read_if = [&](OpPart part) { return (head.mask & part) != 0 ? ShortVarint(at) : 0; };
  const uint64_t attributes = read_if(kHasAttributes);
  const uint64_t properties = read_if(kHasProperties);
  head.result_count = read_if(kHasResults);
  if (head.location >= location_count_ || attributes == kNone || properties == kNone ||
      head.result_count >= kMostValues) {
    return false;
  }
  uint64_t last_result = 0;
  for (uint32_t i = 0; i < head.result_count; ++i) {
    if (i != 0) pattern.AddHole(0, last_result);
    last_result = ShortVarint(at);
    if (last_result == kNone) return false;
  }
  const uint32_t operand_count = read_if(kHasOperands);
  if (operand_count >= kMostValues) return false;
  uint64_t last_operands = 0;
  for (uint32_t i = 0; i < operand_count; ++i) {
    const uint32_t number = ShortVarint(at);
    const ValueId value = number < context.values.size() ? context.values[number] : kNone;
    if (value == kNone || !assembler_.Sees(module_.values[value].computation)) return false;
    if (i >= 2) pattern.AddHole(0, last_operands);
    last_operands = last_operands << 32U | module_.values[value].type;
    module_.ids.push_back(value);
  }
  const uint32_t parts = (context.in_function ? 3U : 2U) << 24U | head.result_count << 16U |
                         operand_count << 8U | (head.mask & ~kHasUseListOrders);
  pattern.AddNumbers(name << 32U | parts, attributes << 32U | properties);
  pattern.AddNumbers(last_result << 32U | context.module, last_operands);
  head.size = static_cast<uint32_t>(at - begin);
  return head.size <= in.left();
}

[[gnu::flatten]] uint32_t Repeats::Read(Cursor& cursor, const Context& given, uint32_t op_count,
                                        size_t& next_value) {
  if (!assembler_.TakesRepeats()) return 0;
  // As locals, these stay in registers.
  Cursor in = cursor;
  const Context context = given;
  std::span<ValueId> undefined = context.values.subspan(next_value);
  uint32_t count = 0;
  for (; count < op_count; ++count) {
    const size_t id_count = module_.ids.size();
    Head head{};
    Pattern pattern(storage_);
    const Precedent* precedent = Scan(in, context, kHasSuccessors | kHasRegions, head, pattern)
                                     ? precedents_.Find(pattern)
                                     : nullptr;
    if (precedent == nullptr || head.result_count > undefined.size()) {
      module_.ids.resize(id_count);
      break;
    }
    // A plugin may still walk the attributes of each copy.
    tables_.Charge(precedent->weight);
    const uint32_t begin = in.Take(head.size).begin;
    if ((head.mask & kHasUseListOrders) != 0) SkipUseListOrders(in, head.result_count);
    const ValueId first = assembler_.RepeatOp(precedent->op, {begin, in.offset()}, head.location);
    for (uint32_t i = 0; i < head.result_count; ++i) undefined[i] = first + i;
    undefined = undefined.subspan(head.result_count);
  }
  cursor = in;
  next_value = context.values.size() - undefined.size();
  return count;
}

bool Repeats::AddSignature(ComputationId id, Pattern& pattern) const {
  const Computation& region = module_.computations[id];
  if (region.flags != 0 || region.blocks.count != 1 || region.root == kNone) return false;
  pattern.AddHole(1, uint64_t{region.parameters.count} << 32U | region.results.count);
  for (const Range values : {region.parameters, region.results}) {
    for (const ValueId value : module_.Ids(values)) {
      if (pattern.is_full()) return false;
      pattern.AddHole(0, module_.values[value].type);
    }
  }
  return !pattern.is_full();
}

OpId Repeats::Find(const Cursor& start, const Context& context) {
  unmatched_.reset();
  const OpId op = assembler_.current_op();
  if (op == kNone || !assembler_.TakesRepeats() || !tables_.builder.copies_repeats()) return kNone;
  const size_t id_count = module_.ids.size();
  Head head{};
  Pattern pattern(storage_);
  bool is_usual = Scan(start, context, kHasSuccessors, head, pattern);
  module_.ids.resize(id_count);
  for (const ComputationId region : assembler_.current_regions()) {
    is_usual = is_usual && AddSignature(region, pattern);
  }
  if (!is_usual) return kNone;
  const Precedent* precedent = precedents_.Find(pattern);
  if (precedent == nullptr) unmatched_ = pattern;
  // An op in one of its regions has ended earlier, but comes later.
  const bool fits = precedent != nullptr && precedent->op < op &&
                    module_.ops[precedent->op].callees.count == assembler_.current_regions().size();
  return fits ? precedent->op : kNone;
}

void Repeats::Offer(OpId op, uint64_t weight) {
  if (unmatched_ && module_.ops[op].flags == 0) precedents_.Add(*unmatched_, {op, weight});
}

}  // namespace hlocheck::bytecode
