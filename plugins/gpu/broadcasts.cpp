// Broadcasts that also transpose.
#include <hlocheck/sdk.h>

#include <algorithm>

namespace hlocheck::gpu {
namespace {

using namespace sdk;

const Rule kBroadcastOrder({
    .name = "broadcast-order",
    .summary = "A broadcast's `dimensions` are in rising order.",
    .explanation = "In any other order the broadcast also transposes. The GPU pipeline splits such "
                   "an op in two before it assigns layouts, and accepts none afterwards.",
    .example = "x = f32[5,7] parameter(0)\n"
               "wide = f32[7,5,2] broadcast(x), dimensions={1,0}",
});

void CheckBroadcastOrder(Op op, Context& context) {
  const Ints dimensions = op.ints("dimensions"_key);
  if (!context.module().is_hlo() || std::ranges::is_sorted(dimensions)) return context.Vouch();
  context
      .Report(kBroadcastOrder, op.place("dimensions"_key),
              "the broadcast's dimensions `{}` are not in rising order", dimensions)
      .Help("`transpose` the operand first, and then broadcast it in order");
}

const OpCheck kBroadcastOrderCheck(kBroadcastOrder, {"broadcast"}, CheckBroadcastOrder);

}  // namespace
}  // namespace hlocheck::gpu
