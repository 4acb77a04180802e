// Sends and receives that can never finish.
#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "rendezvous.h"

namespace hlocheck::collectives {
namespace {

const Rule kDeadlock({
    .name = "deadlock",
    .severity = Severity::kWarning,
    .summary = "Sends and receives do not wait for each other in a circle.",
    .explanation =
        "A send finishes only once its target has posted the matching receive. If every device of "
        "a ring sends before it receives, none gets that far. Use `lax.ppermute`, or split the "
        "ring: `psend` and `precv` all pairs but one, and then the last. Only the order that a "
        "schedule, data or tokens force is counted. On a GPU, `gpu.deadlock` demands more.",
    .example = "ring = [(0, 1), (1, 0)]\n"
               "token = lax.psend(x, 'i', ring)\n"
               "y = lax.precv(token, jax.typeof(x), 'i', ring)",
});

// How many more sends than receives each route has.
using Balance = std::map<Route, int64_t>;

struct Transfers {
  std::vector<Op> ops;
};

std::vector<Route> RoutesOf(Op transfer) {
  std::vector<Route> routes = ParseRoutes(RoutesText(transfer)).value_or(std::vector<Route>());
  if (!routes.empty()) return routes;
  for (const Attribute pair : transfer.attribute("source_target_pairs"_key)) {
    const Ints ends = pair.ints();
    if (ends.size() == 2 && ends[0] >= 0 && ends[1] >= 0) routes.push_back({ends[0], ends[1]});
  }
  return routes;
}

bool IsDeviceTransfer(Op op) {
  return op && op.is("send"_op, "recv"_op) && !op.flag("is_host_transfer"_key);
}

// For a transfer's `-done`, what it finishes, which may be false. Else the op itself.
Op StartOf(Op op) { return op.is("send-done"_op, "recv-done"_op) ? op.operand(0).op() : op; }

bool IsUnderBranch(Computation computation) {
  for (Instance instance : InstancesOf(computation)) {
    for (; instance; instance = instance.parent()) {
      if (instance.is_branch()) return true;
    }
  }
  return false;
}

// How many run the module; 0 if that is not known.
size_t DeviceCount(Op transfer) {
  const List<Instance> instances = InstancesOf(transfer.computation());
  return instances.empty() ? 0 : instances.front().node(transfer).variation().same.size();
}

Place PlaceOf(Op op) {
  const List<Instance> instances = InstancesOf(op.computation());
  return instances.empty() ? op.place() : instances.front().node(op).place();
}

std::optional<Step> StepOf(Op op) {
  if (const Op start = StartOf(op); IsDeviceTransfer(start)) {
    const bool is_done = start != op;
    // StableHLO's ops stand for both the start and the `-done`.
    return Step{.op = op,
                .kind = start.is("send"_op) ? Step::Kind::kSend : Step::Kind::kRecv,
                .posts = !is_done,
                .waits = is_done || !op.module().is_hlo(),
                .routes = RoutesOf(start)};
  }
  if (!op.is("all-reduce"_op, "all-gather"_op, "reduce-scatter"_op, "all-to-all"_op)) return {};
  // Pairs count partitions or replicas, which are devices only if there is one kind.
  const Module module = op.module();
  const List<Instance> instances = InstancesOf(op.computation());
  if (instances.empty() || (module.attribute(ReplicaCountKey(module)).integer() > 1 &&
                            module.attribute(PartitionCountKey(module)).integer() > 1)) {
    return {};
  }
  return Step{.op = op,
              .kind = Step::Kind::kCollective,
              .groups = instances.front().node(op).device_groups()};
}

// Empty if they are too many.
std::vector<Step> ListSteps(Computation computation) {
  const bool is_scheduled = computation.module().attribute("is_scheduled"_key).flag();
  std::vector<Step> steps;
  std::unordered_map<Id, std::bitset<Step::kMost>> steps_behind;  // By op, with its own.
  // No circle has a collective that comes before all transfers or after all, as most do.
  const List<Op> ops = computation.ops();
  size_t end = ops.size();
  while (end != 0 && !IsDeviceTransfer(StartOf(ops[end - 1]))) --end;
  for (size_t i = 0; i < end; ++i) {
    const Op op = ops[i];
    std::bitset<Step::kMost> after;
    const auto follow = [&](Id earlier) {
      const auto found = steps_behind.find(earlier);
      if (found != steps_behind.end()) after |= found->second;
    };
    for (const Value operand : op.operands()) follow(operand.op().id());
    for (const int64_t earlier : op.ints("control_predecessors"_key))
      follow(static_cast<Id>(earlier));
    std::optional<Step> step = StepOf(op);
    if (step && is_scheduled && !steps.empty()) follow(steps.back().op.id());
    if (step && (step->kind != Step::Kind::kCollective || after.any())) {
      if (steps.size() == Step::kMost) return {};
      step->after = after;
      after.set(steps.size());
      steps.push_back(std::move(*step));
    }
    if (after.any()) steps_behind.emplace(op.id(), after);
  }
  return steps;
}

void ReportCycle(const std::vector<Step>& steps, const std::vector<Wait>& cycle, Context& context) {
  constexpr size_t kMostNotes = 4;
  std::vector<int64_t> devices;
  devices.reserve(cycle.size());
  for (const Wait& wait : cycle) devices.push_back(static_cast<int64_t>(wait.device));
  Finding finding =
      context.Report(kDeadlock, PlaceOf(steps[cycle.front().step].op), "{} forever",
                     devices.size() == 1 ? Format("device {} waits for itself", devices.front())
                                         : Format("devices {} wait for each other", devices));
  for (const Wait& wait : std::span(cycle).first(std::min(cycle.size(), kMostNotes))) {
    const Step& step = steps[wait.step];
    finding.Note(PlaceOf(step.op), "device {} waits here for device {} to {}", wait.device,
                 wait.peer,
                 step.kind == Step::Kind::kSend   ? "receive"
                 : step.kind == Step::Kind::kRecv ? "send"
                                                  : "arrive");
  }
  finding.Help(
      "follow each `psend` with its `precv`, over pairs that form no ring, or use "
      "`lax.ppermute`");
}

// It leaves out the routes of `shared`.
void CheckOrder(Computation computation, const std::set<Route>& shared, size_t& work_left,
                Context& context) {
  std::vector<Step> steps = ListSteps(computation);
  for (Step& step : steps)
    std::erase_if(step.routes, [&](Route route) { return shared.contains(route); });
  const std::vector<Wait> cycle = FindCircularWait(steps, work_left);
  if (!cycle.empty()) ReportCycle(steps, cycle, context);
}

// A module has its other halves in another if it has only sends, only receives, or pairs with a
// device that does not run it, as one stage of a pipeline does.
bool CheckMatched(const std::vector<Op>& transfers, Context& context) {
  std::set<Route> sent;
  std::set<Route> received;
  for (const Op op : transfers) {
    const std::vector<Route> routes = RoutesOf(op);
    if (routes.empty()) return true;
    (op.is("send"_op) ? sent : received).insert(routes.begin(), routes.end());
  }
  if (sent.empty() || received.empty() || sent == received) return true;
  const size_t device_count = DeviceCount(transfers.front());
  const auto leaves = [&](Route route) {
    return std::cmp_greater_equal(std::max(route.source, route.target), device_count);
  };
  if (std::ranges::any_of(sent, leaves) || std::ranges::any_of(received, leaves)) return true;
  for (const Op op : transfers) {
    const bool sends = op.is("send"_op);
    for (const auto [source, target] : RoutesOf(op)) {
      if ((sends ? received : sent).contains({source, target})) continue;
      context
          .Report(kDeadlock, PlaceOf(op), "device {} waits forever to {} device {}, which never {}",
                  sends ? source : target, sends ? "send to" : "receive from",
                  sends ? target : source, sends ? "receives from it" : "sends to it")
          .Help("give `psend` and `precv` the same (source, target) pairs");
      return false;
    }
  }
  return true;
}

// The routes on which a half may meet its match in another computation, or on another trip.
std::set<Route> FindSharedRoutes(Module module, const std::vector<Op>& transfers) {
  std::map<Id, Balance> balances;  // By computation.
  std::set<Route> shared;
  for (const Op op : transfers) {
    for (const Route route : RoutesOf(op)) {
      balances[op.computation().id()][route] += op.is("send"_op) ? 1 : -1;
      if (IsPipelined(op)) shared.insert(route);
    }
  }
  std::map<Route, size_t> homes;
  for (const auto& [computation, balance] : balances) {
    for (const auto& [route, surplus] : balance) ++homes[route];
  }
  for (const auto& [computation, balance] : balances) {
    // Devices may take different branches, as when the even ones send first and the odd ones last.
    const bool is_branch = IsUnderBranch(module.computations()[computation]);
    for (const auto& [route, surplus] : balance) {
      if (surplus != 0 || (is_branch && homes[route] > 1)) shared.insert(route);
    }
  }
  return shared;
}

void CheckTransfers(Module module, Context& context) {
  const std::vector<Op>& transfers = context.state<Transfers>().ops;
  if (transfers.empty() || !context.enabled(kDeadlock)) return;
  // An error on one of these, such as `gpu.deadlock`, is about the same mistake.
  for (const Op op : module.ops()) {
    if ((op.is("send"_op, "recv"_op, "send-done"_op, "recv-done"_op) || IsRendezvous(op)) &&
        !op.passed()) {
      return;
    }
  }
  // Many ops can share one long list of pairs.
  constexpr size_t kMostRoutes = size_t{1} << 18U;
  size_t route_count = 0;
  std::set<Id> computations;
  for (const Op op : transfers) {
    route_count += RoutesOf(op).size();
    if (route_count > kMostRoutes) return;
    computations.insert(op.computation().id());
  }
  if (!CheckMatched(transfers, context)) return;

  const std::set<Route> shared = FindSharedRoutes(module, transfers);
  size_t work_left = size_t{1} << 24U;
  for (const Id computation : computations)
    CheckOrder(module.computations()[computation], shared, work_left, context);
}

const OpCheck kTransferList(kDeadlock, {"send", "recv"}, [](Op op, Context& context) {
  if (IsDeviceTransfer(op)) context.state<Transfers>().ops.push_back(op);
});
const ModuleCheck kTransfersCheck(kDeadlock, CheckTransfers);

}  // namespace
}  // namespace hlocheck::collectives
