#include "callee.h"

#include "guards.h"

namespace shape {
namespace {

// A parameter of the wrong shape has mostly tripped the op that reads it, which has been reported.
bool IsAlreadyReported(Value parameter) {
  const List<Op> users = parameter.users();
  return !users.empty() && !users.front().is_malformed() && !users.front().passed();
}

}  // namespace

bool Callee::RequireParameterCount(size_t count) const {
  const size_t found = computation_.parameters().size();
  return found == count ||
         op_.Fail(kSignature, op_.opcode_place(), "{} takes {}, but {} passes it {}", *this,
                  Counted(found, "parameter"), op_, count)
             .Note(computation_.place(), "`{}` is defined here", computation_.name());
}

bool Callee::RequireParameter(size_t index, const Shape& expected, Leeway leeway,
                              const Operand& source) const {
  const Shape found = parameter(index);
  if (op_.Match(found, expected, leeway)) return true;
  const Value value = computation_.parameters()[index];
  if (IsAlreadyReported(value)) return false;
  const Difference difference = op_.Locate(found, expected, leeway);
  return op_
      .Fail(difference.is_in_layout ? kLayout : kSignature, op_.operand_place(source.index),
            "parameter {} of {} is `{}`, but `{}` gives it `{}`{}", index, *this,
            difference.left_text(), source.name(), difference.right_text(), difference.where)
      .Note(value.place(), "the parameter is declared here");
}

bool Callee::RequireResult(const Shape& expected, Leeway leeway) const {
  return op_.Match(result(), expected, leeway) || FailResult(Format("`{}`", expected));
}

bool Callee::RequirePassedOn() const {
  if (op_.PassesOn(result())) return true;
  op_.fault().notes.clear();
  return op_.fault().Note(root().place(), "{} returns `{}`", *this, root().name());
}

Fault& Callee::FailResult(std::string_view expected) const {
  return op_
      .Fail(kSignature, op_.opcode_place(), "{} returns `{}`, but {} needs {}", *this, result(),
            op_, expected)
      .Note(root().place(), "its result is defined here");
}

bool RequireReducer(const Subject& op, const ReducerUse& use) {
  const Callee reducer(op, use.callee, "reducer");
  if (!reducer.RequireParameterCount(2 * use.count)) return false;
  for (size_t i = 0; i < use.count; ++i) {
    const Operand initial = op.input(use.first_initial + i);
    const Operand input = op.input(use.first_input + i);
    if (!RequireSameElement(op, input, initial) ||
        !reducer.RequireElementOf(i, initial, use.leeway) ||
        !reducer.RequireElementOf(use.count + i, input, use.leeway)) {
      return false;
    }
    if (!op.Match(reducer.parameter(i), reducer.parameter(use.count + i), use.leeway)) {
      return RequireIdenticalElement(op, input, initial);
    }
  }
  const Shape accumulators = op.TupleOf(use.count, [&](size_t i) { return reducer.parameter(i); });
  return op.Match(reducer.result(), accumulators) ||
         reducer.RequireResult(use.count == 1 ? accumulators.member(0) : accumulators);
}

}  // namespace shape
