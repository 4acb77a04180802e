// The op that a rule looks at. A rule is a function of guard clauses that ends by saying what the
// op produces. It returns false at its first fault:
//
//   bool CheckReverse(const Subject& op) {
//     const Operand input = op.input(0);
//     return RequireArray(op, input) && RequireDimsOf(op, op.list("dimensions"_key), input) &&
//            op.Produces(input);
//   }
//   const OpCheck kReverse(kResult, {"reverse"}, Infer<CheckReverse>);
//
// A rule can run twice on one op, so it reads shapes and reports only through its Subject.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "comparer.h"
#include "fault.h"
#include "ledger.h"
#include "rules.h"
#include "shape.h"

namespace shape {

struct Operand : Shape {
  Operand(Value value, size_t index)
      : Shape(value.type(), value.layout()), value(value), index(index) {}
  Operand(const Shape& shape, Value value, size_t index)
      : Shape(shape), value(value), index(index) {}

  std::string_view name() const { return value.name(); }
  // Such as "`x` is `f32[4]`".
  std::string described() const { return Format("`{}` is `{}`", name(), text()); }

  Value value;
  size_t index;
};

// An attribute's integers, with the key that they came from.
struct IntList : Ints {
  // Such as "`dimensions={0,1}`".
  std::string described() const { return Format("`{}={}`", key, Ints(*this)); }

  Key key;
};

// What one run of a rule has met and found.
struct Attempt {
  bool uses_corrections = false;
  bool met_unknown = false;
  Value corrected;  // A value that it read, and whose declared shape was wrong.
  std::vector<Fault> faults;
  std::optional<Revision> revision;  // Of the op's result.
};

// The plugin's working state for one module.
struct Workspace {
  Ledger ledger;
  Comparer comparer;
  std::vector<Shape> members;  // Of the tuple that is being inferred.
};

class Subject : public Op {
 public:
  Subject(Op op, Context& context, Workspace& workspace, Attempt& attempt)
      : Op(op), context_(&context), workspace_(&workspace), attempt_(&attempt) {}

  Context& context() const { return *context_; }
  // Makes the op read as its opcode in a message.
  std::string_view text() const { return spelling(); }

  // The same op, whose faults cite a constraint of StableHLO's specification in such a module.
  Subject Citing(const char* constraint) const {
    Subject citing = *this;
    citing.constraint_ = constraint;
    return citing;
  }

  // Reading.

  Shape ShapeOf(Value value) const {
    Shape shape(value.type(), value.layout());
    if (workspace_->ledger.Find(value) != nullptr) Revise(value, shape);
    return shape;
  }
  size_t input_count() const { return operands().size(); }
  Operand input(size_t index) const {
    const Value value = operand(index);
    Operand input(value, index);
    if (workspace_->ledger.Find(value) != nullptr) Revise(value, input);
    return input;
  }
  Shape declared() const { return Shape(type(), result().layout()); }
  IntList list(const Key& key) const { return {ints(key), key}; }
  Element element(ElementId element) const { return module().element(element); }
  Shape scalar(ElementId id) const { return Shape::Array(element(id)); }

  // Comparing.

  // For a result that an op computes.
  Leeway computed_leeway() const {
    return context_->mixed_precision() ? kCompatible | kAnyPrecision : kCompatible;
  }
  // For a value that stays where it is in memory. After layout assignment only `in_layout` is left.
  Leeway passed_leeway(Leeway in_layout = kExact) const {
    return context_->layout_sensitive() ? in_layout : kCompatible;
  }
  bool Match(const Shape& a, const Shape& b, Leeway leeway = kCompatible) const {
    return workspace_->comparer.Match(a, b, leeway);
  }
  Difference Locate(const Shape& a, const Shape& b, Leeway leeway = kCompatible) const {
    return workspace_->comparer.Locate(a, b, leeway);
  }

  // Concluding. These also hold the operands to one precision, if the op may not mix them.

  bool Produces(const Shape& inferred, Leeway leeway) const;
  bool Produces(const Shape& inferred) const { return Produces(inferred, computed_leeway()); }
  bool PassesOn(const Shape& inferred, Leeway in_layout = kExact) const {
    return Produces(inferred, passed_leeway(in_layout));
  }
  // One result for each of `count` inputs. In HLO several make a tuple, and one stands alone.
  template <class ShapeAt>
  bool ProducesEach(size_t count, ShapeAt shape_at) const {
    return Produces(count == 1 ? Shape(shape_at(0)) : TupleOf(count, shape_at));
  }
  // For an op whose declared shape XLA's parser replaces. A difference is only a warning.
  bool Becomes(const Shape& inferred) const;

  // Lasts until the next call.
  template <class ShapeAt>
  Shape TupleOf(size_t count, ShapeAt shape_at) const {
    std::vector<Shape>& members = workspace_->members;
    members.clear();
    for (size_t i = 0; i < count; ++i) members.push_back(shape_at(i));
    return Shape::Tuple(members);
  }

  // Reporting. A rule goes on after a warning by not returning it.

  template <class... Arguments>
  [[gnu::cold]] Fault& Fail(const Rule& rule, Place place, std::string_view pattern,
                            const Arguments&... arguments) const {
    return AddFault(rule, place, Format(pattern, arguments...));
  }
  // Points at an operand, and at its definition.
  template <class... Arguments>
  [[gnu::cold]] Fault& Fail(const Rule& rule, const Operand& culprit, std::string_view pattern,
                            const Arguments&... arguments) const {
    return AddFault(rule, culprit, Format(pattern, arguments...));
  }
  // The latest fault, for a rule to add to. Valid right after a guard has failed.
  Fault& fault() const { return attempt_->faults.back(); }
  // Says what the result may have been meant to be, so that users written for that are excused. An
  // unknown shape excuses them all.
  void Suspect(const Shape& meant) const;

 private:
  [[gnu::cold]] void Revise(Value value, Shape& shape) const;
  Fault& AddFault(const Rule& rule, Place place, std::string message) const;
  Fault& AddFault(const Rule& rule, const Operand& culprit, std::string message) const;
  bool FailResult(const Shape& inferred, Leeway leeway) const;

  Context* context_;
  Workspace* workspace_;
  Attempt* attempt_;
  const char* constraint_ = nullptr;
};

}  // namespace shape
