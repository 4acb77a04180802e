#include "walk.h"

#include <algorithm>

namespace hlocheck::numerics {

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
  return reader.input == 0 && node.moves_elements();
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

}  // namespace hlocheck::numerics
