// An op's `output_to_operand_aliasing`: the parts of its result that it writes into an operand.
#pragma once

#include <algorithm>

#include "../frame/checked_op.h"

namespace shape {

inline const Rule kAlias({
    .name = "alias",
    .summary = "An op's aliases pair parts of its result and operands that exist and match.",
    .explanation = "A custom call or an asynchronous op writes the output into the operand's "
                   "memory. On a layout-sensitive target their layouts must agree too.",
    .example = "x = f32[4] parameter(0)\ny = f32[8] custom-call(x), custom_call_target=\"grow\", "
               "output_to_operand_aliasing={{}: (0, {})}",
});

struct Alias {
  explicit Alias(Attribute attribute)
      : output_index(attribute["output_index"_key].ints()),
        operand(attribute["index"_key].integer()),
        operand_index(attribute["operand_index"_key].ints()) {}

  Ints output_index;
  int64_t operand;
  Ints operand_index;
};

// The part of `whole` that a tuple index such as {1,0} selects. Unknown if there is none.
Shape PartAt(Shape whole, Ints index);

// What an alias's output index is an index into: the one result, or a tuple of them all.
inline Shape OutputOf(const CheckedOp& op) {
  if (op.results().size() == 1) return op.declared();
  return op.TupleOf(op.results().size(), [&](size_t i) { return op.declared(i); });
}

// The two sides of an op's aliases.
struct AliasSides {
  size_t input_count(const CheckedOp& op) const {
    return std::max(op.input_count(), parameters.size());
  }
  Operand input(const CheckedOp& op, size_t index) const {
    return index < op.input_count() ? op.input(index) : Operand(parameters[index], index);
  }
  Shape output(const CheckedOp& op) const { return results.is_known() ? results : OutputOf(op); }

  // An asynchronous start gives these, which also stand for what it leaves to be bound later.
  List<Value> parameters = {};
  Shape results = {};
};

// Each alias pairs parts that exist.
bool RequireAliasedParts(const CheckedOp& op, const AliasSides& sides = {});
// Takes aliases whose parts exist. In HLO `leeway` adds to what the target allows, and
// `scalar_leeway` to that for an array of one element.
bool RequireAliasedShapes(const CheckedOp& op, Leeway leeway, Leeway scalar_leeway = kExact,
                          const AliasSides& sides = {});

}  // namespace shape
