// Dimensions whose size is known only at run time.
#include <algorithm>

#include "../guards/constant_list.h"
#include "../guards/family.h"

namespace shape {
namespace {

const Rule kUnboundedDimension({
    .name = "unbounded-dimension",
    .summary = "In HLO, each dynamic dimension has a bound.",
    .explanation = "XLA allocates for the bound, so it cannot compile a `?`. Refine the shapes "
                   "first, or ignore this rule for a module that is not yet meant to be compiled.",
    .example = "x = f32[?,4] parameter(0)",
});

// The op's one dimension exists, and in HLO an `s32` can hold its size.
bool RequireMeasurableDim(const CheckedOp& op, const Operand& input, const IntList& dims) {
  if (!RequireArray(op, input) || !RequireOneEntry(op, dims) ||
      !RequireInRange(op.Citing("C1"), dims, input)) {
    return false;
  }
  return input.dim(dims[0]) <= INT32_MAX || op.is_stablehlo() ||
         op.Fail(kOperand, input, "{} needs dimension {} to fit in an `s32`, but {}", op, dims[0],
                 input.described());
}

bool CheckGetDimensionSize(const CheckedOp& op) {
  return RequireMeasurableDim(op, op.input(0), op.list("dimensions"_key)) &&
         op.Produces(op.scalar("s32"_element));
}

// In StableHLO a dimension that is set to its bound is static again.
bool IsSetToBound(const CheckedOp& op, int64_t bound) {
  if (op.is_hlo()) return false;
  const ConstantList size(op, 1);
  return size && size->size() == 1 && size->front() == bound;
}

bool CheckSetDimensionSize(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand size = op.input(1);
  const IntList along = op.list("dimensions"_key);
  if (!RequireMeasurableDim(op, input, along) || !RequireRank(op, size, 0) ||
      !RequireElement(op, size, "s32"_element)) {
    return false;
  }
  Dims dims(input);
  dims.Set(along[0], input.dim(along[0]), !IsSetToBound(op, input.dim(along[0])));
  return op.Produces(dims.Of(input.element()));
}

// Reports the ops that bring an unbounded dimension in, and not those that only pass one on.
void CheckBounds(Module module, Context& context) {
  if (!module.is_hlo()) return;
  std::vector<bool> is_unbounded(module.types().size());
  for (const Type type : module.types()) {
    bool found = std::ranges::count(type.dims(), kUnbounded) != 0;
    for (const Type member : type.members()) found = found || is_unbounded[member.id()];
    is_unbounded[type.id()] = found;
  }
  if (std::ranges::count(is_unbounded, true) == 0) return;

  for (const Op op : module.ops()) {
    bool is_source = op.passed() && is_unbounded[op.type().id()];
    for (const Value operand : op.operands()) {
      is_source = is_source && !is_unbounded[operand.type().id()];
    }
    if (!is_source) continue;
    context
        .Report(kUnboundedDimension, op.type_place(), "`{}` has a dimension with no bound",
                op.type())
        .Help("give it a size, or a bound such as `<=128`");
  }
}

const OpCheck kGetDimensionSize(kResult, {"get-dimension-size"}, Run<CheckGetDimensionSize>);
const OpCheck kSetDimensionSize(kResult, {"set-dimension-size"}, Run<CheckSetDimensionSize>);
const ModuleCheck kBounds(kUnboundedDimension, CheckBounds);

}  // namespace
}  // namespace shape
