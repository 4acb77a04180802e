// A computation that an op calls, with guards on its signature.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

class Callee {
 public:
  // `role` is what it is to the op, such as "reducer".
  Callee(const CheckedOp& op, size_t index, std::string_view role)
      : op_(op), computation_(op.callee(index)), index_(index), role_(role) {}
  // For a named computation that the op reaches through another op.
  Callee(const CheckedOp& op, Computation computation, std::string_view role)
      : op_(op), computation_(computation), index_(0), role_(role) {}

  size_t parameter_count() const { return computation_.parameters().size(); }
  Shape parameter(size_t index) const { return op_.ShapeOf(computation_.parameters()[index]); }
  // An HLO computation has one result, and a region any number.
  size_t result_count() const { return computation_.results().size(); }
  Shape result(size_t index = 0) const { return op_.ShapeOf(computation_.results()[index]); }
  // Such as "reducer `sum`", or for a region "the reducer".
  std::string text() const;

  bool RequireResultCount(size_t count) const;
  bool RequireParameterCount(size_t count) const;
  // `source` is the value that the parameter stands for, or stands for a part of. These three fail
  // without a fault when the parameter has already earned a finding in the callee.
  bool RequireParameter(size_t index, const Shape& expected, Leeway leeway,
                        const Operand& source) const;
  // The parameter is the whole of `operand`.
  bool RequireArgument(size_t index, const Operand& operand) const {
    return RequireParameter(index, operand, op_.passed_leeway(), operand);
  }
  // The parameter is one element of `operand`.
  bool RequireElementOf(size_t index, const Operand& operand,
                        Leeway leeway = kCompatible | kAnyPrecision) const {
    return RequireParameter(index, Shape::Array(operand.element()), leeway, operand);
  }
  // It returns one value.
  bool RequireResult(const Shape& expected, Leeway leeway = kCompatible) const {
    return RequireResultCount(1) && RequireResultAt(0, expected, leeway);
  }
  bool RequireResultAt(size_t index, const Shape& expected, Leeway leeway = kCompatible) const;
  // The op's result is the callee's.
  bool RequirePassedOn() const;

  // These say that a result or a parameter is not `expected`.
  Fault& FailResult(std::string_view expected, size_t index = 0) const;
  bool FailParameter(size_t index, std::string_view expected) const;

 private:
  // A region that the reader made from shorthand has no text to point at.
  Fault& NoteInside(Place place, std::string_view note) const;
  std::string_view parameter_noun() const { return op_.is_hlo() ? "parameter" : "argument"; }

  CheckedOp op_;
  Computation computation_;
  size_t index_;
  std::string_view role_;
};

// A reducer of `count` inputs takes as many accumulators, then as many elements, and returns the
// accumulators. The operands from `first_initial` on have the accumulators' element types, and
// those from `first_input` on the elements'. In HLO `leeway` says whether precisions may differ.
// In StableHLO the reducer may work on a wider type, which the op's results then have.
struct ReducerUse {
  size_t callee = 0;
  size_t count;
  size_t first_initial;
  size_t first_input;
  Leeway leeway = kCompatible | kAnyPrecision;
  // The accumulators are not scalars, but have the dimensions of the initial values.
  bool takes_tensors = false;
  // What the specification calls the constraint that inputs and initial values are of one type.
  const char* pairing = nullptr;
};

bool RequireReducer(const CheckedOp& op, const ReducerUse& use);

// `data` after a reducer has combined values into it: in StableHLO it then has the element type of
// the reducer's result `index`.
inline Shape Combined(const CheckedOp& op, const Shape& data, size_t callee, size_t index = 0) {
  return op.is_hlo() ? data : data.WithElement(Callee(op, callee, "").result(index).element());
}

}  // namespace shape
