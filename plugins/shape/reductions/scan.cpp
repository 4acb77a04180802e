// Scan: steps along one dimension of its inputs, carrying values from each step to the next. Its
// operands are the inputs, then the carries; its results the outputs, then the carries.
#include "../guards/family.h"

namespace shape {
namespace {

// HLO's scan treats a shape that is no tuple as a tuple of one.
size_t PartCount(const Shape& shape) { return shape.is_tuple() ? shape.member_count() : 1; }
Shape Part(const Shape& shape, size_t index) {
  return shape.is_tuple() ? shape.member(index) : shape;
}

class Scan {
 public:
  explicit Scan(const CheckedOp& op)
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
  size_t output_count() const { return returned_count() - carries_; }
  size_t returned_count() const {
    return op_.is_hlo() ? PartCount(step_.result()) : step_.result_count();
  }
  Shape Returned(size_t index) const {
    return op_.is_hlo() ? Part(step_.result(), index) : step_.result(index);
  }
  Shape Declared(size_t index) const {
    return op_.is_hlo() ? Part(op_.declared(), index) : op_.declared(index);
  }
  Fault& FailReturned(const CheckedOp& op, size_t index, std::string_view expected) const {
    return Callee(op, 0, "step").FailResult(expected, op_.is_hlo() ? 0 : index);
  }

  std::string CarriesText() const {
    return op_.is_hlo() ? op_.Spelled("num_carries"_key, static_cast<int64_t>(carries_))
                        : Format("a list of {} `inits`", carries_);
  }

  bool RequireCounts() const {
    if (!step_.RequireParameterCount(op_.input_count())) return false;
    const Place place = op_.place("num_carries"_key);
    if (carries_ > op_.input_count() || carries_ > returned_count()) {
      return op_.Fail(kAttribute, place, "{} does not fit: {} has {}, and {} has {}", CarriesText(),
                      op_, Counted(op_.input_count(), "operand"), step_,
                      Counted(returned_count(), "result"));
    }
    if (op_.is_stablehlo() && !step_.RequireResultCount(op_.results().size())) return false;
    if (op_.is_hlo() && PartCount(op_.declared()) != returned_count()) {
      op_.Suspect({});
      return step_.FailResult(Counted(PartCount(op_.declared()), "result"));
    }
    return input_count() + output_count() != 0 ||
           op_.Fail(kAttribute, place, "{} leaves no input or output to step along", CarriesText());
  }

  bool RequireAssociative() const {
    return op_.is_stablehlo() || !op_.context().layout_sensitive() ||
           op_.flag("is_associative"_key) ||
           op_.Fail(kLayout, op_.opcode_place(),
                    "only a {} with `is_associative=true` can remain after layout assignment", op_)
               .Help("expand it into a while loop first");
  }

  int64_t StatedSteps() const { return op_.integer("scan_dim_size"_key, kUnbounded); }

  bool RequireInputs() const {
    if (const Attribute steps = op_.attribute("scan_dim_size"_key); steps.integer() < 0) {
      return op_.Fail(kAttribute, op_.place("scan_dim_size"_key), "{} cannot be negative",
                      op_.Spelled("scan_dim_size"_key, steps.integer()));
    }
    for (size_t i = 0; i < input_count(); ++i) {
      const Operand input = op_.input(i);
      if (!RequireArray(op_, input) || !RequireInRange(op_, along_, input) ||
          !RequireSameSize(op_, op_.input(0), along_[0], input, along_[0])) {
        return false;
      }
      if (!SizesAgree(StatedSteps(), input.size(along_[0]))) {
        return op_.Fail(
            kAttribute, op_.place("scan_dim_size"_key), "{} is not the size of dimension {}: {}",
            op_.Spelled("scan_dim_size"_key, StatedSteps()), along_[0], input.described());
      }
      Dims slice;
      AddOtherDims(slice, input, SetOf(along_));
      if (!step_.RequireParameter(i, slice.Of(input.element()), leeway_ | kAnyBound, input))
        return false;
    }
    return true;
  }

  bool RequireCarries() const {
    for (size_t i = 0; i < carries_; ++i) {
      const Operand carry = op_.input(input_count() + i);
      if (op_.is_stablehlo() && !RequireArray(op_, carry)) return false;
      if (!step_.RequireParameter(carry.index, carry, leeway_, carry)) return false;
      const size_t index = output_count() + i;
      if (op_.Match(Returned(index), carry, leeway_)) continue;
      // CHLO's verifier does not compare the two.
      FailReturned(op_.Advising(op_.is_stablehlo()), index,
                   Format("result {} to be `{}`, like the carry `{}`", index, carry, carry.name()));
      if (op_.is_hlo()) return false;
    }
    return true;
  }

  // The array whose scanned dimension counts the steps: the first input, or else the first output.
  Shape Pacer() const { return input_count() != 0 ? Shape(op_.input(0)) : Declared(0); }

  // Stacks what the steps return. The declared output says whether their number is dynamic.
  bool Stack(size_t index, Dims& dims) const {
    const Shape slice = Returned(index);
    if (!slice.is_array())
      return FailReturned(op_, index, Format("{} as result {}", op_.an_array(), index));
    const Shape pacer = Pacer();
    if (!RequireInRange(op_, along_, {slice.rank() + 1, "an output"}) ||
        !RequireInRange(op_, along_, {pacer.rank(), "the first result"})) {
      return false;
    }
    const size_t along = along_[0];
    const bool is_dynamic = op_.is_hlo() && Declared(index).is_dynamic(along);
    const int64_t steps = StatedSteps() != kUnbounded ? StatedSteps() : pacer.size(along);
    detail::AddStackedDims(dims, slice, along, steps, is_dynamic);
    return true;
  }

  bool ProducesOutputs() const {
    std::vector<Dims> outputs(output_count());
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (!Stack(i, outputs[i])) return false;
    }
    const Shape results = op_.TupleOf(returned_count(), [&](size_t i) {
      return i < outputs.size() ? outputs[i].Of(Returned(i).element()) : Returned(i);
    });
    if (op_.is_hlo())
      return op_.Produces(op_.type().is_tuple() ? results : results.member(0), leeway_);
    for (size_t i = 0; i < returned_count(); ++i) {
      // CHLO's verifier compares only the dimensions, and MHLO's also the elements.
      const Leeway verified = kCompatible | kAnyBound | (IsMhlo(op_) ? kExact : kAnyElement);
      if (!op_.ProducesAt(i, results.member(i), verified)) return false;
      op_.Advising().ProducesAt(i, results.member(i));
    }
    return true;
  }

  const CheckedOp& op_;
  Callee step_;
  IntList along_;
  size_t carries_;
  Leeway leeway_;
};

bool CheckScan(const CheckedOp& op) { return Scan(op).Check(); }

const OpCheck kScan(kResult, {"scan"}, Run<CheckScan>);

}  // namespace
}  // namespace shape
