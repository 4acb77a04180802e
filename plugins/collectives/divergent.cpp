// Collectives that only some devices of a group reach.
#include "divergent.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace hlocheck::collectives {
namespace {

const Rule kDivergent({
    .name = "divergent",
    .severity = Severity::kWarning,
    .summary = "All devices of a collective's group take the branch or loop that it is in.",
    .explanation =
        "A collective waits for its whole group. Under a `cond` or a `while_loop` whose predicate "
        "follows from `axis_index` or from a device's own shard, some devices arrive and others "
        "never do, and the program hangs. Make the group agree first, as in "
        "`lax.cond(lax.pmax(x.sum(), 'i') > 0, ...)`, or run the collective on all devices and "
        "choose afterwards: `jnp.where(p, lax.psum(x, 'i'), x)`.",
    .example = "def step(x):  # under shard_map or pmap\n"
               "  return lax.cond(x.sum() > 0, lambda x: lax.psum(x, 'i'), lambda x: x, x)",
});

struct Rendezvous {
  std::vector<Op> ops;
};

// XLA's partitioner adds collectives of its own, which keep the label of the op that they serve.
bool IsFromPartitioner(Op collective) {
  if (!collective.module().is_hlo()) return false;
  const std::string_view label = collective.result().label();
  const Computation entry = collective.module().entry();
  return entry && entry.name().find("_spmd") != label.npos && label.starts_with("jit(") &&
         label.find("shard_map") == label.npos && label.find("pmap") == label.npos;
}

bool IsControlled(Instance instance) {
  return instance.is_branch() || instance.is_loop_body() ||
         instance.kind() == HLOCHECK_INSTANCE_CONDITION;
}

// What decides whether a branch, or another trip of a loop, runs. False if it is not known.
Node PredicateOf(Instance controlled) {
  const Op control = controlled.caller();
  if (controlled.is_branch()) return controlled.parent().source(control.operand(0));
  const Instance condition = controlled.parent().Enter(control, 0);
  if (!condition || condition.computation().results().empty()) return {};
  return condition.source(condition.computation().results().front());
}

bool Selects(int64_t selector, Node predicate, Instance branch) {
  const Op conditional = branch.caller();
  const auto last = static_cast<int64_t>(conditional.callees().size()) - 1;
  if (predicate.type().element() == "pred"_element) selector = selector != 0 ? 0 : 1;
  const int64_t taken = selector < 0 || selector > last ? last : selector;
  return branch.parent().Enter(conditional, taken) == branch;
}

class DivergenceSearch {
 public:
  explicit DivergenceSearch(Context& context) : context_(context) {
    if (!context.enabled(kDivergent)) return;
    for (const Op op : context.state<Rendezvous>().ops) {
      if (op.computation() == context.module().entry() || IsFromPartitioner(op)) continue;
      for (const Instance instance : InstancesOf(op.computation())) Add(instance.node(op));
    }
    for (const Node collective : collectives_) Check(collective);
  }

  bool has_reported(Op control) const { return reported_.contains(control.id()); }

 private:
  // How many collectives a branch has of each opcode, type and groups.
  using Contents = std::map<std::tuple<Id, Id, const uint64_t*>, size_t>;
  static constexpr size_t kMostWork = size_t{1} << 26U;

  void Add(Node collective) {
    const std::vector<Instance> controls = ControlsAround(collective.instance());
    if (controls.empty()) return;
    const DeviceLabels groups = collective.device_groups();
    if (groups.empty()) return;
    collectives_.push_back(collective);
    const Id type = collective.type() ? collective.type().id() : kNone;
    for (const Instance control : controls) {
      if (control.is_branch())
        ++contents_[control.id()][{collective.op().opcode().id(), type, groups.data()}];
    }
  }

  // The outermost comes first.
  static std::vector<Instance> ControlsAround(Instance instance) {
    std::vector<Instance> controls;
    for (; instance; instance = instance.parent()) {
      if (IsControlled(instance)) controls.push_back(instance);
    }
    std::ranges::reverse(controls);
    return controls;
  }

  // Back ends that match collectives by their order let devices meet across such branches.
  bool AllBranchesMatch(Instance branch) {
    const Op conditional = branch.caller();
    const auto [found, is_new] =
        matches_.try_emplace({branch.parent().id(), conditional.id()}, true);
    for (size_t i = 0; is_new && found->second && i < conditional.callees().size(); ++i)
      found->second =
          contents_[branch.parent().Enter(conditional, i).id()] == contents_[branch.id()];
    return found->second;
  }

  void Check(Node collective) {
    const DeviceLabels groups = collective.device_groups();
    if (!checked_.emplace(collective.instance().id(), groups.data()).second) return;
    std::vector<bool> is_absent(groups.size());
    for (const Instance control : ControlsAround(collective.instance())) {
      const Node predicate = PredicateOf(control);
      if (!predicate || (work_ += groups.size()) > kMostWork) return;
      const Variation variation = predicate.variation();
      const bool is_exact = control.is_branch() && !variation.values.empty();
      std::vector<uint64_t> enters(is_exact ? groups.size() : 0);
      for (size_t device = 0; device < enters.size(); ++device)
        enters[device] = Selects(variation.values[device], predicate, control) ? 1 : 0;

      const std::optional<DevicePair> devices =
          FindDisagreement(groups, is_exact ? enters : variation.apart, is_absent);
      if (devices && !(control.is_branch() && AllBranchesMatch(control))) {
        const bool is_swapped = is_exact && enters[devices->first] == 0;
        return Report(collective, control,
                      is_swapped ? DevicePair{devices->second, devices->first} : *devices,
                      is_exact);
      }
      for (size_t device = 0; device < enters.size(); ++device) {
        if (enters[device] == 0) is_absent[device] = true;
      }
    }
  }

  void Report(Node collective, Instance control, DevicePair devices, bool is_certain) {
    const Node whole = control.parent().node(control.caller());
    if (!reported_nodes_.insert(whole.id()).second) return;
    reported_.insert(whole.op().id());
    const std::string_view what = collective.op().spelling();
    const std::string_view pattern =
        !control.is_branch()
            ? "devices {} and {} can leave this loop on different trips, and its {} then hangs"
        : is_certain
            ? "device {} takes a branch that device {} skips, so the {} in it hangs"
            : "devices {} and {} can take different branches, and the {} in one then hangs";
    Finding finding =
        context_.Report(kDivergent, whole.place(), pattern, devices.first, devices.second, what);
    finding.Note(collective.place(), "this waits for all of devices {}",
                 GroupText(collective.device_groups(), devices.first));
    const Node predicate = PredicateOf(control);
    finding.Note(predicate.place(), "the predicate differs between them");
    NoteOrigin(finding, TraceDifference(predicate, devices).back(), devices);
    if (!control.is_branch()) {
      finding.Help("make the devices agree on when to stop: test `lax.pmax(value, axis)`");
    } else if (is_certain) {
      finding.Help(
          "run the collective on all devices, outside the `cond`, and mask its operand or "
          "its result with `jnp.where`");
    } else {
      finding.Help(
          "make the devices agree first, by testing `lax.pmax(value, axis)`, or move the "
          "collective out of the `cond`");
    }
  }

  Context& context_;
  std::vector<Node> collectives_;
  std::map<Id, Contents> contents_;            // By branch.
  std::map<std::pair<Id, Id>, bool> matches_;  // By instance and conditional.
  std::set<std::pair<Id, const uint64_t*>> checked_;
  std::set<Id> reported_nodes_;
  std::set<Id> reported_;  // Their ops.
  size_t work_ = 0;
};

void CheckDivergence(Module /*module*/, Context& context) { context.state<DivergenceSearch>(); }

const OpCheck kRendezvousList(kDivergent,
                              {"all-gather", "all-gather-start", "all-reduce", "all-reduce-start",
                               "all-to-all", "collective-broadcast", "collective-permute",
                               "collective-permute-start", "collective-reduce", "ragged-all-to-all",
                               "reduce-scatter"},
                              [](Op op, Context& context) {
                                context.state<Rendezvous>().ops.push_back(op);
                              });
const ModuleCheck kDivergenceCheck(kDivergent, CheckDivergence);

}  // namespace

bool IsDivergent(Op control, Context& context) {
  return context.state<DivergenceSearch>().has_reported(control);
}

}  // namespace hlocheck::collectives
