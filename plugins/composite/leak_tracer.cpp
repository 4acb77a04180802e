#include "leak_tracer.h"

#include <algorithm>

namespace hlocheck::composite {
namespace {

constexpr size_t kStepsPerOp = 16;
constexpr size_t kLeastSteps = 100'000;

// What an op makes of its operands. A region's terminator hands them to the region's owner.
List<Value> Products(Op op) {
  const Op owner = op.computation().owner();
  return owner && op.opcode().is_terminator() ? owner.results() : op.results();
}

Feed MakeFeed(Op composite, Value operand, const std::unordered_map<Id, Value>& made_from) {
  Feed feed{composite, 0, {}};
  while (composite.operand(feed.operand) != operand) ++feed.operand;
  for (Value value = operand; value; value = made_from.at(value.id())) feed.values.push_back(value);
  std::ranges::reverse(feed.values);
  return feed;
}

}  // namespace

LeakTracer::LeakTracer(Module module)
    : budget_(kLeastSteps + kStepsPerOp * module.ops().size()),
      enclosing_(module.computations().size()) {
  std::vector<Computation> queue;
  const auto enclose = [&](Computation computation, Op composite) {
    if (!computation || enclosing_[computation.id()]) return;
    enclosing_[computation.id()] = composite;
    queue.push_back(computation);
  };
  for (const Op op : module.ops()) enclose(DecompositionOf(op), op);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is walked.
  for (size_t next = 0; next < queue.size(); ++next) {
    const Op composite = Enclosing(queue[next]);
    CallCycles::ForEachCall(queue[next],
                            [&](const Call& call) { enclose(call.callee, composite); });
  }
}

bool LeakTracer::Spend(size_t steps) {
  budget_ -= std::min(budget_, steps);
  return budget_ != 0;
}

void LeakTracer::Focus(Computation reader) {
  if (reader == reader_) return;
  reader_ = reader;
  // A new map, since clearing one costs as much as its largest size ever.
  toward_reader_ = std::unordered_map<Id, Call>{{reader.id(), {}}};
  std::vector<Computation> queue{reader};
  for (size_t next = 0; next < queue.size() && Spend(queue[next].callers().size()); ++next) {
    const Computation callee = queue[next];
    for (const Op caller : callee.callers()) {
      if (toward_reader_.try_emplace(caller.computation().id(), Call{caller, callee}).second) {
        queue.push_back(caller.computation());
      }
    }
  }
}

std::vector<Call> LeakTracer::CallsFrom(Computation computation) {
  std::vector<Call> calls;
  while (computation != reader_) {
    if (!Reaches(computation) || !Spend(1)) return {};
    computation = calls.emplace_back(toward_reader_.at(computation.id())).callee;
  }
  return calls;
}

std::optional<Feed> LeakTracer::FindFeed(Value value) {
  std::unordered_map<Id, Value> made_from{{value.id(), {}}};
  std::vector<Value> queue{value};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Value reached = queue[next];
    for (const Op user : reached.users()) {
      if (!Spend(user.operands().size() + user.callees().size() + Products(user).size())) {
        return std::nullopt;
      }
      if (const Computation decomposition = DecompositionOf(user);
          decomposition && Reaches(decomposition)) {
        return MakeFeed(user, reached, made_from);
      }
      for (const Value product : Products(user)) {
        if (made_from.try_emplace(product.id(), reached).second) queue.push_back(product);
      }
    }
  }
  return std::nullopt;
}

}  // namespace hlocheck::composite
