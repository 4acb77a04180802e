#include "layout_constraint.h"

#include "../guards/aliasing.h"
#include "../guards/dimension_list.h"

namespace shape {
namespace {

const Rule kLayoutConstraint({
    .name = "layout-constraint",
    .summary = "A custom call that constrains layouts gives one for each operand.",
    .explanation =
        "In HLO each constraint is the operand's own shape, in the layout that the target "
        "wants it in. In StableHLO it is an order of the dimensions, and each result has one too.",
    .example = "x = f32[2,3] parameter(0)\ny = f32[] custom-call(x), custom_call_target=\"sum\", "
               "operand_layout_constraints={f32[3,2]{0,1}}",
});

bool RequireLaidOutShapes(const CheckedOp& op) {
  const Key key = "operand_layout_constraints"_key;
  const Attribute constraints = op.attribute(key);
  if (!constraints) return true;
  if (constraints.size() != op.input_count()) {
    return op.Fail(kLayoutConstraint, op.place(key), "`{}` has {}, but {} has {}", key,
                   Counted(constraints.size(), "shape"), op, Counted(op.input_count(), "operand"));
  }
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Shape constraint(constraints[i].type());
    const Operand input = op.input(i);
    if (op.Match(constraint, input)) continue;
    return op
        .Fail(kLayoutConstraint, op.place(key), "the constraint on operand {} is `{}`, but {}", i,
              constraint, input.described())
        .Note(input.value.place(), "`{}` is defined here", input.name());
  }
  return true;
}

bool IsOrderOf(Ints order, size_t rank) {
  DimSet named;
  for (const int64_t dim : order) {
    if (static_cast<uint64_t>(dim) < rank) named.set(dim);
  }
  return order.size() == rank && named.count() == rank;
}

// `values` is a tuple of the operands or of the results.
bool RequireDimensionOrders(const CheckedOp& op, const Key& key, const Shape& values,
                            std::string_view noun) {
  const Attribute orders = op.attribute(key);
  if (orders.size() != values.member_count()) {
    return op.Fail(kLayoutConstraint, op.place(key), "`{}` has {}, but {} has {}", key,
                   Counted(orders.size(), "layout"), op, Counted(values.member_count(), noun));
  }
  for (size_t i = 0; i < orders.size(); ++i) {
    const Shape value = values.member(i);
    const Ints order = orders[i].ints();
    if (value.is_tuple()) {
      return op
          .Fail(kLayoutConstraint, op.place(key), "a tuple cannot have a layout, but {} {} is `{}`",
                noun, i, value)
          .Help("give each of its tensors a place of its own");
    }
    if (value.is_unranked() || IsOrderOf(order, value.rank())) continue;
    return op.Fail(kLayoutConstraint, op.place(key),
                   "the layout `{}` of {} {} does not list each dimension of `{}` once",
                   ListText(op.module(), order), noun, i, value);
  }
  return true;
}

}  // namespace

bool RequireLayoutConstraints(const CheckedOp& op) {
  if (op.is_hlo()) return RequireLaidOutShapes(op);
  Key given = "operand_layouts"_key;
  Key other = "result_layouts"_key;
  if (!op.attribute(given) && !op.attribute(other)) return true;
  if (!op.attribute(given) || !op.attribute(other)) {
    if (!op.attribute(given)) std::swap(given, other);
    return op.Fail(kLayoutConstraint, op.place(given), "{} has `{}` but no `{}`", op, given, other)
        .Help("give both, or neither");
  }
  const Shape operands = op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); });
  if (!RequireDimensionOrders(op, given, operands, "operand")) return false;
  // A lone tuple stands for its members.
  const Shape output = OutputOf(op);
  return RequireDimensionOrders(op, other, output.is_tuple() ? output : Shape::Tuple({&output, 1}),
                                "result");
}

}  // namespace shape
