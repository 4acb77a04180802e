// Names that resolve only in a computation which their reader cannot see into.
#pragma once

#include <unordered_set>
#include <vector>

#include "graph.h"

namespace hlocheck::sdk {

struct ForeignRead {
  // "reads", or what an op does to its control predecessor.
  std::string_view verb() const { return is_control ? "is ordered after" : "reads"; }

  Op reader;
  Value value;
  Place place;
  bool is_control;
};

// The function that a region is in, or else the computation itself.
inline Computation FunctionOf(Computation computation) {
  while (computation.is_region()) computation = computation.parent();
  return computation;
}

// In source order. An op that reads one value twice has it listed once.
inline std::vector<ForeignRead> ForeignReads(Module module) {
  std::vector<ForeignRead> reads;
  bool is_whole = true;
  for (const Computation computation : module.computations())
    is_whole &= !computation.is_incomplete();
  if (is_whole) return reads;
  for (const Op op : module.ops()) {
    if (!op.reads_foreign()) continue;
    std::unordered_set<Id> listed;
    const auto consider = [&](Value value, Place place, bool is_control) {
      // A name that nothing defines has no type.
      if (!value.op() && !value.type().is_known()) return;
      if (FunctionOf(value.computation()) == FunctionOf(op.computation())) return;
      if (listed.insert(value.id()).second) reads.push_back({op, value, place, is_control});
    };
    for (size_t i = 0; i < op.operands().size(); ++i) {
      consider(op.operand(i), op.operand_place(i), false);
    }
    for (const int64_t id : op.ints("control_predecessors"_key)) {
      consider(module.ops()[static_cast<size_t>(id)].result(), op.place("control_predecessors"_key),
               true);
    }
  }
  return reads;
}

}  // namespace hlocheck::sdk
