// The op that a rule looks at. A rule is a function of guard clauses that ends by saying what the
// op produces. It returns false at its first fault:
//
//   bool CheckReverse(const CheckedOp& op) {
//     const Operand input = op.input(0);
//     return RequireArray(op, input) && RequireDimsOf(op, op.list("dimensions"_key), input) &&
//            op.Produces(input);
//   }
//   const OpCheck kReverse(kResult, {"reverse"}, Run<CheckReverse>);
//
// One rule serves HLO and StableHLO, and asks which it has only where they differ. It sees a
// StableHLO op only if the operands have the types that frame/op_traits.cpp gives them.
//
// A rule can run twice on one op, so it reads shapes and reports only through its CheckedOp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "comparer.h"
#include "corrections.h"
#include "fault.h"
#include "passed_ops.h"
#include "rules.h"
#include "shape.h"
#include "spelling.h"
#include "type_class.h"

namespace shape {

struct Operand : Shape {
  Operand(Value value, size_t index)
      : Shape(value.type(), value.layout()), value(value), index(index) {}
  Operand(const Shape& shape, Value value, size_t index)
      : Shape(shape), value(value), index(index) {}

  std::string name() const { return NameOf(value); }
  // Such as "`x` is `f32[4]`".
  std::string described() const { return Format("`{}` is `{}`", name(), text()); }

  Value value;
  size_t index;
};

// The integers of an op's attribute, or of a constant operand.
struct IntList : Ints {
  // Such as "`dimensions={0,1}`".
  std::string described() const;

  Key key;
  Op op;
  Id operand = kNone;
};

// What one run of a rule has met and found.
struct Attempt {
  bool uses_corrections = false;
  bool met_unknown = false;
  Value corrected;  // A value that it read, and whose declared shape was wrong.
  std::vector<Fault> faults;
  std::optional<Correction> correction;
  size_t corrected_result = 0;
};

// The plugin's working state for one module.
struct Workspace {
  explicit Workspace(const Context& context) : passed_ops(context.module()) {
    if (context.module().is_stablehlo()) type_classes.emplace(context.module());
  }

  std::optional<TypeClasses> type_classes;
  Corrections corrections;
  PassedOps passed_ops;
  Comparer comparer;
  std::vector<Shape> members;  // Of the tuple that is being inferred.
};

class CheckedOp;
using OpRule = bool (*)(const CheckedOp&);

class CheckedOp : public Op {
 public:
  CheckedOp(Op op, Context& context, Workspace& workspace, Attempt& attempt)
      : Op(op), context_(&context), workspace_(&workspace), attempt_(&attempt) {}

  Context& context() const { return *context_; }
  // Makes the op read as its opcode in a message.
  std::string_view text() const { return spelling(); }
  bool is_stablehlo() const { return module().is_stablehlo(); }
  bool is_hlo() const { return module().is_hlo(); }
  // The format's word for it, with the article.
  std::string_view an_array() const { return is_hlo() ? "an array" : "a tensor"; }

  // The same op, whose faults cite a constraint of StableHLO's specification in such a module.
  // Faults in element types cite the second, if there is one.
  CheckedOp Citing(const char* constraint, const char* for_elements = nullptr) const {
    CheckedOp citing = *this;
    citing.constraint_ = constraint;
    citing.element_constraint_ = for_elements;
    return citing;
  }
  // The same op, whose faults are only warnings if `is_unverified`: the specification asks for
  // this, and the verifier does not look. The rule goes on after them.
  CheckedOp Advising(bool is_unverified = true) const {
    CheckedOp advising = *this;
    advising.is_advising_ |= is_unverified;
    return advising;
  }

  // Runs a rule that the verifier of an MHLO op lacks, so that there its faults are only warnings.
  bool CheckUnlessMhlo(OpRule rule) const {
    const bool is_mhlo = is_stablehlo() && IsMhlo(*this);
    return rule(Advising(is_mhlo)) || is_mhlo;
  }
  // Whether the op would pass another rule, which then leaves no trace.
  bool WouldPass(OpRule rule) const {
    Attempt trial{.uses_corrections = attempt_->uses_corrections};
    return rule(CheckedOp(*this, *context_, *workspace_, trial));
  }

  // Reading.

  Shape ShapeOf(Value value) const {
    Shape shape(value.type(), value.layout());
    if (workspace_->corrections.Find(value) != nullptr) Correct(value, shape);
    return shape;
  }
  size_t input_count() const { return operands().size(); }
  Operand input(size_t index) const {
    const Value value = operand(index);
    Operand input(value, index);
    if (workspace_->corrections.Find(value) != nullptr) Correct(value, input);
    return input;
  }
  bool is_corrected(Value value) const { return workspace_->corrections.Find(value) != nullptr; }
  // Unknown if the op has no such result.
  Shape declared(size_t index = 0) const {
    return index < results().size() ? Shape(result(index).type(), result(index).layout()) : Shape();
  }
  IntList list(const Key& key) const { return {ints(key), key, *this}; }
  using Op::place;
  Place place(const IntList& list) const {
    return list.operand != kNone ? operand_place(list.operand) : place(list.key);
  }
  // Such as "`index=2`", under the name and in the syntax of the op's format.
  template <class Setting>
  [[gnu::cold]] std::string Spelled(const Key& key, const Setting& value) const {
    if constexpr (std::convertible_to<const Setting&, Ints>) {
      return AttributeText(*this, key, Ints(value));
    } else {
      return AttributeText(*this, key, Format("{}", value));
    }
  }
  // Only in StableHLO.
  const TypeClasses& type_classes() const { return workspace_->type_classes.value(); }
  Element element(ElementId element) const { return module().element(element); }
  Shape scalar(ElementId id) const { return Shape::Array(element(id)); }

  // Comparing.

  // For a result that an op computes.
  Leeway computed_leeway() const {
    return context_->mixed_precision() && is_hlo() ? kCompatible | kAnyPrecision : kCompatible;
  }
  // For a value that stays where it is in memory. After layout assignment only `in_layout` is left.
  Leeway passed_leeway(Leeway in_layout = kExact) const {
    return context_->layout_sensitive() && is_hlo() ? in_layout : kCompatible;
  }
  bool Match(const Shape& a, const Shape& b, Leeway leeway = kCompatible) const {
    return workspace_->comparer.Match(a, b, leeway);
  }
  Difference Locate(const Shape& a, const Shape& b, Leeway leeway = kCompatible) const {
    return workspace_->comparer.Locate(a.In(module()), b.In(module()), leeway);
  }

  // Concluding. These also hold the operands to one precision, if the op may not mix them.

  bool Produces(const Shape& inferred, Leeway leeway) const;
  bool Produces(const Shape& inferred) const { return Produces(inferred, computed_leeway()); }
  // For an op that only moves elements, so that quantized ones keep their scales.
  bool Keeps(const Shape& inferred) const {
    return Produces(inferred, computed_leeway() & ~kAnyScale);
  }
  bool PassesOn(const Shape& inferred, Leeway in_layout = kExact) const {
    return Produces(inferred, passed_leeway(in_layout));
  }
  // One result for each of `count` inputs. In HLO several make a tuple, and one stands alone.
  template <class ShapeAt>
  bool ProducesEach(size_t count, ShapeAt shape_at) const {
    if (is_hlo()) return Produces(count == 1 ? Shape(shape_at(0)) : TupleOf(count, shape_at));
    if (!RequireResultCount(count)) return false;
    for (size_t i = 0; i < count; ++i) {
      if (!ProducesAt(i, shape_at(i))) return false;
    }
    return true;
  }
  // In HLO they make a tuple, however many there are.
  bool ProducesAll(std::span<const Shape> inferred) const {
    return is_hlo() ? Produces(Shape::Tuple(inferred))
                    : ProducesEach(inferred.size(), [&](size_t i) { return inferred[i]; });
  }
  // These two are for StableHLO's ops of several results.
  bool RequireResultCount(size_t count) const;
  bool ProducesAt(size_t index, const Shape& inferred, Leeway leeway = kCompatible) const {
    return Match(declared(index), inferred, leeway) || FailResult(index, inferred, leeway);
  }
  // For an op whose declared shape XLA's parser replaces. A difference is only a warning.
  bool Becomes(const Shape& inferred) const;

  // Lasts until the next call.
  template <class ShapeAt>
  Shape TupleOf(size_t count, ShapeAt shape_at) const {
    std::vector<Shape>& members = workspace_->members;
    members.clear();
    for (size_t i = 0; i < count; ++i) members.push_back(shape_at(i));
    return Shape::Tuple(members).In(module());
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
  void Suspect(const Shape& meant, size_t index = 0) const;

 private:
  [[gnu::cold]] void Correct(Value value, Shape& shape) const;
  Fault& AddFault(const Rule& rule, Place place, std::string message) const;
  Fault& AddFault(const Rule& rule, const Operand& culprit, std::string message) const;
  bool FailResult(size_t index, const Shape& inferred, Leeway leeway) const;

  Context* context_;
  Workspace* workspace_;
  Attempt* attempt_;
  const char* constraint_ = nullptr;
  const char* element_constraint_ = nullptr;
  bool is_advising_ = false;
};

}  // namespace shape
