#include "allowed_types.h"

#include "op_traits.h"
#include "run.h"

namespace shape {
namespace {

// Calls `visit(index, slot)` for each of `count` values, while it returns true.
template <class Visit>
bool ForEachSlot(const Slots& slots, size_t count, Visit visit) {
  size_t singles = 0;
  size_t lists = 0;
  for (size_t slot = 0; slot < slots.size() && slots[slot] != 0; ++slot) {
    ++((slots[slot] & kMany) != 0 ? lists : singles);
  }
  const size_t share = lists == 0 || count < singles ? 0 : (count - singles) / lists;
  size_t index = 0;
  for (size_t slot = 0; slot < singles + lists && index < count; ++slot) {
    for (size_t left = (slots[slot] & kMany) != 0 ? share : 1; left > 0; --left) {
      if (!visit(index++, slot)) return false;
    }
  }
  return true;
}

// Wherever MHLO takes a quantized tensor, it may be per-axis.
Classes Refused(Op op, Classes found, Classes allowed) {
  const Classes refused = found & ~allowed;
  const bool is_excused = (refused & kPerAxis) != 0 && (allowed & kQuantized) != 0 && IsMhlo(op);
  return is_excused ? refused & ~kPerAxis : refused;
}

[[gnu::cold]] bool FailOperandType(const CheckedOp& op, const Operand& operand, const OpTraits& row,
                                   size_t slot) {
  const TypeClasses& classes = op.type_classes();
  const Classes allowed = row.operands[slot] & ~kMany;
  const Classes refused = classes.Of(operand) & ~allowed;
  const bool is_in_element = operand.element() && (allowed & kElementClasses) != 0 &&
                             (refused & kFormClasses) == 0 && (refused & kElementClasses) != 0;
  const std::string input = row.first_input == 0 ? "" : Format("I{}", row.first_input + slot);
  return op.Citing(input.c_str())
      .Fail(is_in_element ? kElementType : kOperand, operand, "{} needs {}, but {}", op,
            classes.Need(operand, allowed), operand.described());
}

[[gnu::cold]] bool FailResultType(const CheckedOp& op, size_t index, Classes allowed) {
  const Shape declared = op.declared(index);
  op.Suspect({}, index);
  op.Fail(kResult, op.type_place(), "{} declares `{}`, but its result needs {}", op, declared,
          op.type_classes().Need(declared, allowed & ~kMany));
  const bool has_dynamic_twin = op.is("broadcast"_op, "iota"_op, "reshape"_op);
  if (has_dynamic_twin && declared.dynamic_dims() != 0) {
    op.fault().Help("stablehlo.dynamic_{} takes the sizes as an operand", BareName(op));
  }
  return false;
}

bool RequireOperandTypes(const CheckedOp& op, const OpTraits& row) {
  const TypeClasses& classes = op.type_classes();
  const List<Value> operands = op.operands();
  return ForEachSlot(row.operands, operands.size(), [&](size_t index, size_t slot) {
    const Value value = operands[index];
    const Classes found =
        op.is_corrected(value) ? classes.Of(op.input(index)) : classes.Of(value.type());
    return Refused(op, found, row.operands[slot]) == 0 ||
           FailOperandType(op, op.input(index), row, slot);
  });
}

// For rules that the types leave nothing to say about.
bool CheckNothingMore(const CheckedOp& /*op*/) { return true; }

const OpCheck kTypesOnly(kOperand,
                         {"composite", "return", "stablehlo.einsum", "stablehlo.torch_index_select",
                          "stablehlo.unary_einsum"},
                         Run<CheckNothingMore>);

}  // namespace

bool RunOnAllowedTypes(const CheckedOp& op, OpRule rule) {
  const OpTraits* row = TraitsOf(op);
  if (row == nullptr) return rule(op);
  if (!RequireOperandTypes(op, *row)) return false;

  const List<Value> results = op.results();
  size_t wrong = 0;
  Classes allowed = 0;
  Classes refused = 0;
  ForEachSlot(row->results, results.size(), [&](size_t index, size_t slot) {
    const Classes found =
        Refused(op, op.type_classes().Of(results[index].type()), row->results[slot]);
    if (found == 0 || (refused != 0 && (found & kFormClasses) == 0)) return true;
    wrong = index;
    allowed = row->results[slot];
    refused = found;
    return (refused & kFormClasses) == 0;
  });
  if (refused == 0) return rule(op);
  const bool has_form = (refused & kFormClasses) == 0 && (allowed & kElementClasses) != 0;
  return (!has_form || rule(op)) && FailResultType(op, wrong, allowed);
}

}  // namespace shape
