#include "work.h"

#include <array>
#include <unordered_map>
#include <utility>

namespace hlocheck::cost {
namespace {

// Counts stop here, so that a deep diamond of calls cannot make them infinite.
constexpr double kMostRuns = 1e200;

// What decides between branches, in this order: matmul FLOPs, collective bytes, other FLOPs.
using Weight = std::array<double, 3>;

// How many of its callees an op runs as whole computations, unlike a reducer.
size_t CalleesRun(Op op) {
  if (op.callees().empty()) return 0;
  if (op.is("while"_op, "conditional"_op)) return op.callees().size();
  return op.is("call"_op, "fusion"_op, "composite"_op, "async-start"_op, "stablehlo.async_start"_op,
               "sdy.named_computation"_op, "sdy.manual_computation"_op)
             ? 1
             : 0;
}

// One run of a computation, without its callees.
struct Body {
  explicit Body(Computation computation) {
    for (const Op op : computation.ops()) Add(op);
  }

  void Add(Op op) {
    if (CalleesRun(op) != 0) return callers.push_back(op);
    const Site site{{}, op};
    if (const std::optional<Matmul> matmul = MatmulOf(op)) {
      if (!matmul->flops) return LeaveOut(op);
      weight[0] += *matmul->flops;
      work.matmuls.push_back({site, 1, *matmul});
    } else if (const std::optional<Collective> collective = CollectiveOf(op)) {
      if (!collective->bytes) return LeaveOut(op);
      weight[1] += static_cast<double>(*collective->bytes);
      work.collectives.push_back({site, 1, *collective});
    } else if (const std::optional<double> flops = OtherFlopsOf(op); !flops) {
      LeaveOut(op);
    } else if (*flops > 0) {
      weight[2] += *flops;
      work.other_flops.push_back({site, 1, *flops});
    }
  }

  void LeaveOut(Op op) {
    work.uncounted.push_back(
        {{{}, op}, 1, op.is("custom-call"_op) ? CallTargetOf(op) : op.spelling()});
  }

  Work work;
  Weight weight{};
  std::vector<Op> callers;
};

// Where flow/1 stops following calls, they all lead to one root instance of the callee. So the
// instances form a graph and not a tree, and their counts have to be added up in order.
class Counter {
 public:
  explicit Counter(Computation program) {
    if (const Instance root = RootOf(program)) Explore(root);
  }

  Work Count() && {
    std::ranges::reverse(order_);
    if (!order_.empty()) frames_[order_.front().id()].runs = 1;
    for (const Instance instance : order_) {
      const Frame& frame = frames_[instance.id()];
      for (const Call& call : frame.calls) {
        double& runs = frames_[call.callee.id()].runs;
        runs = std::min(runs + frame.runs * call.times, kMostRuns);
        frames_[call.callee.id()].may_run_more |= frame.may_run_more || call.is_guess;
      }
      const auto repeat = [&](const auto& once, auto& all) {
        for (const auto& item : once)
          all.push_back({{instance, item.site.op}, frame.runs, item.what, frame.may_run_more});
      };
      const Work& once = BodyOf(instance).work;
      repeat(once.uncounted, work_.uncounted);
      if (frame.runs == 0) continue;
      repeat(once.matmuls, work_.matmuls);
      repeat(once.collectives, work_.collectives);
      repeat(once.other_flops, work_.other_flops);
    }
    return std::move(work_);
  }

 private:
  struct Call {
    Op op;
    Instance callee;
    double times;
    bool is_guess;
  };

  struct Frame {
    std::vector<Call> calls;  // Those of one op stand together.
    size_t explored = 0;
    bool is_seen = false;
    Weight weight{};  // With its callees'.
    double runs = 0;
    bool may_run_more = false;
  };

  const Body& BodyOf(Instance instance) {
    const Computation computation = instance.computation();
    return bodies_.try_emplace(computation.id(), computation).first->second;
  }

  Instance RootOf(Computation computation) {
    const auto [root, is_new] = roots_.try_emplace(computation.id());
    if (!is_new) return root->second;
    for (const Instance instance : InstancesOf(computation)) {
      if (instance.kind() == HLOCHECK_INSTANCE_ROOT) root->second = instance;
    }
    return root->second;
  }

  std::optional<double> TripsOf(Site loop) {
    const Instance body = loop.instance.Enter(loop.op, 1);
    if (const std::optional<int64_t> trips = body ? body.trips() : std::nullopt)
      return static_cast<double>(*trips);
    if (const BackendConfig stated = BackendConfigOf(loop.op)["known_trip_count"];
        stated && stated["n"].integer() >= 0) {
      return static_cast<double>(stated["n"].integer());
    }
    work_.unknown_loops.push_back(loop);
    return {};
  }

  // False if it has been opened before.
  bool Open(Instance instance) {
    if (instance.id() >= frames_.size()) frames_.resize(instance.id() + size_t{1});
    Frame& frame = frames_[instance.id()];
    if (std::exchange(frame.is_seen, true)) return false;
    for (const Op op : BodyOf(instance).callers) {
      const bool loops = op.is("while"_op);
      const std::optional<double> known = loops ? TripsOf({instance, op}) : 1;
      const double trips = known.value_or(1);
      for (size_t i = 0, count = CalleesRun(op); i < count; ++i) {
        Instance callee = instance.Enter(op, i);
        if (!callee) callee = RootOf(op.callee(i));
        if (callee) {
          frame.calls.push_back({op, callee, loops && i == 0 ? trips + 1 : trips, !known});
        } else {
          work_.uncounted.push_back({{instance, op}, 1, op.spelling()});
        }
      }
    }
    return true;
  }

  void Close(Instance instance) {
    Frame& frame = frames_[instance.id()];
    const auto weight_of = [&](const Call& call) { return frames_[call.callee.id()].weight; };
    Call* costliest = nullptr;
    for (Call& call : frame.calls) {
      if (!call.op.is("conditional"_op)) continue;
      if (costliest == nullptr || costliest->op != call.op) {
        costliest = &call;
      } else {
        (weight_of(call) > weight_of(*costliest) ? *std::exchange(costliest, &call) : call).times =
            0;
      }
    }
    frame.weight = BodyOf(instance).weight;
    for (const Call& call : frame.calls) {
      for (size_t i = 0; i < frame.weight.size(); ++i)
        frame.weight[i] = std::min(frame.weight[i] + call.times * weight_of(call)[i], kMostRuns);
    }
    order_.push_back(instance);
  }

  void Explore(Instance root) {
    Open(root);
    for (std::vector<Instance> path{root}; !path.empty();) {
      Frame& frame = frames_[path.back().id()];
      if (frame.explored == frame.calls.size()) {
        Close(path.back());
        path.pop_back();
      } else if (const Instance callee = frame.calls[frame.explored++].callee; Open(callee)) {
        path.push_back(callee);
      }
    }
  }

  std::unordered_map<Id, Body> bodies_;     // By computation.
  std::unordered_map<Id, Instance> roots_;  // Likewise.
  std::vector<Frame> frames_;               // By instance.
  std::vector<Instance> order_;             // Callees first, until they are counted.
  Work work_;
};

}  // namespace

Work WorkOf(Computation program) { return Counter(program).Count(); }

void Traffic::Add(const Repeated<Collective>& collective) {
  runs += collective.runs;
  moved += collective.runs * static_cast<double>(collective.what.bytes.value_or(0));
}

}  // namespace hlocheck::cost
