#include "aliasing.h"

namespace shape {

Shape PartAt(Shape whole, Ints index) {
  for (const int64_t step : index) {
    if (!whole.is_tuple() || static_cast<uint64_t>(step) >= whole.member_count()) return {};
    whole = whole.member(step);
  }
  return whole;
}

bool RequireAliasedParts(const CheckedOp& op, const AliasSides& sides) {
  const Key key = "output_to_operand_aliasing"_key;
  const Attribute aliases = op.attribute(key);
  if (!aliases) return true;
  const Shape results = sides.output(op);
  for (const Attribute item : aliases) {
    const Alias alias(item);
    if (static_cast<uint64_t>(alias.operand) >= sides.input_count(op)) {
      return op.Fail(kAlias, op.place(key), "an alias names operand {}, but {} has {}",
                     alias.operand, op, Counted(sides.input_count(op), "operand"));
    }
    const Operand input = sides.input(op, alias.operand);
    if (!PartAt(input, alias.operand_index).is_known()) {
      return op.Fail(kAlias, op.place(key), "an alias names index {} of operand {}, but {}",
                     alias.operand_index, alias.operand, input.described());
    }
    if (!PartAt(results, alias.output_index).is_known()) {
      return op.Fail(kAlias, op.place(key), "an alias names index {} of the result, which is `{}`",
                     alias.output_index, results);
    }
  }
  return true;
}

bool RequireAliasedShapes(const CheckedOp& op, Leeway leeway, Leeway scalar_leeway,
                          const AliasSides& sides) {
  const Key key = "output_to_operand_aliasing"_key;
  const Attribute aliases = op.attribute(key);
  if (!aliases) return true;
  const Shape results = sides.output(op);
  for (const Attribute item : aliases) {
    const Alias alias(item);
    const Operand operand = sides.input(op, alias.operand);
    const Shape input = PartAt(operand, alias.operand_index);
    const Shape output = PartAt(results, alias.output_index);
    const bool is_scalar = !input.is_tuple() && input.element_count() == 1;
    const Leeway allowed = op.is_stablehlo()
                               ? kAnyLayout
                               : op.passed_leeway() | leeway | (is_scalar ? scalar_leeway : kExact);
    if (op.Match(output, input, allowed)) continue;
    const Difference difference = op.Locate(output, input, allowed);
    // Either side may be the wrong one.
    op.Suspect({});
    return op
        .Fail(kAlias, op.place(key), "output {} is `{}`, but it is aliased to `{}` in `{}`{}",
              alias.output_index, difference.left_text(), difference.right_text(), operand.name(),
              difference.where)
        .Note(operand.value.place(), "`{}` is defined here", operand.name());
  }
  return true;
}

}  // namespace shape
