// A donated buffer is reused on each device, so it is the local sizes that must agree.
#include <algorithm>
#include <map>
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
                   "both. Shard the output as the parameter is sharded, and where an op has "
                   "promoted it, cast it back: `(w - rate * g).astype(w.dtype)`.",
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
    if (donation.result) aliased_.push_back(*donation.result);
    if (static_cast<uint64_t>(donation.parameter.number) >= entry_.parameters().size()) return;
    const Value parameter = entry_.parameters()[donation.parameter.number];
    const std::optional<Shard> input = ShardAt(ShardsOf(parameter), donation.parameter.index);
    if (!input || !input->has_size() || !SignatureTypes::IsReliable(parameter)) return;
    const bool holds =
        Holds(donation.result ? JudgeAlias(donation, *input) : JudgeDonor(donation, *input),
              context_, parameter.place());
    if (holds && !donation.result) donors_.push_back({donation.parameter, *input});
  }

  // Finds the donors that are left over once each output has taken one, and whose dimensions come
  // back in another type. One promotion changes many, so each pair of types is reported once.
  void CheckElementTypes() {
    if (donors_.empty()) return;
    std::sort(aliased_.begin(), aliased_.end());
    std::vector<Buffer> outputs;
    for (size_t i = 0; i < SignatureTypes::Results(entry_).size(); ++i) {
      for (const Shard shard : ShardsOfResult(entry_, i)) {
        const EntryBuffer buffer{static_cast<int64_t>(i), shard.index()};
        if (shard.has_size() && !std::binary_search(aliased_.begin(), aliased_.end(), buffer))
          outputs.push_back({buffer, shard});
      }
    }
    PairOff(donors_, outputs, [](Shard shard) { return shard.type().id(); });
    // The output that a donor was meant for may suit another by its size.
    std::vector<Buffer> by_size = outputs;
    PairOff(donors_, by_size, [](Shard shard) { return shard.local_bytes(); });
    const auto dims = [](Shard shard) {
      return std::vector<int64_t>(shard.type().dims().begin(), shard.type().dims().end());
    };
    std::map<uint64_t, std::vector<Pair>> by_elements;
    for (const auto& [donor, output] : PairOff(donors_, outputs, dims)) {
      const Type from = donor.shard.type();
      const Type to = output.shard.type();
      // Scalars have their dimensions in common by chance.
      if (from.element_count() > 1 && donor.shard.global_bytes() != output.shard.global_bytes())
        by_elements[PairOf(from.element().id(), to.element().id())].emplace_back(donor, output);
    }
    for (const auto& [elements, pairs] : by_elements) ReportElementTypes(pairs);
  }

 private:
  struct Buffer {
    EntryBuffer buffer;
    Shard shard;
  };
  using Pair = std::pair<Buffer, Buffer>;  // A donor and an output.
  struct Outputs {
    std::unordered_map<Id, Buffer> first_by_type;
    std::unordered_set<Id> unsettled_types;
    std::unordered_set<int64_t> local_sizes;
  };

  // Takes out donors and outputs that have the same key, in their order.
  template <class KeyOf>
  static std::vector<Pair> PairOff(std::vector<Buffer>& donors, std::vector<Buffer>& outputs,
                                   KeyOf key_of) {
    std::multimap<std::invoke_result_t<KeyOf, Shard>, size_t> waiting;
    for (size_t i = 0; i < outputs.size(); ++i) waiting.emplace(key_of(outputs[i].shard), i);
    std::vector<Pair> pairs;
    std::vector<bool> is_taken(outputs.size());
    for (const Buffer& donor : std::exchange(donors, {})) {
      const auto key = key_of(donor.shard);
      const auto found = waiting.lower_bound(key);
      if (found == waiting.end() || found->first != key) {
        donors.push_back(donor);
        continue;
      }
      pairs.emplace_back(donor, outputs[found->second]);
      is_taken[found->second] = true;
      waiting.erase(found);
    }
    size_t next = 0;
    for (const Buffer& output : std::exchange(outputs, {})) {
      if (!is_taken[next++]) outputs.push_back(output);
    }
    return pairs;
  }

  void ReportElementTypes(const std::vector<Pair>& pairs) const {
    const auto& [donor, output] = pairs.front();
    int64_t bytes = 0;
    for (const Pair& pair : pairs) bytes = SaturatingSum(bytes, pair.first.shard.local_bytes());
    const std::string result = BufferText("result", output.buffer);
    context_
        .Report(
            kDonation, entry_.parameters()[donor.buffer.number].place(),
            "{} is donated, but fits no output: it is `{}` and {} is `{}`, so {}{} are not reused",
            BufferText("parameter", donor.buffer), donor.shard.type(), result, output.shard.type(),
            Counted(bytes, "byte"),
            pairs.size() > 1 ? Format(" in {} such donors", pairs.size()) : "")
        .Note(entry_.root().place(), "{} is returned here", result)
        .Help("cast the result back to the parameter's type, with `new.astype(old.dtype)`");
  }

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
                                          Buffer{{static_cast<int64_t>(i), shard.index()}, shard});
        outputs.local_sizes.insert(shard.local_bytes());
        if (!IsSettled(shard, frees_outputs_ || IsFilledIn(shard)))
          outputs.unsettled_types.insert(type);
      }
    }
    return outputs;
  }

  Fault Mismatch(std::string_view relation, const Donation& donation, Shard input,
                 const Buffer& output) const {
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
  std::vector<EntryBuffer> aliased_;  // Of the results.
  std::vector<Buffer> donors_;        // Those that have no finding yet.
};

void CheckDonations(Module module, Context& context) {
  const Computation entry = module.entry();
  if (!entry || !entry.root() || entry.has_bad_signature() || !entry.root().passed()) return;
  DonationChecker checker(entry, context);
  for (const Donation& donation : Donations(module)) checker.Check(donation);
  checker.CheckElementTypes();
}

const ModuleCheck kDonationCheck(kDonation, CheckDonations);

}  // namespace
}  // namespace hlocheck::sharding
