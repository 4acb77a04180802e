#include "walk.h"

#include <algorithm>

namespace hlocheck::numerics::precision {

int64_t LengthOfIota(Op iota) {
  const auto dim = static_cast<size_t>(iota.integer("iota_dimension"_key));
  return dim < iota.type().rank() ? std::max<int64_t>(iota.type().dim(dim), 1) : 1;
}

bool PassesOn(const Reader& reader) {
  const Node node = reader.node;
  switch (node.kind()) {
    case HLOCHECK_NODE_CARRY:
    case HLOCHECK_NODE_LOOP_RESULT:
    case HLOCHECK_NODE_MANUAL_INPUT:
    case HLOCHECK_NODE_MANUAL_OUTPUT:
      return true;
    case HLOCHECK_NODE_BRANCH_RESULT:
      return reader.input != 0;
    default:
      break;
  }
  if (node.is("dynamic-update-slice"_op, "pad"_op)) return reader.input < 2;
  if (node.is("concatenate"_op)) return true;
  return reader.input == 0 &&
         node.is("broadcast"_op, "reshape"_op, "bitcast"_op, "transpose"_op, "reverse"_op,
                 "slice"_op, "dynamic-slice"_op, "gather"_op, "stablehlo.broadcast"_op,
                 "stablehlo.dynamic_broadcast_in_dim"_op, "stablehlo.dynamic_reshape"_op);
}

bool CombinesWith(Node node, Opcode opcode) {
  if (!node.is("reduce"_op, "reduce-window"_op, "scatter"_op) || node.op().callees().empty())
    return false;
  const List<Value> results = node.op().callee().results();
  Op step = results.size() == 1 ? results[0].op() : Op();
  for (int i = 0; i < 2 && step && step.is("convert"_op) && !step.operands().empty(); ++i)
    step = step.operand(0).op();
  return step && step.is(opcode);
}

bool IsFreeOfData(Node node, Context& context) {
  Walk walk(context, node);
  const Node data = walk.Each([&](Node next) {
    if (next.is("constant"_op, "iota"_op)) return false;
    if (next.inputs().empty()) return true;
    walk.AddInputsOf(next);
    return false;
  });
  return !data && !walk.was_cut();
}

bool IsSelectedByTest(Node node) {
  return !IsReadBy(node, [](const Reader& reader) {
    return !reader.node.is("select"_op) || !Underlying(reader.node.input(0)).is("compare"_op);
  });
}

}  // namespace hlocheck::numerics::precision
