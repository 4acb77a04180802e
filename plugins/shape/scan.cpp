// Scan: steps along one dimension of its inputs, carrying values from each step to the next. Its
// operands are the inputs, then the carries; its results the outputs, then the carries.
#include "family.h"

namespace shape {
namespace {

// Scan treats a shape that is no tuple as a tuple of one.
size_t PartCount(const Shape& shape) { return shape.is_tuple() ? shape.member_count() : 1; }
Shape Part(const Shape& shape, size_t index) {
  return shape.is_tuple() ? shape.member(index) : shape;
}

class Scan {
 public:
  explicit Scan(const Subject& op)
      : op_(op),
        step_(op, 0, "step"),
        along_(op.list("dimensions"_key)),
        carries_(op.integer("num_carries"_key)),
        leeway_(op.passed_leeway(op.computed_leeway() & ~kAnyDynamism)) {}

  bool Check() const {
    return RequireOneEntry(op_, along_) && RequireCounts() && RequireAssociative() &&
           RequireInputs() && RequireCarries() && ProducesOutputs();
  }

 private:
  size_t input_count() const { return op_.input_count() - carries_; }
  size_t output_count() const { return PartCount(step_.result()) - carries_; }

  bool RequireCounts() const {
    if (!step_.RequireParameterCount(op_.input_count())) return false;
    const Place place = op_.place("num_carries"_key);
    if (carries_ > op_.input_count() || carries_ > PartCount(step_.result())) {
      return op_.Fail(kAttribute, place, "`num_carries={}` does not fit: {} has {}, and {} has {}",
                      static_cast<int64_t>(carries_), op_, Counted(op_.input_count(), "operand"),
                      step_, Counted(PartCount(step_.result()), "result"));
    }
    if (PartCount(op_.declared()) != PartCount(step_.result())) {
      op_.Suspect({});
      return step_.FailResult(Counted(PartCount(op_.declared()), "result"));
    }
    return input_count() + output_count() != 0 ||
           op_.Fail(kAttribute, place, "`num_carries={}` leaves no input or output to step along",
                    carries_);
  }

  bool RequireAssociative() const {
    return !op_.context().layout_sensitive() || op_.flag("is_associative"_key) ||
           op_.Fail(kLayout, op_.opcode_place(),
                    "only a {} with `is_associative=true` can remain after layout assignment", op_)
               .Help("expand it into a while loop first");
  }

  bool RequireInputs() const {
    for (size_t i = 0; i < input_count(); ++i) {
      const Operand input = op_.input(i);
      if (!RequireArray(op_, input) || !RequireInRange(op_, along_, input) ||
          !RequireSameSize(op_, op_.input(0), along_[0], input, along_[0])) {
        return false;
      }
      Dims slice;
      AddOtherDims(slice, input, SetOf(along_));
      if (!step_.RequireParameter(i, slice.Of(input.element()), leeway_, input)) return false;
    }
    return true;
  }

  bool RequireCarries() const {
    for (size_t i = 0; i < carries_; ++i) {
      const Operand carry = op_.input(input_count() + i);
      if (!step_.RequireParameter(carry.index, carry, leeway_, carry)) return false;
      if (!op_.Match(Part(step_.result(), output_count() + i), carry, leeway_)) {
        return step_.FailResult(Format("result {} to be `{}`, like the carry `{}`",
                                       output_count() + i, carry, carry.name()));
      }
    }
    return true;
  }

  // The array whose scanned dimension counts the steps: the first input, or else the first output.
  Shape Pacer() const { return input_count() != 0 ? Shape(op_.input(0)) : Part(op_.declared(), 0); }

  // Stacks what the steps return. The declared output says whether their number is dynamic.
  bool Stack(size_t index, Dims& dims) const {
    const Shape slice = Part(step_.result(), index);
    if (!slice.is_array()) return step_.FailResult(Format("an array as result {}", index));
    const Shape pacer = Pacer();
    if (!RequireInRange(op_, along_, {slice.rank() + 1, "an output"}) ||
        !RequireInRange(op_, along_, {pacer.rank(), "the first result"})) {
      return false;
    }
    const size_t along = along_[0];
    const bool is_dynamic = Part(op_.declared(), index).is_dynamic(along);
    for (size_t dim = 0; dim <= slice.rank(); ++dim) {
      if (dim == along) dims.Add(pacer.dim(along), is_dynamic);
      if (dim < slice.rank()) dims.AddFrom(slice, dim);
    }
    return true;
  }

  bool ProducesOutputs() const {
    std::vector<Dims> outputs(output_count());
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (!Stack(i, outputs[i])) return false;
    }
    const Shape returned = step_.result();
    const Shape results = op_.TupleOf(PartCount(returned), [&](size_t i) {
      return i < outputs.size() ? outputs[i].Of(Part(returned, i).element()) : Part(returned, i);
    });
    return op_.Produces(op_.type().is_tuple() ? results : results.member(0), leeway_);
  }

  const Subject& op_;
  Callee step_;
  IntList along_;
  size_t carries_;
  Leeway leeway_;
};

bool CheckScan(const Subject& op) { return Scan(op).Check(); }

const OpCheck kScan(kResult, {"scan"}, Infer<CheckScan>);

}  // namespace
}  // namespace shape
