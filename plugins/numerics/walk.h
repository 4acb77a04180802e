// The questions that several rules ask on their walks.
#pragma once

#include <hlocheck/sdk.h>

namespace hlocheck::numerics {

using namespace sdk;

inline bool IsSquare(Node node) {
  return node.is("chlo.square"_op) || (node.is("multiply"_op) && node.input(0) == node.input(1));
}
// Whether it is surely worked out where it stands, and so is no parameter, carry or broadcast.
inline bool IsComputedHere(Value value) {
  const Op op = value.op();
  return op && !op.is("copy"_op, "convert"_op) &&
         (op.opcode().is_elementwise() ||
          op.is("dot"_op, "reduce"_op, "constant"_op, "transpose"_op, "slice"_op, "pad"_op));
}
// The input of a binary op that the reader does not come by.
inline Node OtherInput(const Reader& reader) { return reader.node.input(1 - reader.input); }

// Whether one of the first few readers passes `test`. It looks past converts, which a back end
// without the type puts around each op.
template <class Test>
bool IsReadBy(Node node, Test test, int converts_left = 2) {
  constexpr size_t kMostReaders = 16;
  const auto readers = node.readers();
  for (size_t i = 0; i < readers.size() && i < kMostReaders; ++i) {
    const Reader reader = readers[i];
    const bool looks_past = converts_left > 0 && reader.node.is("convert"_op);
    if (looks_past ? IsReadBy(reader.node, test, converts_left - 1) : test(reader)) return true;
  }
  return false;
}

// How far it counts, or 1 if that is not known.
int64_t LengthOfIota(Op iota);
// Whether the reader's result holds elements of what it reads, unchanged.
bool PassesOn(const Reader& reader);
// Whether a reduce, reduce-window or scatter of one array combines elements with `opcode`.
inline bool CombinesWith(Node node, Opcode opcode) {
  return node.is("reduce"_op, "reduce-window"_op, "scatter"_op) && CombinerOf(node.op()) == opcode;
}
// Whether it follows from constants, iotas and loop counters alone.
bool IsFreeOfData(Node node, Context& context);
// Whether only selects read it, each on a comparison: the program itself sets bad elements aside.
bool IsSelectedByTest(Node node);

}  // namespace hlocheck::numerics
