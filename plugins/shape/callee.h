// A computation that an op calls, with guards on its signature.
#pragma once

#include "subject.h"

namespace shape {

class Callee {
 public:
  // `role` is what it is to the op, such as "reducer".
  Callee(const Subject& op, size_t index, std::string_view role)
      : op_(op), computation_(op.callee(index)), role_(role) {}

  Shape parameter(size_t index) const { return op_.ShapeOf(computation_.parameters()[index]); }
  Shape result() const { return op_.ShapeOf(root()); }
  // Such as "reducer `sum`".
  std::string text() const { return Format("{} `{}`", role_, computation_.name()); }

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
  bool RequireResult(const Shape& expected, Leeway leeway = kCompatible) const;
  // The op's result is the callee's.
  bool RequirePassedOn() const;

  // Says that the callee's result is not `expected`.
  Fault& FailResult(std::string_view expected) const;

 private:
  Value root() const { return computation_.results().front(); }

  const Subject& op_;
  Computation computation_;
  std::string_view role_;
};

// A reducer of `count` inputs takes as many accumulators, then as many elements, and returns the
// accumulators. The operands from `first_initial` on have the accumulators' element types, and
// those from `first_input` on the elements'. `leeway` says whether precisions may differ.
struct ReducerUse {
  size_t callee = 0;
  size_t count;
  size_t first_initial;
  size_t first_input;
  Leeway leeway = kCompatible | kAnyPrecision;
};

bool RequireReducer(const Subject& op, const ReducerUse& use);

}  // namespace shape
