// Attributes that have an entry for each leaf of their op's shape.
#include <hlocheck/sdk.h>

#include <unordered_map>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kOrigin({
    .name = "origin",
    .summary = "An `origin` has one entry for each leaf of its op's shape, nested as the shape is.",
    .explanation = "Write `{}` for a leaf whose origin is not known.",
    .example = "pair = (f32[4], f32[4]) tuple(x, y), origin={({\"x\"})}",
});

const Rule kParameterReplication({
    .name = "parameter-replication",
    .summary = "`parameter_replication` has one entry for each leaf of the parameter's shape.",
    .explanation = "Each says whether that array is the same on all replicas.",
    .example = "pair = (f32[4], f32[4]) parameter(0), parameter_replication={true}",
});

// Remembers its answers, since many ops can share one wide tuple.
class LeafCounter {
 public:
  size_t Count(Type type) {
    if (!type.is_tuple()) return 1;
    if (const auto known = counts_.find(type.id()); known != counts_.end()) return known->second;
    size_t count = 0;
    for (const Type member : type.members()) count += Count(member);
    return counts_[type.id()] = count;
  }

 private:
  std::unordered_map<Id, size_t> counts_;
};

void CheckOrigin(Op op, Context& context) {
  const Attribute leaves = op.attribute("origin"_key);
  if (!leaves || !op.module().is_hlo()) return context.Vouch();
  const Place place = op.place("origin"_key);
  for (const Attribute leaf : leaves) {
    const auto part = TypeWithLayout::Of(op.result()).At(leaf.ints());
    if (part && !part->type.is_tuple()) continue;
    context.Report(kOrigin, place, "`origin` has an entry at index {}, where `{}` has {}",
                   leaf.ints(), op.type(), part ? "a tuple" : "nothing");
    return;
  }
  const size_t count = context.state<LeafCounter>().Count(op.type());
  if (leaves.size() == count) return;
  context
      .Report(kOrigin, place, "`origin` describes {}, but `{}` has {}",
              Counted(leaves.size(), "value"), op.type(), count)
      .Help("write `{}` for a value whose origin is not known", "{}");
}

void CheckParameterReplication(Op op, Context& context) {
  const Key key = "parameter_replication"_key;
  const Attribute flags = op.attribute(key);
  if (!flags) return context.Vouch();
  const size_t count = context.state<LeafCounter>().Count(op.type());
  if (flags.ints().size() == count) return;
  context
      .Report(kParameterReplication, op.place(key), "`{}` describes {}, but `{}` has {}", key,
              Counted(flags.ints().size(), "value"), op.type(), count)
      .Help("write `true` or `false` for each");
}

const OpCheck kOriginCheck(kOrigin, CheckOrigin);
const OpCheck kReplicationCheck(kParameterReplication, {"parameter"}, CheckParameterReplication);

}  // namespace
}  // namespace hlocheck::structure
