// Recursion among a module's computations, found in linear time and with no recursion of its own.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "context.h"
#include "graph.h"
#include "names.h"

namespace hlocheck::sdk {

// One edge of the call graph. A region counts as called by its owner.
struct Call {
  Op op;
  Computation callee;
};

// Adds a note for each call of a chain. A long chain shows only its ends.
inline void NoteCalls(Finding& finding, std::vector<Call> calls) {
  constexpr size_t kShownAtEachEnd = 3;
  std::erase_if(calls, [](const Call& call) { return call.callee.is_region(); });
  for (size_t i = 0; i < calls.size(); ++i) {
    const auto& [op, callee] = calls[i];
    if (i < kShownAtEachEnd || i + kShownAtEachEnd >= calls.size()) {
      finding.Note(op.opcode_place(), "this {} calls `{}`", op.opcode(), NameOf(callee));
    } else if (i == kShownAtEachEnd) {
      finding.Note(op.opcode_place(), "the chain goes on here, through {}",
                   Counted(calls.size() - 2 * kShownAtEachEnd, "more call"));
    }
  }
}

// Sorts computations into groups whose members all reach each other.
class CallCycles {
 public:
  explicit CallCycles(Module module) : group_(module.computations().size(), kNone) {
    // Kosaraju's algorithm, with its first walk over callers.
    std::vector<Computation> order = CallersFirst(module);
    std::vector<Computation> pending;
    for (; !order.empty(); order.pop_back()) {
      const Computation first = order.back();
      for (pending.push_back(first); !pending.empty();) {
        const Computation member = pending.back();
        pending.pop_back();
        if (group_[member.id()] != kNone) continue;
        group_[member.id()] = first.id();
        ForEachCall(member, [&](const Call& call) { pending.push_back(call.callee); });
      }
    }
  }

  Id group(Computation computation) const { return group_[computation.id()]; }
  bool IsRecursive(const Call& call) const {
    return group(call.op.computation()) == group(call.callee);
  }

  // The fewest calls that lead from a recursive call's callee back to the call. It walks the whole
  // group, so ask once for each group.
  std::vector<Call> WayBack(const Call& start) const {
    std::unordered_map<Id, Call> reached_from{{start.op.computation().id(), {}}};
    std::vector<Computation> queue{start.op.computation()};
    for (size_t next = 0; next < queue.size(); ++next) {
      const Computation callee = queue[next];
      for (const Op caller : callee.callers()) {
        const Call call{caller, callee};
        if (IsRecursive(call) && reached_from.emplace(caller.computation().id(), call).second) {
          queue.push_back(caller.computation());
        }
      }
    }
    std::vector<Call> way;
    for (Call call = reached_from[start.callee.id()]; call.op;
         call = reached_from[call.callee.id()]) {
      way.push_back(call);
    }
    return way;
  }

  // Visits the calls that a computation's own ops make.
  template <class Visit>
  static void ForEachCall(Computation computation, Visit visit) {
    for (const Block block : computation.blocks()) {
      for (const Op op : block.ops()) {
        for (const Computation callee : op.callees()) visit(Call{op, callee});
      }
    }
  }

 private:
  // The order in which a depth-first walk over callers finishes.
  static std::vector<Computation> CallersFirst(Module module) {
    std::vector<Computation> order;
    std::vector<bool> seen(module.computations().size());
    std::vector<std::pair<Computation, size_t>> path;
    const auto enter = [&](Computation computation) {
      if (!seen[computation.id()]) path.emplace_back(computation, 0);
      seen[computation.id()] = true;
    };
    for (const Computation start : module.computations()) {
      for (enter(start); !path.empty();) {
        auto& [computation, next] = path.back();
        if (const List<Op> callers = computation.callers(); next < callers.size()) {
          enter(callers[next++].computation());
        } else {
          order.push_back(computation);
          path.pop_back();
        }
      }
    }
    return order;
  }

  std::vector<Id> group_;
};

}  // namespace hlocheck::sdk
