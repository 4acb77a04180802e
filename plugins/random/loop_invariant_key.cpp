// A key that a loop never advances. The loop may be the caller's, around the whole program.

#include "draws.h"
#include "words.h"

namespace hlocheck::random {
namespace {

const Rule kLoopInvariantKey({
    .name = "loop-invariant-key",
    .severity = Severity::kOff,
    .summary = "Each trip of a loop, row of a `vmap` and device draws from a key of its own.",
    .explanation =
        "A key that a loop closes over, or carries unchanged, gives the same numbers on every "
        "trip. So does one that a step returns as it came, that `vmap` does not map over, or that "
        "all devices of a `shard_map` get. Carry the key and advance it, with "
        "`key, subkey = jax.random.split(key)`, or scan over `jax.random.split(key, steps)`. "
        "Variational and broadcast dropout repeat a mask on purpose, so this rule is off by "
        "default.",
    .example = "def step(x, _):\n"
               "  return x + jax.random.normal(key, x.shape), None\n"
               "x, _ = jax.lax.scan(step, x, length=100)",
});

bool IsWithin(Node node, Instance scope) {
  Instance instance = node.instance();
  while (instance && instance != scope) instance = instance.parent();
  return static_cast<bool>(instance);
}

// What a generator's key and counter take from outside `scope`, or from its parameters. Nothing if
// they may differ between two runs of it for any other reason.
std::optional<std::vector<Node>> SeedsOf(const Generator& generator, Instance scope,
                                         const Generators& generators, int64_t& steps_left) {
  constexpr size_t kMostSteps = 2000;
  std::vector<Node> pending;
  const auto add_inputs = [&](const Generator& from) {
    pending.insert(pending.end(), from.key.begin(), from.key.end());
    pending.insert(pending.end(), from.counter.begin(), from.counter.end());
  };
  add_inputs(generator);
  NodeSet seen;
  std::vector<Node> seeds;
  for (size_t next = 0; next < pending.size(); ++next) {
    const Node node = pending[next];
    if (--steps_left < 0 || node.kind() == HLOCHECK_NODE_UNKNOWN) return {};
    if (!seen.Add(node)) continue;
    if (node.is_parameter() || !IsWithin(node, scope)) {
      seeds.push_back(node);
    } else if (const Generator* parent = generators.Making(node)) {
      add_inputs(*parent);
    } else {
      // A loop's result also depends on its condition, and an op with a region on what that reads.
      const bool is_opaque = node.kind() == HLOCHECK_NODE_LOOP_RESULT ||
                             (node.is_op() && (node.op().opcode().has_effect() ||
                                               node.is("custom-call"_op, "call"_op)));
      if (is_opaque || (node.is_carry() && node.instance() == scope) ||
          pending.size() + node.inputs().size() > kMostSteps) {
        return {};
      }
      for (const Node input : node.inputs()) pending.push_back(input);
    }
    if (pending.size() > kMostSteps) return {};
  }
  return seeds;
}

bool Repeats(Instance instance) {
  return instance.is_loop_body() && instance.trips().value_or(2) > 1;
}

std::string TripsText(Instance body) {
  return body.trips() ? Format("all {} trips", *body.trips()) : "every trip";
}

class InvariantKeyChecker {
 public:
  explicit InvariantKeyChecker(Context& context)
      : context_(context), generators_(context.state<Generators>()), words_(generators_) {}

  void Check(const Generator& generator) {
    const std::optional<Draw> draw = Draw::Of(generator);
    if (!draw) return;
    Instance scope = draw->node().instance();
    for (; scope.parent(); scope = scope.parent()) {
      if (Repeats(scope) && SeedsOf(generator, scope, generators_, steps_left_))
        return ReportLoop(*draw, scope);
    }
    if (const Instance body = LoopThatApplies(*draw)) return ReportLoop(*draw, body);
    if (const int64_t rows = RowsThatShare(*draw); rows > 1) return ReportBatch(*draw, rows);
    if (const Node use = UseOnEachDevice(*draw)) return ReportDevices(*draw, use);
    if (scope.computation().is_entry()) CheckStep(*draw, scope);
  }

 private:
  static bool AppliesMaskOrNoise(const Draw& draw, Node use) {
    if (draw.distributions == kBernoulli) return use.is("select"_op, "multiply"_op);
    return (draw.distributions == kNormal || draw.distributions == kGumbel) && use.is("add"_op);
  }

  // Under `vmap`, the key is either repeated, or draws once for all the rows.
  int64_t RowsThatShare(const Draw& draw) {
    const Ints dims = draw.shaped.type().dims();
    const std::vector<uint64_t> streams = words_.StreamsOf(*draw.generator);
    if (streams.size() > 1 && std::ranges::count(streams, streams.front()) == std::ssize(streams))
      return draw.generator->key.front().element_count();
    const Node use = draw.uses.front();
    if (draw.shaped.element_count() <= 1 || use.element_count() == 0 ||
        !AppliesMaskOrNoise(draw, use))
      return 1;
    const Ints wider = use.type().dims();
    // A bias is added to a product.
    const bool is_bias =
        draw.distributions == kNormal && std::ranges::any_of(use.inputs(), [](Node input) {
          return input.is("dot"_op, "convolution"_op);
        });
    return !is_bias && wider.size() == dims.size() + 1 && std::ranges::equal(wider.subspan(1), dims)
               ? wider[0]
               : 1;
  }

  void ReportBatch(const Draw& draw, int64_t rows) {
    context_
        .Report(kLoopInvariantKey, CallApart(draw.node(), draw.uses.front()).place(),
                "this {} gives the same numbers to all {} rows of a batch", draw, rows)
        .Help("map over keys too: `jax.vmap(f)(jax.random.split(key, {}), xs)`", rows);
  }

  // Where numbers that all devices share meet each one's own data, or become its part of a result.
  static Node UseOnEachDevice(const Draw& draw) {
    const auto differ = [](DeviceLabels labels) {
      return std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end();
    };
    if (draw.shaped.element_count() <= 1) return {};
    const DeviceLabels same = draw.shaped.variation().same;
    if (same.size() < 2 || differ(same)) return {};
    for (const Node use : draw.uses) {
      const bool is_applied =
          use.is_elementwise() && use.element_count() == draw.shaped.element_count();
      if (use.kind() == HLOCHECK_NODE_MANUAL_OUTPUT ? differ(use.device_groups())
                                                    : is_applied && differ(use.variation().apart)) {
        return use;
      }
    }
    return {};
  }

  void ReportDevices(const Draw& draw, Node use) {
    context_
        .Report(kLoopInvariantKey, CallApart(draw.node(), use).place(),
                "this {} gives the same numbers to all devices", draw)
        .Note(use.place(), "each uses them for its own part here")
        .Help("give each device a key: `jax.random.fold_in(key, lax.axis_index(axis))`");
  }

  // `grad` hoists a draw out of its loop if the key does not change. What is left is a mask, or
  // noise, that each trip applies.
  static Instance LoopThatApplies(const Draw& draw) {
    for (const Node use : draw.uses) {
      if (!AppliesMaskOrNoise(draw, use) || use.element_count() != draw.shaped.element_count())
        continue;
      for (const Instance instance : InstancesApart(use, draw.node())) {
        if (Repeats(instance)) return instance;
      }
    }
    return {};
  }

  void ReportLoop(const Draw& draw, Instance body) {
    if (!reported_.insert(body.id()).second) return;
    const Node loop = body.parent().node(body.caller());
    context_
        .Report(kLoopInvariantKey, CallApart(draw.node(), loop).place(),
                "this {} gives the same numbers to {} of a loop", draw, TripsText(body))
        .Note(loop.place(), "its key does not change in this loop")
        .Help("carry the key, and split it on each trip: `key, subkey = jax.random.split(key)`");
  }

  void CheckStep(const Draw& draw, Instance entry) {
    const std::optional<std::vector<Node>> seeds =
        SeedsOf(*draw.generator, entry, generators_, steps_left_);
    if (!seeds || seeds->size() != 1 || !judged_keys_.Add(seeds->front())) return;
    const Node key = seeds->front();
    if (!std::ranges::any_of(key.readers(), [](Reader reader) { return IsResult(reader.node); }))
      return;
    context_
        .Report(kLoopInvariantKey, CallApart(draw.node(), key).place(),
                "the key of this {} is returned unchanged, so the next step gets the same numbers",
                draw)
        .Note(key.place(), "the key comes in here")
        .Help("return a new key: `key, subkey = jax.random.split(key)`, and draw from `subkey`");
  }

  Context& context_;
  const Generators& generators_;
  Words words_;
  std::unordered_set<Id> reported_;  // Loop bodies: one mistake repeats all the draws in one.
  NodeSet judged_keys_;
  int64_t steps_left_ = 1'000'000;  // For all the walks back from keys.
};

void CheckLoopInvariantKeys(Module /*module*/, Context& context) {
  if (!context.enabled(kLoopInvariantKey)) return;
  InvariantKeyChecker checker(context);
  for (const Generator& generator : context.state<Generators>().all()) checker.Check(generator);
}

const ModuleCheck kLoopInvariantKeyCheck(kLoopInvariantKey, CheckLoopInvariantKeys);

}  // namespace
}  // namespace hlocheck::random
