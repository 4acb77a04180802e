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
  const bool is_written_once = IsWrittenOnce(literal, module.types[literal.type].element_count);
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

Constant ReadConstant(const Module& module, const Attribute& literal) {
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

constexpr hlocheck_constant kNoRecord{sizeof kNoRecord, HLOCHECK_CONSTANT_NONE, 0, 0};

}  // namespace

Constants::Constants(Graph& graph)
    : graph_(graph),
      module_(graph.module),
      records_(kNoConstant + 1, &kNoRecord),
      by_value_(module_.values.size()) {}

Constants::RecordId Constants::Add(const Constant& constant, ElementId element) {
  const auto [integer, real] = constant.number;
  const std::optional<IntegerType> type = IntegerType::Of(module_, element);
  records_.push_back(new (graph_.Allocate<hlocheck_constant>(1))
                         hlocheck_constant{sizeof(hlocheck_constant), constant.kind, integer,
                                           type ? static_cast<double>(type->Wrap(integer)) : real});
  return static_cast<RecordId>(records_.size() - 1);
}

Constants::RecordId Constants::OfLiteral(const Op& op) {
  const AttributeView literal = AttributeView::Find(module_, op.attributes, key::kLiteral);
  const auto [found, is_new] = literals_.try_emplace(literal.id());
  if (!is_new) return found->second;
  if (!literal.is(AttributeKind::kLiteral))
    return found.value() = Add({HLOCHECK_CONSTANT_UNREADABLE}, kNone);
  const Attribute& record = module_.attributes[literal.id()];
  return found.value() = Add(ReadConstant(module_, record), module_.types[record.type].element);
}

Constants::RecordId Constants::OfOp(OpId id, int depth) {
  if (!graph_.instances.IsSound(id)) return kNoConstant;
  const Op& op = module_.ops[id];
  const std::span<const ValueId> operands = module_.Ids(op.operands);
  const auto is_data = [&](ValueId operand) {
    const RecordId found = OfValue(operand, depth + 1);
    return found != kNeedsNodes && !IsSplat(found);
  };
  const auto unless = [](bool is_none) { return is_none ? kNoConstant : kNeedsNodes; };
  switch (op.opcode) {
    case opcode::kConstant:
    case opcode::kChloConstantLike:
      return OfLiteral(op);
    case opcode::kSelect:
      return unless(std::ranges::count_if(operands, is_data) > 1);
    case opcode::kConcatenate:
    case opcode::kPad:
      return unless(std::ranges::any_of(operands, is_data));
    case opcode::kBitcast:
    case opcode::kGetTupleElement:
    case opcode::kDynamicUpdateSlice:
      return unless(!operands.empty() && is_data(operands[0]));
    default:
      break;
  }
  if (ScalarOp::Evaluates(op.opcode)) return unless(std::ranges::any_of(operands, is_data));
  if (!OnlyMovesElements(op.opcode)) return unless(AlwaysComputes(op.opcode));
  return operands.empty() || is_data(operands[0]) ? kNoConstant : by_value_[operands[0]];
}

Constants::RecordId Constants::FindOfValue(ValueId id, int depth) {
  constexpr int kMostDepth = 32;
  by_value_[id] = kNeedsNodes;
  const Value& value = module_.values[id];
  if (value.op == kNone || module_.ops[value.op].opcode == opcode::kParameter) {
    if (value.computation == module_.entry && module_.entry != kNone &&
        !graph_.instances.IsCalled(module_.entry))
      by_value_[id] = kNoConstant;
  } else if (depth < kMostDepth) {
    by_value_[id] = OfOp(value.op, depth);
  }
  return by_value_[id];
}

Constants::RecordId Constants::Remembered(NodeId node) {
  return memo_.Get(node, [this](NodeId next) { return Compute(next); });
}

Constants::RecordId Constants::IfAllAgree(std::span<const NodeId> nodes) {
  RecordId first = kNoConstant;
  for (const NodeId node : nodes) {
    const RecordId next = IdOf(node);
    if (!IsSplat(next) || (IsSplat(first) && !IsSame(*records_[first], *records_[next])))
      return kNoConstant;
    first = next;
  }
  return first;
}

Constants::RecordId Constants::Fold(NodeId node) {
  if (!ScalarOp::Evaluates(graph_[node].opcode)) return kNoConstant;
  const std::span<const NodeId> inputs = graph_.Inputs(node);
  if (inputs.size() > ScalarOp::kMostInputs) return kNoConstant;
  if (graph_[node].opcode == opcode::kSelect && inputs.size() == 3) {
    const Constant predicate = Of(inputs[0]);
    return IfAllAgree(predicate.is_splat()
                          ? inputs.subspan(predicate.number.integer != 0 ? 1 : 2, 1)
                          : inputs.subspan(1));
  }
  std::array<Number, ScalarOp::kMostInputs> numbers{};
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Constant input = Of(inputs[i]);
    if (!input.is_splat()) return kNoConstant;
    numbers[i] = input.number;
  }
  const std::optional<ScalarOp> op = ScalarOp::Of(graph_, node);
  const std::optional<Number> result = op ? (*op)(numbers) : std::nullopt;
  return result ? Add({HLOCHECK_CONSTANT_SPLAT, *result}, graph_.ElementOf(node)) : kNoConstant;
}

Constants::RecordId Constants::Compute(NodeId id) {
  const Node& node = graph_[id];
  if (node.value == kNone) return kNoConstant;
  if (node.opcode == opcode::kConstant || node.opcode == opcode::kChloConstantLike)
    return OfLiteral(module_.ops[node.op]);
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
