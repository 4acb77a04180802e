// A donated buffer is reused on each device, so it is the local sizes that must agree.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "fault.h"

namespace hlocheck::sharding {
namespace {

const Rule kDonation({
    .name = "donation",
    .severity = Severity::kWarning,
    .summary = "A donated or aliased parameter takes as many bytes on each device as its output.",
    .explanation = "An alias between different sizes fails once the module is partitioned. A donor "
                   "that fits no output is silently not reused, so the program needs memory for "
                   "both. Shard the output as the parameter is sharded.",
    .example = "HloModule m, input_output_alias={ {}: (0, {}) }\n"
               "ENTRY main {\n"
               "  x = f32[8] parameter(0), sharding={devices=[2]<=[2]}\n"
               "  ROOT minus = f32[8] negate(x), sharding={replicated}\n"
               "}",
});

std::string BufferText(std::string_view noun, const EntryBuffer& buffer) {
  const std::string whole = Format("{} {}", noun, buffer.number);
  return buffer.index.empty() ? whole : Format("index {} of {}", buffer.index, whole);
}

std::string HoldingText(Shard shard) {
  return Format("`{}` ({})", shard.local_text(), Counted(shard.local_bytes(), "byte"));
}

class DonationChecker {
 public:
  DonationChecker(Computation entry, Context& context)
      : entry_(entry),
        context_(context),
        module_(context.module()),
        frees_parameters_(AnySet("allow_spmd_sharding_propagation_to_parameters"_key)),
        frees_outputs_(AnySet("allow_spmd_sharding_propagation_to_output"_key)) {}

  void Check(const Donation& donation) {
    if (static_cast<uint64_t>(donation.parameter.number) >= entry_.parameters().size()) return;
    const Value parameter = entry_.parameters()[donation.parameter.number];
    const std::optional<Shard> input = ShardAt(ShardsOf(parameter), donation.parameter.index);
    if (!input || !input->has_size() || !SignatureTypes::IsReliable(parameter)) return;
    Holds(donation.result ? JudgeAlias(donation, *input) : JudgeDonor(donation, *input), context_,
          parameter.place());
  }

 private:
  struct Output {
    EntryBuffer buffer;
    Shard shard;
  };
  struct Outputs {
    std::unordered_map<Id, Output> first_by_type;
    std::unordered_set<Id> unsettled_types;
    std::unordered_set<int64_t> local_sizes;
  };

  bool AnySet(const Key& key) const {
    return std::ranges::count(module_.attribute(key).ints(), 1) != 0;
  }

  // Where the compiler may choose, `{replicated}` is only a placeholder.
  static bool IsSettled(Shard shard, bool may_be_placeholder) {
    const Sharding sharding = shard.sharding();
    return shard.has_size() && !sharding.is_none() && !sharding.is_open() &&
           !(may_be_placeholder && sharding.is_replicated());
  }

  MaybeFault JudgeAlias(const Donation& donation, Shard input) const {
    const EntryBuffer& result = *donation.result;
    const size_t count = SignatureTypes::Results(entry_).size();
    if (static_cast<uint64_t>(result.number) >= count) {
      return Fault(kDonation, "{} is aliased to result {}, but `{}` has {}",
                   BufferText("parameter", donation.parameter), result.number, NameOf(entry_),
                   Counted(count, "result"));
    }
    const std::optional<Shard> output =
        ShardAt(ShardsOfResult(entry_, result.number), result.index);
    if (!output || !output->has_size() || output->local_bytes() == input.local_bytes()) return {};
    const bool is_unsharded = input.sharding().is_none() && output->sharding().is_none();
    if (!is_unsharded &&
        !(IsSettled(input, frees_parameters_) && IsSettled(*output, frees_outputs_))) {
      return {};
    }
    // In HLO, structure.alias-size reports types that differ in size as they are written.
    const auto written_bits = [](Type type) {
      return SaturatingProduct(type.element_count(), type.element().bits());
    };
    if (module_.is_hlo() &&
        (is_unsharded || written_bits(input.type()) != written_bits(output->type()))) {
      return {};
    }
    return Mismatch("is aliased to", donation, input, {result, *output});
  }

  MaybeFault JudgeDonor(const Donation& donation, Shard input) {
    if (!IsSettled(input, frees_parameters_)) return {};
    if (!outputs_) outputs_ = ListOutputs();
    const auto twin = outputs_->first_by_type.find(input.type().id());
    if (twin == outputs_->first_by_type.end() || outputs_->unsettled_types.contains(twin->first) ||
        outputs_->local_sizes.contains(input.local_bytes())) {
      return {};
    }
    return Mismatch("is donated, but fits no output, not even", donation, input, twin->second);
  }

  // JAX fills in `{replicated}` for the members of a root tuple that it leaves to the compiler,
  // and annotates the operands of the others.
  bool IsFilledIn(Shard output) const {
    const Op root = entry_.root();
    if (!root.is("tuple"_op) || output.index().empty()) return false;
    const auto member = static_cast<size_t>(output.index().front());
    if (member >= root.operands().size()) return false;
    const Op producer = root.operand(member).op();
    return producer && !producer.attribute("sharding"_key);
  }

  Outputs ListOutputs() const {
    Outputs outputs;
    for (size_t i = 0; i < SignatureTypes::Results(entry_).size(); ++i) {
      for (const Shard shard : ShardsOfResult(entry_, i)) {
        const Id type = shard.type().id();
        outputs.first_by_type.try_emplace(type,
                                          Output{{static_cast<int64_t>(i), shard.index()}, shard});
        outputs.local_sizes.insert(shard.local_bytes());
        if (!IsSettled(shard, frees_outputs_ || IsFilledIn(shard)))
          outputs.unsettled_types.insert(type);
      }
    }
    return outputs;
  }

  Fault Mismatch(std::string_view relation, const Donation& donation, Shard input,
                 const Output& output) const {
    const std::string result = BufferText("result", output.buffer);
    Fault fault(kDonation, "{} {} {}: each device holds {} of the parameter, but {} of the result",
                BufferText("parameter", donation.parameter), relation, result, HoldingText(input),
                HoldingText(output.shard));
    if (input.sharding().is_none()) return fault;
    return std::move(fault)
        .Note(entry_.root().place(), Format("{} is sharded `{}`", result, output.shard.sharding()))
        .Help(Format("shard the result as the parameter is, `{}`", input.sharding()));
  }

  Computation entry_;
  Context& context_;
  Module module_;
  bool frees_parameters_;
  bool frees_outputs_;
  std::optional<Outputs> outputs_;
};

void CheckDonations(Module module, Context& context) {
  const Computation entry = module.entry();
  if (!entry || !entry.root() || entry.has_bad_signature() || !entry.root().passed()) return;
  DonationChecker checker(entry, context);
  for (const Donation& donation : Donations(module)) checker.Check(donation);
}

const ModuleCheck kDonationCheck(kDonation, CheckDonations);

}  // namespace
}  // namespace hlocheck::sharding
