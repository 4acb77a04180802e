// Reshapes that would have to move elements.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <vector>

namespace hlocheck::gpu {
namespace {

using namespace sdk;

const Rule kMovingReshape({
    .name = "moving-reshape",
    .summary = "A reshape outside a fusion leaves every element where it is in memory.",
    .explanation = "The GPU pipeline turns each such reshape into a `bitcast`, which runs no code. "
                   "So the layouts of its operand and its result must order the elements alike.",
    .example = "x = f32[5,7]{0,1} parameter(0)\n"
               "flat = f32[35]{0} reshape(x)",
});

// A stretch of the row-major element number, over which the address grows evenly.
struct Stretch {
  bool operator==(const Stretch&) const = default;

  int64_t size;
  int64_t stride;
};

// The fewest stretches that give each element's address, from the major one. Two arrays order their
// elements alike exactly if these are equal.
std::vector<Stretch> StretchesOf(Value value) {
  const Ints dims = value.type().dims();
  std::vector<int64_t> strides(dims.size());
  int64_t stride = 1;
  for (const int64_t dim : value.layout().minor_to_major()) {
    strides.at(dim) = stride;
    stride = SaturatingProduct(stride, dims[dim]);
  }
  std::vector<Stretch> stretches;
  for (size_t i = 0; i < dims.size(); ++i) {
    if (dims[i] == 1) continue;
    if (stretches.empty() || stretches.back().stride != SaturatingProduct(dims[i], strides[i])) {
      stretches.push_back({1, 0});
    }
    stretches.back() = {SaturatingProduct(stretches.back().size, dims[i]), strides[i]};
  }
  return stretches;
}

bool HasAddresses(Value value) {
  const Type type = value.type();
  if (!type.is_array() || type.element_count() <= 0 || !value.layout()) return false;
  const Ints order = value.layout().minor_to_major();
  const auto exists = [&](int64_t dim) { return static_cast<uint64_t>(dim) < type.rank(); };
  return order.size() == type.rank() && std::ranges::all_of(order, exists);
}

bool IsFused(Op op) {
  const List<Op> callers = op.computation().callers();
  return !callers.empty() && callers.front().is("fusion"_op);
}

void CheckReshape(Op op, Context& context) {
  if (!context.module().is_hlo()) return context.Vouch();
  const Value from = op.operand(0);
  const Value to = op.result();
  if (!HasAddresses(from) || !HasAddresses(to) || StretchesOf(from) == StretchesOf(to)) {
    return context.Vouch();
  }
  if (IsFused(op) || !from.op() || !from.op().passed()) return;
  context
      .Report(kMovingReshape, op.type_place(), "reshaping `{}` to `{}` moves elements in memory",
              from.type().text(from.layout()), to.type().text(to.layout()))
      .Note(from.place(), "`{}` is defined here", from)
      .Help("reshape between row-major layouts, and `copy` to and from the others");
}

const OpCheck kReshapeCheck(kMovingReshape, {"reshape"}, CheckReshape);

}  // namespace
}  // namespace hlocheck::gpu
