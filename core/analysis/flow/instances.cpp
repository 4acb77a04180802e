#include "core/analysis/flow/instances.h"

#include <algorithm>

#include "core/ir/vocabulary.h"

namespace hlocheck::flow {
namespace {

// Calls can form deep diamonds, which would be inlined exponentially often.
constexpr size_t kMostGrowth = 8;
constexpr size_t kFreeOps = 200'000;
constexpr uint16_t kMostDepth = 100;

}  // namespace

Instances::Instances(const Module& module, std::vector<bool> has_error)
    : module_(module),
      has_error_(std::move(has_error)),
      sites_(module.computations.size()),
      by_computation_(module.computations.size()),
      is_called_(module.computations.size()),
      has_root_(module.computations.size()) {
  const Op* const first = module.ops.data();
  for (const Op& op : module.ops) {
    if (op.callees.count == 0) continue;
    for (const ComputationId callee : module.Ids(op.callees)) is_called_[callee] = 1;
    if (const auto id = static_cast<OpId>(&op - first); IsSound(id)) ListSites(id);
  }
  if (module.entry != kNone) AddRoot(module.entry);
  for (ComputationId id = 0; id < is_called_.size(); ++id) {
    if (!IsCalled(id)) AddRoot(id);
  }
  // Breadth first, so that it is the deepest calls that are not followed.
  for (InstanceId id = 0; id < instances_.size(); ++id) AddChildren(id);
}

void Instances::ListSites(OpId id) {
  const Op& op = module_.ops[id];
  const auto add = [&](uint32_t callee, uint32_t kind) {
    if (callee < op.callees.count) sites_[op.computation].push_back({id, callee, kind});
  };
  switch (op.opcode) {
    case opcode::kCall:
    case opcode::kFusion:
    case opcode::kComposite:
    case opcode::kAsyncStart:
    case opcode::kStablehloAsyncStart:
    case opcode::kSdyNamedComputation:
      return add(0, HLOCHECK_INSTANCE_CALL);
    case opcode::kSdyManualComputation:
      return add(0, HLOCHECK_INSTANCE_MANUAL);
    case opcode::kWhile:
      add(0, HLOCHECK_INSTANCE_CONDITION);
      return add(1, HLOCHECK_INSTANCE_LOOP_BODY);
    case opcode::kConditional:
      for (uint32_t i = 0; i < op.callees.count; ++i) add(i, HLOCHECK_INSTANCE_BRANCH);
      return;
    default:
      return;
  }
}

InstanceId Instances::Add(Instance instance) {
  const Range blocks = module_.computations[instance.computation].blocks;
  if (blocks.count != 1) return kNone;
  const auto id = static_cast<InstanceId>(instances_.size());
  op_count_ +=
      module_.blocks[blocks.first].ops.count + module_.blocks[blocks.first].arguments.count + 1;
  by_computation_[instance.computation].push_back(id);
  instances_.push_back(instance);
  return id;
}

void Instances::AddRoot(ComputationId computation) {
  if (has_root_[computation]) return;
  has_root_[computation] = true;
  Add({{sizeof(hlocheck_instance), HLOCHECK_INSTANCE_ROOT, computation, kNone, kNone, 0}});
}

void Instances::AddChildren(InstanceId parent) {
  instances_[parent].first_child = static_cast<uint32_t>(children_.size());
  const Instance outer = instances_[parent];
  for (const auto& [op, callee, kind] : sites_[outer.computation]) {
    const ComputationId inner = module_.Ids(module_.ops[op].callees)[callee];
    // A region reads the values around it, so it cannot stand alone.
    const bool is_followed =
        module_.computations[inner].owner == op ||
        (outer.depth < kMostDepth && op_count_ < kMostGrowth * module_.ops.size() + kFreeOps);
    if (!is_followed) AddRoot(inner);
    const bool loops = module_.ops[op].opcode == opcode::kWhile;
    const Instance child{{sizeof(hlocheck_instance), kind, inner, parent, op, callee},
                         0,
                         static_cast<uint16_t>(outer.depth + 1),
                         static_cast<uint16_t>(outer.loop_depth + (loops ? 1 : 0))};
    children_.push_back(is_followed ? Add(child) : kNone);
  }
}

InstanceId Instances::Enter(InstanceId instance, OpId op, uint32_t callee) const {
  const std::vector<Site>& sites = sites_[instances_[instance].computation];
  const size_t index = std::ranges::lower_bound(sites, op, {}, &Site::op) - sites.begin() + callee;
  return index < sites.size() && sites[index].op == op
             ? children_[instances_[instance].first_child + index]
             : kNone;
}

InstanceId Instances::Enclosing(InstanceId instance, ComputationId computation) const {
  while (instance != kNone && instances_[instance].computation != computation) {
    const bool is_region = module_.computations[instances_[instance].computation].owner != kNone;
    instance = is_region ? instances_[instance].parent : kNone;
  }
  return instance;
}

}  // namespace hlocheck::flow
