// Ops that repeat the elements of one array along new or stretched dimensions.
#include "../guards/constant_list.h"
#include "../guards/family.h"
#include "../guards/quantized_ops.h"

namespace shape {
namespace {

// Each of the input's dimensions goes to one of the result's.
bool RequireTargets(const CheckedOp& op, const Operand& input, const IntList& targets) {
  if (!RequireArray(op, input) || !RequireEntryPerDim(op.Citing("C2"), targets, input) ||
      !RequireArrayResult(op)) {
    return false;
  }
  if (!RequireInRange(op.Citing("C3"), targets, {op.type().rank(), "the result"})) {
    op.Suspect({});
    return false;
  }
  return op.is_hlo() || RequireDistinct(op.Citing("C4"), targets);
}

// Only StableHLO stretches a size of 1, and only its dynamic op lets a size become dynamic.
bool CanBecome(const CheckedOp& op, int64_t size, int64_t target) {
  if (op.is_hlo()) return SizesAgree(size, target);
  return size == 1 || size == kUnbounded || size == target ||
         (target == kUnbounded && !op.is("broadcast"_op));
}

bool ProducesBroadcast(const CheckedOp& op, const Operand& input, const IntList& targets,
                       Element element) {
  const Shape result = op.declared();
  Dims dims(result);
  bool is_resized = false;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (CanBecome(op, input.size(i), result.size(targets[i]))) continue;
    dims.Set(targets[i], input.dim(i), input.is_dynamic(i));
    is_resized = true;
  }
  const CheckedOp concluding = op.Citing("C5", "C1");
  if (!is_resized) return concluding.Produces(result.WithElement(element));
  if (concluding.Produces(dims.Of(element), op.is_hlo() ? op.computed_leeway() : kAnyScale))
    return true;
  return op.fault().Help("the result dimensions in {} keep the sizes of `{}`, {} a size of 1",
                         targets.described(), input.name(), op.is_hlo() ? "even" : "except for");
}

bool CheckBroadcast(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList targets = op.list("dimensions"_key);
  if (!RequireTargets(op, input, targets) ||
      !ProducesBroadcast(op, input, targets, input.element())) {
    return false;
  }
  if (SetOf(targets).count() != targets.size()) {
    op.Fail(kDoubtfulDimension, op.place(targets), "{} names a dimension twice",
            targets.described());
  }
  return RequireQuantizedBroadcast(op, targets);
}

bool RequireExpansionHints(const CheckedOp& op, const Operand& input) {
  const IntList expanding = op.list("known_expanding_dimensions"_key);
  const IntList kept = op.list("known_nonexpanding_dimensions"_key);
  const CheckedOp unique = op.Citing("C8");
  return RequireInRange(op.Citing("C9"), expanding, input) &&
         RequireInRange(op.Citing("C10"), kept, input) && RequireDistinct(unique, expanding) &&
         RequireDistinct(unique, kept) && RequireDisjoint(unique, expanding, kept);
}

// The verifier minds this only for an input of static shape.
bool RequireReachableSizes(const CheckedOp& op, const Operand& input, const IntList& targets) {
  const ConstantList sizes(op, 1);
  const bool is_overlooked = input.dynamic_dims() != 0;
  for (size_t i = 0; sizes && i < targets.size(); ++i) {
    if (CanBecome(op, input.size(i), (*sizes)[targets[i]])) continue;
    op.Advising(is_overlooked)
        .Fail(kOperand, op.place(*sizes),
              "{} cannot stretch dimension {} of `{}` (`{}`) to the {} in {}", op, i, input.name(),
              input, (*sizes)[targets[i]], sizes->described())
        .Help("only a size of 1 stretches");
    return is_overlooked;
  }
  return true;
}

bool CheckDynamicBroadcast(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList targets = op.list("dimensions"_key);
  return RequireTargets(op, input, targets) && RequireElementKept(op.Citing("C1")) &&
         ProducesBroadcast(op, input, targets, op.type().element()) &&
         RequireResultSizes(op.Citing("C7"), 1, /*is_length_verified=*/false) &&
         RequireExpansionHints(op, input) &&
         RequireReachableSizes(op.Citing("C5"), input, targets) &&
         RequireQuantizedBroadcast(op, targets);
}

// `stablehlo.broadcast` puts new dimensions in front.
bool CheckLeadingBroadcast(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList sizes = op.list("broadcast_sizes"_key);
  if (sizes.size() > kMostDeclaredDims) {
    return op.Fail(kAttribute, op.place(sizes), "{} adds {}, but the result has rank {}",
                   sizes.described(), Counted(sizes.size(), "dimension"), op.type().rank());
  }
  Dims dims;
  for (const int64_t size : sizes) {
    if (size < 0)
      return op.Fail(kAttribute, op.place(sizes), "{} has a negative size", sizes.described());
    dims.Add(size);
  }
  for (size_t i = 0; i < input.rank(); ++i) dims.Add(input.size(i));
  return op.Keeps(dims.Of(input.element()));
}

const OpCheck kBroadcast(kResult, {"broadcast"}, Run<CheckBroadcast>);
const OpCheck kDynamicBroadcast(kResult, {"stablehlo.dynamic_broadcast_in_dim"},
                                Run<CheckDynamicBroadcast>);
const OpCheck kLeadingBroadcast(kResult, {"stablehlo.broadcast"}, Run<CheckLeadingBroadcast>);

}  // namespace
}  // namespace shape
