// Sizes that are set at run time, and that constants put outside their bounds.
#include "../guards/constant_integer.h"

namespace shape {
namespace {

const Rule kSizeOutOfBounds({
    .name = "size-out-of-bounds",
    .severity = Severity::kWarning,
    .summary = "A constant size for a dynamic dimension is from 0 to that dimension's bound.",
    .explanation = "XLA allocates for the bound, and the verifier does not look at the size. Ops "
                   "that go by a larger or a negative one read and write outside the array.",
    .example = "x = f32[8] parameter(0)\nsize = s32[] constant(9)\n"
               "y = f32[<=8] set-dimension-size(x, size), dimensions={0}",
});

// Element `index` of the operand is the size of dimension `dim`.
struct GivenSize {
  size_t operand;
  size_t index;
  size_t dim;
  int64_t bound;
};

// The first that any call site gives.
std::optional<int64_t> FindSizeOutOfBounds(Op op, const GivenSize& given) {
  const Value value = op.operand(given.operand);
  if (!value.type().is_static_array()) return std::nullopt;
  for (const Instance instance : InstancesOf(op.computation())) {
    const std::optional<int64_t> size = ConstantIntegerOf(instance.source(value), given.index);
    if (size && (*size < 0 || Exceeds(*size, given.bound))) return size;
  }
  return std::nullopt;
}

bool RequireWithinBound(Op op, Context& context, const GivenSize& given) {
  const Value value = op.operand(given.operand);
  const std::optional<int64_t> size = FindSizeOutOfBounds(op, given);
  if (!size) return true;
  context
      .Report(kSizeOutOfBounds, op.operand_place(given.operand),
              "{} gives dimension {} the size {}, {}", op.spelling(), given.dim, *size,
              *size < 0 ? "which is negative" : Format("but its bound is {}", given.bound))
      .Note(value.place(), "`{}` is defined here", NameOf(value))
      .Help("{}", *size < 0 ? "give a size of 0 or more"
                            : "give a smaller size, or make the array larger");
  return false;
}

void CheckSetSize(Op op, Context& context) {
  const Ints along = op.ints("dimensions"_key);
  const Type input = op.operand(0).type();
  if (!op.passed() || along.size() != 1) return;
  const auto dim = static_cast<size_t>(along[0]);
  if (dim >= input.rank() || dim >= op.type().rank()) return;
  const int64_t bound = input.dim(dim) != kUnbounded ? input.dim(dim) : op.type().dim(dim);
  RequireWithinBound(op, context, {.operand = 1, .index = 0, .dim = dim, .bound = bound});
}

// HLO has a scalar for each dimension after the array, and StableHLO one vector of them, last.
void CheckResultSizes(Op op, Context& context) {
  if (op.results().size() != 1 || op.type().dynamic_dims() == 0 || !op.passed()) return;
  const bool is_custom = op.is("custom-call"_op);
  if (is_custom && op.string("custom_call_target"_key) != "SliceToDynamic") return;
  const Type result = op.type();
  const size_t count = op.operands().size();
  const bool has_scalars = is_custom || context.module().is_hlo();
  if (has_scalars ? count != 1 + result.rank()
                  : op.operands().back().type().element_count() != std::ssize(result.dims())) {
    return;
  }
  for (size_t dim = 0; dim < result.rank(); ++dim) {
    const GivenSize given{.operand = has_scalars ? 1 + dim : count - 1,
                          .index = has_scalars ? 0 : dim,
                          .dim = dim,
                          .bound = result.dim(dim)};
    if (result.is_dynamic(dim) && !RequireWithinBound(op, context, given)) return;
  }
}

const OpCheck kSetSize(kSizeOutOfBounds, {"set-dimension-size"}, CheckSetSize);
const OpCheck kResultSizes(kSizeOutOfBounds,
                           {"custom-call", "dynamic-reshape", "stablehlo.dynamic_broadcast_in_dim",
                            "stablehlo.dynamic_iota", "stablehlo.dynamic_reshape"},
                           CheckResultSizes);

}  // namespace
}  // namespace shape
