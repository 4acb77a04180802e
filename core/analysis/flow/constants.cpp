#include "core/analysis/flow/constants.h"

#include <array>
#include <cstring>

namespace hlocheck::flow {
namespace {

// Bit for bit, so that a NaN equals itself and the two zeros differ.
template <class Item>
bool IsSame(const Item& a, const Item& b) {
  using Bits = std::array<unsigned char, sizeof(Item)>;
  return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

template <class Item>
uint32_t ReadSplat(const Module& module, const Attribute& literal, Item& first) {
  constexpr size_t kMostCompared = size_t{1} << 20U;
  const auto count = static_cast<size_t>(module.types[literal.type].element_count);
  // No spelling has less than a bit for each element, but that of a splat.
  const bool is_written_once = size_t{literal.text.size()} * 8 < count;
  std::vector<Item> items;
  // Most arrays differ at their start, and need not be read on.
  for (const size_t most : {size_t{4}, kMostCompared}) {
    if (!items.empty() && (items.size() == count || is_written_once)) break;
    items.resize(std::min(count, most));
    bool is_read = false;
    if constexpr (std::is_same_v<Item, double>) {
      is_read = module.details->ReadLiteral(module, literal, {}, items);
    } else {
      is_read = module.details->ReadLiteral(module, literal, items, {});
    }
    if (!is_read) return HLOCHECK_CONSTANT_UNREADABLE;
    if (!std::ranges::all_of(items, [&](Item item) { return IsSame(item, items[0]); }))
      return HLOCHECK_CONSTANT_ARRAY;
  }
  first = items[0];
  return items.size() == count || is_written_once ? HLOCHECK_CONSTANT_SPLAT
                                                  : HLOCHECK_CONSTANT_ARRAY;
}

}  // namespace

bool Constants::FindData(ValueId id, int depth) {
  constexpr int kMostDepth = 32;
  const Module& module = graph_.module;
  const Value& value = module.values[id];
  is_data_[id] = Answer::kNo;
  if (depth == kMostDepth) return false;
  const uint16_t code =
      value.op != kNone ? module.ops[value.op].opcode : uint16_t{opcode::kParameter};
  const std::span<const ValueId> operands =
      module.Ids(value.op != kNone ? module.ops[value.op].operands : Range{});
  const auto is_data = [&](ValueId operand) { return IsData(operand, depth + 1); };
  bool found = false;
  if (code == opcode::kParameter) {
    found = value.computation == module.entry && !graph_.instances.IsCalled(module.entry);
  } else if (code == opcode::kSelect) {
    found = std::ranges::count_if(operands, is_data) > 1;
  } else if (ScalarOp::Evaluates(code) || code == opcode::kConcatenate || code == opcode::kPad) {
    found = std::ranges::any_of(operands, is_data);
  } else if (OnlyMovesElements(code) || code == opcode::kBitcast ||
             code == opcode::kGetTupleElement || code == opcode::kDynamicUpdateSlice) {
    found = !operands.empty() && is_data(operands[0]);
  } else {
    found = AlwaysComputes(code) && code != opcode::kConstant && code != opcode::kChloConstantLike;
  }
  if (found) is_data_[id] = Answer::kYes;
  return found;
}

Constant Constants::Remembered(NodeId node) {
  return memo_.Get(node, [this](NodeId next) { return Compute(next); });
}

Constant Constants::OfLiteral(const Attribute& literal) const {
  const Module& module = graph_.module;
  const Type& type = module.types[literal.type];
  Constant constant{HLOCHECK_CONSTANT_UNREADABLE};
  if (type.kind != HLOCHECK_TYPE_ARRAY || type.element_count < 0) return constant;
  if (type.element_count == 0) return {HLOCHECK_CONSTANT_ARRAY};
  if (IsFloat(module, type.element))
    constant.kind = ReadSplat(module, literal, constant.number.real);
  if (IntegerType::Of(module, type.element))
    constant.kind = ReadSplat(module, literal, constant.number.integer);
  return constant;
}

Constant Constants::IfAllAgree(std::span<const NodeId> nodes) {
  Constant first;
  for (const NodeId node : nodes) {
    const Constant next = Of(node);
    if (!next.is_splat() || (first.is_splat() && !IsSame(first.number, next.number))) return {};
    first = next;
  }
  return first;
}

Constant Constants::Fold(NodeId node) {
  if (!ScalarOp::Evaluates(graph_[node].opcode)) return {};
  const std::span<const NodeId> inputs = graph_.Inputs(node);
  if (inputs.size() > ScalarOp::kMostInputs) return {};
  if (graph_[node].opcode == opcode::kSelect && inputs.size() == 3) {
    const Constant predicate = Of(inputs[0]);
    return IfAllAgree(predicate.is_splat()
                          ? inputs.subspan(predicate.number.integer != 0 ? 1 : 2, 1)
                          : inputs.subspan(1));
  }
  if (!std::ranges::all_of(inputs, [&](NodeId input) { return MayBe(input); })) return {};
  std::array<Number, ScalarOp::kMostInputs> numbers{};
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Constant input = Of(inputs[i]);
    if (!input.is_splat()) return {};
    numbers[i] = input.number;
  }
  const std::optional<ScalarOp> op = ScalarOp::Of(graph_, node);
  const std::optional<Number> result = op ? (*op)(numbers) : std::nullopt;
  return result ? Constant{HLOCHECK_CONSTANT_SPLAT, *result} : Constant();
}

Constant Constants::Compute(NodeId id) {
  const Node& node = graph_[id];

  if (node.opcode == opcode::kConstant || node.opcode == opcode::kChloConstantLike) {
    const AttributeView literal = graph_.AttributeOf(id, key::kLiteral);
    if (!literal.is(AttributeKind::kLiteral)) return {HLOCHECK_CONSTANT_UNREADABLE};
    const auto [found, is_new] = literals_.try_emplace(literal.id());
    if (is_new) found.value() = OfLiteral(graph_.module.attributes[literal.id()]);
    return found->second;
  }
  if (OnlyMovesElements(PlainOpcode(graph_, id)) || node.kind == HLOCHECK_NODE_RESULT ||
      node.kind == HLOCHECK_NODE_MANUAL_INPUT || node.kind == HLOCHECK_NODE_MANUAL_OUTPUT) {
    return IfAllAgree(std::array{graph_.Input(id, 0)});
  }
  if (node.opcode == opcode::kConcatenate || node.opcode == opcode::kPad)
    return IfAllAgree(graph_.Inputs(id));
  if (node.opcode == opcode::kDynamicUpdateSlice)
    return IfAllAgree(std::array{graph_.Input(id, 1), graph_.Input(id, 0)});
  if (node.kind == HLOCHECK_NODE_BRANCH_RESULT) return IfAllAgree(graph_.Inputs(id).subspan(1));
  return Fold(id);
}

}  // namespace hlocheck::flow
