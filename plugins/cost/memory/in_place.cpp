#include "in_place.h"

namespace hlocheck::cost {
namespace {

// No compiler leaves a longer chain of bitcasts and updates in one fusion.
constexpr int kMostHops = 64;

bool IsUpdate(Op op) { return op.is("dynamic-update-slice"_op, "scatter"_op); }

// The operand of a fusion that its inner `value` is an update of, or false.
Value UpdatedOperand(Op fusion, Value value) {
  bool is_updated = false;
  for (int hop = 0; hop < kMostHops && value.op(); ++hop) {
    const Op op = value.op();
    if (op.is("parameter"_op) && is_updated) {
      const auto number = static_cast<size_t>(op.integer("parameter_number"_key));
      return number < fusion.operands().size() ? fusion.operand(number) : Value();
    }
    if (!IsUpdate(op) && !op.is("bitcast"_op)) break;
    is_updated |= IsUpdate(op);
    value = op.operand(0);
  }
  return {};
}

void AddFusedUpdates(Op fusion, Leaves& leaves, std::vector<Overwrite>& updates) {
  const Computation body = fusion.callee();
  const List<Value> outputs = body.root().is("tuple"_op) ? body.root().operands() : body.results();
  size_t leaf = 0;
  for (const Value output : outputs) {
    if (const Value operand = UpdatedOperand(fusion, output)) updates.push_back({leaf, operand});
    leaf += leaves.Count(output.type());
  }
}

void AddStatedAliases(Op op, Leaves& leaves, std::vector<Overwrite>& updates) {
  for (const Attribute alias : op.attribute("output_to_operand_aliasing"_key)) {
    const auto number = static_cast<size_t>(alias["index"_key].integer());
    if (number >= op.operands().size() || op.results().empty()) continue;
    const Value operand = op.operand(number);
    const Ints output = alias["output_index"_key].ints();
    const auto [from, part] = leaves.Find(operand.type(), alias["operand_index"_key].ints());
    // In StableHLO the index picks one of several results.
    const size_t to = op.results().size() > 1 && !output.empty()
                          ? static_cast<size_t>(output.front())
                          : leaves.Find(op.type(), output).first;
    for (size_t i = 0; part && i < leaves.Count(part); ++i)
      updates.push_back({to + i, operand, from + i});
  }
}

}  // namespace

std::vector<Overwrite> UpdatesOf(Op op, Leaves& leaves) {
  std::vector<Overwrite> updates;
  if (IsUpdate(op)) {
    const size_t count = op.is("scatter"_op) ? op.operands().size() / 2 : 1;
    for (size_t i = 0; i < count; ++i) updates.push_back({i, op.operand(i)});
  } else if (op.is("all-reduce-start"_op)) {
    for (size_t i = 0; i < op.operands().size(); ++i) updates.push_back({i, op.operand(i)});
  } else if (op.is("fusion"_op, "custom-call"_op, "async-start"_op)) {
    if (op.is("fusion"_op)) AddFusedUpdates(op, leaves, updates);
    AddStatedAliases(op, leaves, updates);
  }
  return updates;
}

bool ElementwiseReads::Reads(Op op, size_t operand) {
  if (!op.is("fusion"_op)) return op.opcode().is_elementwise() || op.is("sort"_op);
  const Computation body = op.callee();
  if (!is_examined_[body.id()]) {
    is_examined_[body.id()] = true;
    const bool is_library = op.string("kind"_key) == "kCustom";
    const List<Op> ops = body.ops();
    for (size_t i = ops.size(); i-- > 0;) {
      const Op inner = ops[i];
      const bool keeps_order = inner.opcode().is_elementwise()
                                   ? !is_rearranged_[inner.result().id()]
                                   : inner == body.root() && inner.is("tuple"_op, "return"_op);
      if (keeps_order && !is_library) continue;
      for (const Value read : inner.operands()) is_rearranged_[read.id()] = true;
    }
  }
  return operand < body.parameters().size() && !is_rearranged_[body.parameters()[operand].id()];
}

}  // namespace hlocheck::cost
