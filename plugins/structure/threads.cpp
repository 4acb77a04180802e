// Execution threads, which only an asynchronous op may change.
#include <hlocheck/sdk.h>

#include <vector>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kExecutionThread({
    .name = "execution-thread",
    .summary = "A loop, a conditional or a fusion runs its computations on its own thread.",
    .explanation = "Work moves to another thread only through `async-start`, whose "
                   "`async_execution_thread` then applies to everything that it calls.",
    .example = "body {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}, execution_thread=\"host\"\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  ROOT fused = f32[4] fusion(y), kind=kLoop, calls=body\n"
               "}",
});

struct Thread {
  static Thread Named(Attribute name, Place place) {
    return {name ? name.string() : "main", place};
  }

  std::string_view name;
  Place place;
};

// An async-start overrides the thread of all that it reaches, and the last to do so wins.
std::vector<Thread> AssignThreads(Module module) {
  std::vector<Thread> threads;
  for (const Computation computation : module.computations()) {
    threads.push_back(Thread::Named(computation.attribute("execution_thread"_key),
                                    computation.place("execution_thread"_key)));
  }
  std::vector<bool> is_overridden(threads.size());
  const std::vector<Op> starts = module.ops("async-start"_op);
  for (size_t i = starts.size(); i-- > 0;) {
    const Op start = starts[i];
    if (start.callees().empty()) continue;
    const Thread thread = Thread::Named(start.attribute("async_execution_thread"_key),
                                        start.place("async_execution_thread"_key));
    for (std::vector<Computation> pending{start.callee()}; !pending.empty();) {
      const Computation reached = pending.back();
      pending.pop_back();
      if (is_overridden[reached.id()]) continue;
      is_overridden[reached.id()] = true;
      threads[reached.id()] = thread;
      CallCycles::ForEachCall(reached, [&](const Call& call) { pending.push_back(call.callee); });
    }
  }
  return threads;
}

struct Threads {
  explicit Threads(Context& context) : by_computation(AssignThreads(context.module())) {}

  std::vector<Thread> by_computation;
};

void CheckCalleeThreads(Op op, Context& context) {
  if (!context.module().is_hlo()) return;
  const std::vector<Thread>& threads = context.state<Threads>().by_computation;
  const Thread& own = threads[op.computation().id()];
  for (const Computation callee : op.callees()) {
    const Thread& other = threads[callee.id()];
    if (other.name == own.name) continue;
    context
        .Report(kExecutionThread, op.opcode_place(),
                "{} runs on thread `{}`, but it calls `{}`, which is on thread `{}`", op.opcode(),
                own.name, callee, other.name)
        .Note(other.place, "`{}` gets its thread here", callee)
        .Help("put both on one thread, or change threads with `async-start`");
    return;
  }
}

const OpCheck kThreadCheck(kExecutionThread, {"while", "conditional", "fusion"},
                           CheckCalleeThreads);

}  // namespace
}  // namespace hlocheck::structure
