// Values that leave a manual computation as replicated, though the devices disagree on them.
#include <algorithm>
#include <map>

#include "divergent.h"

namespace hlocheck::collectives {
namespace {

const Rule kFalseReplication({
    .name = "false-replication",
    .severity = Severity::kWarning,
    .summary = "A result of `shard_map` is the same along each axis that `out_specs` leaves out.",
    .explanation =
        "Leaving an axis out of `out_specs` promises that the devices along it agree. With "
        "`check_vma=False` nothing checks that: the host reads one device's value, and later ops "
        "go on with a different value on each. Reduce over the axis, as in "
        "`lax.pmean(x.mean(), 'i')`, or name it in `out_specs`.",
    .example = "jax.shard_map(lambda x: x.mean(), in_specs=P('i'), out_specs=P(), check_vma=False)",
});

struct ManualExits {
  std::vector<Op> ops;
};

// Groups and labels are interned, and most results share theirs.
struct Disagreements {
  std::map<std::pair<const uint64_t*, const uint64_t*>, std::optional<DevicePair>> by_lists;
  size_t traced = 0;
};

bool EndsManualComputation(Op op) {
  if (!op.is("custom-call"_op)) return true;
  const std::string_view target = op.string("custom_call_target"_key);
  return target == "SPMDShardToFullShape" || target == "xla.sdy.LocalToGlobalShape";
}

// Gives whether it reported.
bool CheckOutput(Node output, Context& context) {
  if (output.kind() != HLOCHECK_NODE_MANUAL_OUTPUT || !output.type().is_array()) return false;
  const DeviceLabels groups = output.device_groups();
  // The last device is alone only if nothing is replicated.
  if (groups.empty() || groups.back() == groups.size() - 1) return false;
  const Node local = output.input(0);
  const DeviceLabels apart = local.variation().apart;
  Disagreements& known = context.state<Disagreements>();
  const auto [found, is_new] = known.by_lists.try_emplace({groups.data(), apart.data()});
  if (is_new) found->second = FindDisagreement(groups, apart);
  const std::optional<DevicePair> devices = found->second;
  if (!devices) return false;
  // Each trace is a walk, and past the first few findings nobody reads the notes.
  constexpr size_t kMostTraced = 100;
  const std::vector<Node> chain =
      ++known.traced <= kMostTraced ? TraceDifference(local, *devices) : std::vector{local};
  // What comes out of a branch or loop that hangs is no second mistake.
  if (std::ranges::any_of(chain, [&](Node node) { return IsDivergent(node.op(), context); }))
    return false;

  Finding finding = context.Report(
      kFalseReplication, output.place(),
      "a result (`{}`) is declared the same on devices {}, but devices {} and {} compute different "
      "values",
      output.type(), GroupText(groups, devices->first), devices->first, devices->second);
  finding.Help(
      "reduce it over the axis with `lax.psum` or `lax.pmean`, or name the axis in "
      "`out_specs`");
  if (local.is_op()) finding.Note(local.place(), "each device computes its own here");
  NoteOrigin(finding, chain.back(), *devices);
  return true;
}

void CheckOutputs(Op op, Context& context) {
  for (const Instance instance : InstancesOf(op.computation())) {
    bool is_reported = false;
    // One missing reduction spoils every leaf of a tree of gradients.
    for (const Value result : op.results()) {
      for (const Node output : instance.sources(result))
        is_reported = is_reported || CheckOutput(output, context);
    }
  }
}

void ListExit(Op op, Context& context) {
  if (EndsManualComputation(op)) context.state<ManualExits>().ops.push_back(op);
}

void CheckExits(Module /*module*/, Context& context) {
  if (!context.enabled(kFalseReplication)) return;
  for (const Op op : context.state<ManualExits>().ops) CheckOutputs(op, context);
}

const OpCheck kExitList(kFalseReplication, {"sdy.manual_computation", "custom-call"}, ListExit);
const ModuleCheck kExitsCheck(kFalseReplication, CheckExits);

}  // namespace
}  // namespace hlocheck::collectives
