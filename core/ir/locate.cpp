#include "core/ir/locate.h"

#include <algorithm>
#include <initializer_list>

namespace hlocheck {
namespace {

// The first choice that shows something in the input.
Span FirstShown(const Module& module, std::initializer_list<Span> choices) {
  for (const Span span : choices) {
    if (!span.empty() && span.end <= module.input.bytes().size()) return span;
  }
  return module.header;
}

Span EntrySpan(const Module& module, Range entries, KeyId key) {
  const Entry* entry = key == kNone ? nullptr : module.FindEntry(entries, key);
  return entry != nullptr ? entry->span : Span{};
}

Location InOp(const Module& module, OpId id, Span part) {
  const OpSource& source = module.op_sources[id];
  return {FirstShown(module, {part, source.opcode, source.whole}), id, module.ops[id].computation};
}

Location InComputation(const Module& module, ComputationId id, Span part) {
  const ComputationSource& source = module.computation_sources[id];
  const Span opening{source.whole.begin, std::min(source.whole.begin + 1, source.whole.end)};
  return {FirstShown(module, {part, source.name, opening}), module.computations[id].owner, id};
}

Span OperandSpan(const Module& module, OpId op, uint32_t index) {
  if (!module.is_text || index >= module.ops[op].operands.count) return {};
  return module.OperandSpans(op)[index];
}

}  // namespace

bool IsValid(const Module& module, const Place& place) {
  switch (place.kind) {
    case HLOCHECK_PLACE_MODULE:
    case HLOCHECK_PLACE_MODULE_ATTRIBUTE:
      return true;
    case HLOCHECK_PLACE_COMPUTATION:
    case HLOCHECK_PLACE_COMPUTATION_ATTRIBUTE:
      return place.id < module.computations.size();
    case HLOCHECK_PLACE_VALUE:
      return place.id < module.values.size();
    case HLOCHECK_PLACE_OP:
    case HLOCHECK_PLACE_OPCODE:
    case HLOCHECK_PLACE_OPERAND:
    case HLOCHECK_PLACE_RESULT_TYPE:
    case HLOCHECK_PLACE_ATTRIBUTE:
      return place.id < module.ops.size();
    default:
      return false;
  }
}

Location Locate(const Module& module, const Place& place) {
  const Id id = place.id;
  switch (place.kind) {
    case HLOCHECK_PLACE_MODULE_ATTRIBUTE:
      return {FirstShown(module, {EntrySpan(module, module.module_attributes, place.index)})};
    case HLOCHECK_PLACE_COMPUTATION:
      return InComputation(module, id, {});
    case HLOCHECK_PLACE_COMPUTATION_ATTRIBUTE:
      return InComputation(module, id,
                           EntrySpan(module, module.computations[id].attributes, place.index));
    case HLOCHECK_PLACE_VALUE: {
      const Value& value = module.values[id];
      return value.op != kNone ? InOp(module, value.op, module.value_names[id])
                               : InComputation(module, value.computation, module.value_names[id]);
    }
    case HLOCHECK_PLACE_OP: {
      const Range results = module.ops[id].results;
      return InOp(module, id, results.count != 0 ? module.value_names[results.first] : Span{});
    }
    case HLOCHECK_PLACE_OPCODE:
      return InOp(module, id, {});
    case HLOCHECK_PLACE_OPERAND:
      return InOp(module, id, OperandSpan(module, id, place.index));
    case HLOCHECK_PLACE_RESULT_TYPE:
      return InOp(module, id, module.op_sources[id].types);
    case HLOCHECK_PLACE_ATTRIBUTE:
      return InOp(module, id, EntrySpan(module, module.ops[id].attributes, place.index));
    default:
      return {module.header};
  }
}

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{ByteOrderMarkSize(text)} {
  for (size_t end = text.find('\n'); end != std::string_view::npos;
       end = text.find('\n', end + 1)) {
    starts_.push_back(static_cast<uint32_t>(end + 1));
  }
}

Position LineIndex::Find(uint32_t offset) const {
  offset = std::max(offset, starts_.front());
  const auto next = std::ranges::upper_bound(starts_, offset);
  return {static_cast<uint32_t>(next - starts_.begin()), offset - *(next - 1) + 1};
}

std::string_view LineIndex::Line(uint32_t line) const {
  const size_t end = line < starts_.size() ? starts_[line] - 1 : text_.size();
  std::string_view shown = text_.substr(starts_[line - 1], end - starts_[line - 1]);
  if (shown.ends_with('\r')) shown.remove_suffix(1);
  return shown;
}

}  // namespace hlocheck
