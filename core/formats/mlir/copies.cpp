// Ops that are not parsed: those that repeat an earlier one, and those of `reduce ... applies`.
#include <array>

#include "core/formats/mlir/assembler.h"

namespace hlocheck::stablehlo {

// How far a repeated op's text is from its precedent's: that before the operands, and that after
// them.
struct Assembler::Shift {
  Span operator()(Span span) const {
    if (span.empty()) return span;
    const uint32_t distance = span.begin < first_operand ? before : after;
    return {span.begin + distance, span.end + distance};
  }

  uint32_t first_operand;  // The precedent's.
  uint32_t before;
  uint32_t after;
};

[[gnu::flatten]] void Assembler::RepeatOp(OpId precedent_id, const RepeatedOp& line) {
  const Op precedent = module_.ops[precedent_id];
  const OpSource source = module_.op_sources[precedent_id];
  const auto id = static_cast<OpId>(module_.ops.size());
  const ComputationId region = regions_.back().id;
  // The generic form has a quote before the op's name.
  const uint32_t quote = module_.input.bytes()[line.text.begin] == '"' ? 1 : 0;
  const Shift shift{
      precedent.operands.count == 0 ? 0 : module_.operand_spans[source.first_operand].begin,
      line.text.begin + quote - source.opcode.begin, line.text.end - source.types.end};

  const ValueId first_result = FirstResultOfRepeat(precedent_id);
  const auto first_entry = static_cast<uint32_t>(module_.entries.size());
  for (uint32_t i = 0; i < precedent.attributes.count; ++i) {
    const Entry& entry = module_.entries[precedent.attributes.first + i];
    module_.entries.push_back({entry.key, entry.value, shift(entry.span)});
  }
  module_.ops.push_back({precedent.opcode,
                         0,
                         region,
                         {line.first_operand, precedent.operands.count},
                         {first_result, precedent.results.count},
                         {},
                         {first_entry, precedent.attributes.count},
                         precedent_id});
  module_.op_sources.push_back(
      {{line.whole.begin, line.whole.end},
       {source.opcode.begin + shift.before, source.opcode.end + shift.before},
       {source.types.begin + shift.after, line.text.end},
       {line.origin.begin, line.origin.end},
       line.first_operand_span});
  details_->op_locations.push_back(line.location);
  block_ops_.push_back(id);
  if (precedent.callees.count != 0) {
    const Range callees = RepeatCallees(id, precedent_id, shift);
    module_.ops[id].callees = callees;
  }
  for (uint32_t i = 0; i < precedent.results.count; ++i) {
    builder_.AddValue({module_.values[precedent.results.first + i].type, kNone, id, region},
                      line.name);
  }
}

[[gnu::flatten]] ValueId Assembler::RepeatOp(OpId precedent_id, Span whole, LocationId location) {
  const Op precedent = module_.ops[precedent_id];
  const auto id = static_cast<OpId>(module_.ops.size());
  const ComputationId region = regions_.back().id;
  const Range operands{static_cast<uint32_t>(module_.ids.size() - precedent.operands.count),
                       precedent.operands.count};
  const Range results{static_cast<uint32_t>(module_.values.size()), precedent.results.count};
  const Range callees =
      precedent.callees.count != 0 ? RepeatCallees(id, precedent_id, {}) : Range{};
  module_.ops.push_back({precedent.opcode, 0, region, operands, results, callees,
                         precedent.attributes, precedent_id});
  module_.op_sources.push_back({whole, module_.op_sources[precedent_id].opcode, {}, {}, 0});
  details_->op_locations.push_back(location);
  block_ops_.push_back(id);
  for (uint32_t i = 0; i < results.count; ++i) {
    builder_.AddValue({module_.values[precedent.results.first + i].type, kNone, id, region}, {});
  }
  return results.first;
}

Range Assembler::RepeatCallees(OpId id, OpId precedent_id, const Shift& shift) {
  const Op precedent = module_.ops[precedent_id];
  if (precedent.opcode == opcode::kReduce) {
    const OpId applied = module_.computations[module_.ids[precedent.callees.first]].root - 1;
    const ComputationId reducer =
        MakeReducer(id, module_.ops[applied].opcode, shift(module_.op_sources[applied].opcode),
                    module_.values[module_.ops[applied].results.first].type, applied);
    return builder_.AddIds({&reducer, 1});
  }
  const Range callees{static_cast<uint32_t>(module_.ids.size()), precedent.callees.count};
  for (uint32_t i = 0; i < precedent.callees.count; ++i) {
    NamedCallee callee = symbols_.CalleeOf(module_.ids[precedent.callees.first + i]);
    callee.span = shift(callee.span);
    module_.ids.push_back(symbols_.AddCall(id, current_module(), callee));
  }
  return callees;
}

ComputationId Assembler::MakeReducer(OpId owner, uint16_t applied_opcode, Span spelling,
                                     TypeId scalar, OpId precedent) {
  const ComputationId id = builder_.AddComputation({spelling, {}});
  is_open_.resize(id + 1);
  const auto first_op = static_cast<OpId>(module_.ops.size());
  const ValueId left = builder_.AddValue({scalar, kNone, kNone, id}, {});
  builder_.AddValue({scalar, kNone, kNone, id}, {});
  builder_.AddValue({scalar, kNone, first_op, id}, {});
  const uint32_t first_id =
      builder_.AddIds(std::array{left, left + 1, left + 2, first_op, first_op + 1}).first;
  const Range arguments{first_id, 2};
  const Range result{first_id + 2, 1};
  builder_.AddOp({applied_opcode, HLOCHECK_OP_IMPLICIT, id, arguments, {left + 2, 1}, {}, {}},
                 {spelling, spelling, {}, {}, 0}, precedent);
  builder_.AddOp({opcode::kReturn, HLOCHECK_OP_IMPLICIT, id, result, {}, {}, {}},
                 {spelling, {}, {}, {}, 0}, precedent == kNone ? kNone : precedent + 1);
  details_->op_locations.resize(module_.ops.size(), kNone);
  module_.computations[id] = {HLOCHECK_COMPUTATION_IMPLICIT,
                              owner,
                              regions_.back().id,
                              first_op + 1,
                              {static_cast<uint32_t>(module_.blocks.size()), 1},
                              arguments,
                              result,
                              {}};
  module_.blocks.push_back({{first_id + 3, 2}, {left, 2}});
  return id;
}

void Assembler::AddReducer(uint16_t applied_opcode, Span spelling, TypeId scalar) {
  ended_regions_.push_back(MakeReducer(current_op(), applied_opcode, spelling, scalar, kNone));
}

}  // namespace hlocheck::stablehlo
