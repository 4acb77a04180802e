// What the entry's parameters may cost: replicated, not donated, and in all.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "bytes.h"

namespace hlocheck::policy {
namespace {

const Rule kReplicatedParameter({
    .name = "replicated-parameter",
    .summary = "No parameter above the profile's size is held whole by every device.",
    .explanation = "A weight that a sharding rule missed is silently replicated. In a module for "
                   "several devices, a parameter with no sharding counts as replicated.",
    .example = "[plugins.policy]\nmax-replicated-parameter-size = \"64 MiB\"",
});

const Rule kUndonatedParameter({
    .name = "undonated-parameter",
    .summary = "Every parameter above the profile's size is donated, if a result could reuse it.",
    .explanation = "A training step that does not donate its weights and optimizer state holds "
                   "them twice: as inputs and as outputs. A parameter counts only if a result of "
                   "its size is left over, which no other parameter is aliased or donated to.",
    .example = "[plugins.policy]\nmax-undonated-parameter-size = \"256 MiB\"",
});

const Rule kParameterBudget({
    .name = "parameter-budget",
    .summary = "The parameters fit in the profile's budget for one device.",
    .explanation = "It tells before compilation that a model cannot fit. `hlocheck shards` lists "
                   "what each parameter takes.",
    .example = "[plugins.policy]\nparameter-budget-per-device = \"24 GiB\"",
});

const Option kMaxReplicated({
    .name = "max-replicated-parameter-size",
    .type = OptionType::kSize,
    .summary = "The most bytes that a replicated parameter of the entry may have.",
});

const Option kMaxUndonated({
    .name = "max-undonated-parameter-size",
    .type = OptionType::kSize,
    .summary = "The most bytes, over all devices, of a parameter of the entry that is not donated.",
});

const Option kBudget({
    .name = "parameter-budget-per-device",
    .type = OptionType::kSize,
    .summary = "The most bytes that one device may hold of all the entry's parameters.",
});

constexpr size_t kLargestShown = 3;

// A parameter, or an array in one that is a tuple.
struct Parameter {
  std::string name() const {
    const std::string whole = value.label().empty() ? NameOf(value) : std::string(value.label());
    return shard.index().empty() ? whole : Format("{}{}", whole, shard.index());
  }

  size_t number;
  Value value;
  Shard shard;
};

std::vector<Parameter> SizedParameters(Computation program) {
  std::vector<Parameter> sized;
  size_t number = 0;
  for (const Value value : program.parameters()) {
    for (const Shard shard : ShardsOf(value)) {
      if (shard.has_size()) sized.push_back({number, value, shard});
    }
    ++number;
  }
  return sized;
}

// Protos and older dumps do not state the count, and JAX writes `{replicated}` for one device too.
bool HasSeveralDevices(Module module) {
  if (const Attribute count = module.attribute(PartitionCountKey(module)))
    return count.integer() > 1;
  const auto is_spread = [](Sharding sharding) {
    return std::ranges::any_of(sharding.grid(), [](int64_t size) { return size > 1; });
  };
  for (const Value value : module.values()) {
    // A tuple's arrays come from other values, unless it is a parameter.
    if (value.type().is_tuple() && value.op() && !value.op().is("parameter"_op)) continue;
    for (const Shard shard : ShardsOf(value)) {
      if (is_spread(shard.sharding())) return true;
    }
  }
  return false;
}

bool IsHeldWhole(Shard shard) {
  const Sharding sharding = shard.sharding();
  return sharding.is_none() || sharding.is_replicated() ||
         (sharding.is_tiled() && shard.local_bytes() == shard.global_bytes());
}

void CheckReplicated(const std::vector<Parameter>& parameters, int64_t limit, Context& context) {
  for (const Parameter& parameter : parameters) {
    const int64_t bytes = parameter.shard.global_bytes();
    if (bytes <= limit || !IsHeldWhole(parameter.shard)) continue;
    context
        .Report(kReplicatedParameter, parameter.value.place(), "parameter `{}` {} {}", parameter,
                parameter.shard.sharding().is_none() ? "is left unsharded, so every device may hold"
                                                     : "is replicated, so every device holds",
                ExcessText(bytes, limit))
        .Magnitude(bytes)
        .Help("split one of its dimensions over the mesh");
  }
}

// The entry's results that no parameter's buffer is promised to.
class SpareResults {
 public:
  SpareResults(Computation entry, const Donations& donations) {
    std::set<EntryBuffer> aliased;
    for (const Donation& donation : donations) {
      if (donation.result) aliased.insert(*donation.result);
    }
    for (size_t i = 0; i < SignatureTypes::Results(entry).size(); ++i) {
      for (const Shard shard : ShardsOfResult(entry, i)) {
        if (!shard.has_size() || aliased.contains({static_cast<int64_t>(i), shard.index()}))
          continue;
        types_by_size_[SizeOf(shard.type())].insert(shard.type().id());
      }
    }
  }

  // Gives each parameter a result of its size while there are any, and returns those that got one.
  // A result goes first to a parameter of its own type, of which it is likely the new value.
  std::vector<Parameter> Serve(const std::vector<Parameter>& parameters) {
    std::vector<Parameter> served;
    std::vector<Parameter> waiting;
    for (const Parameter& parameter : parameters) {
      (Take(parameter.shard.type(), true) ? served : waiting).push_back(parameter);
    }
    for (const Parameter& parameter : waiting) {
      if (Take(parameter.shard.type(), false)) served.push_back(parameter);
    }
    return served;
  }

 private:
  // As written, since a result often has no sharding yet.
  static int64_t SizeOf(Type type) {
    return SaturatingProduct(type.element_count(), StoredBytes(type.element().bits()));
  }

  bool Take(Type type, bool needs_same_type) {
    std::multiset<Id>& types = types_by_size_[SizeOf(type)];
    const auto found = needs_same_type ? types.find(type.id()) : types.begin();
    if (found == types.end()) return false;
    types.erase(found);
    return true;
  }

  std::map<int64_t, std::multiset<Id>> types_by_size_;
};

void CheckDonated(const std::vector<Parameter>& parameters, int64_t limit, Context& context) {
  const Donations donations(context.module());
  std::set<EntryBuffer> aliased;
  for (const Donation& donation : donations) {
    if (donation.result) aliased.insert(donation.parameter);
  }
  std::vector<Parameter> donors;
  std::vector<Parameter> kept;
  for (const Parameter& parameter : parameters) {
    const Ints index = parameter.shard.index();
    if (aliased.contains({static_cast<int64_t>(parameter.number), index})) continue;
    (donations.Contains(parameter.number, index) ? donors : kept).push_back(parameter);
  }
  SpareResults results(context.module().entry(), donations);
  results.Serve(donors);
  for (const Parameter& parameter : results.Serve(kept)) {
    const int64_t bytes = parameter.shard.global_bytes();
    if (bytes <= limit) continue;
    context
        .Report(kUndonatedParameter, parameter.value.place(),
                "parameter `{}` is not donated and takes {}", parameter, ExcessText(bytes, limit))
        .Magnitude(bytes)
        .Help("donate it; in JAX, with `donate_argnums` of `jax.jit`");
  }
}

void CheckBudget(Computation program, std::vector<Parameter> parameters, int64_t budget,
                 Context& context) {
  int64_t total = 0;
  for (const Parameter& parameter : parameters) {
    total = SaturatingSum(total, parameter.shard.local_bytes());
  }
  if (total <= budget) return;
  Finding finding =
      context.Report(kParameterBudget, program.place(), "on each device the parameters take {}",
                     ExcessText(total, budget, "budget"));
  finding.Magnitude(total);
  std::stable_sort(parameters.begin(), parameters.end(),
                   [](const Parameter& a, const Parameter& b) {
                     return a.shard.local_bytes() > b.shard.local_bytes();
                   });
  for (size_t i = 0; i < std::min(parameters.size(), kLargestShown); ++i) {
    finding.Note(parameters[i].value.place(), "`{}` takes {}", parameters[i],
                 SizeText(parameters[i].shard.local_bytes()));
  }
}

void CheckParameters(Module module, Context& context) {
  const Setting replicated = context.option(kMaxReplicated);
  const Setting undonated = context.option(kMaxUndonated);
  const Setting budget = context.option(kBudget);
  if (!(replicated || undonated || budget)) return;
  const bool can_replicate = replicated && HasSeveralDevices(module);
  const Computation entry = module.entry();
  for (const Computation program : module.computations()) {
    // A StableHLO module with no `main` is entered by any of its public functions.
    if (entry ? program != entry : !program.is_public()) continue;
    if (program.has_bad_signature()) continue;
    const std::vector<Parameter> parameters = SizedParameters(program);
    if (can_replicate) CheckReplicated(parameters, replicated.integer(), context);
    if (undonated && entry) CheckDonated(parameters, undonated.integer(), context);
    if (budget) CheckBudget(program, parameters, budget.integer(), context);
  }
}

const ModuleCheck kParametersCheck(kParameterBudget, CheckParameters);

}  // namespace
}  // namespace hlocheck::policy
