// The buffers of a program's arguments and results, and which of them are one.
#include "stepper.h"

namespace hlocheck::cost {
namespace {

bool IsKeptOnHost(Computation program, size_t parameter) {
  const Attribute attributes = program.attribute("parameter_attributes"_key)[parameter];
  return attributes["mhlo.memory_kind"_key].string().ends_with("host");
}

// Before layouts are assigned, only the header has the memory spaces.
Layout LayoutOfParameter(Computation program, size_t parameter) {
  const Module module = program.module();
  const Attribute stated =
      module.attribute("entry_computation_layout"_key)["parameter_types"_key][parameter];
  return !IsScheduled(module) && stated.layout() ? stated.layout()
                                                 : program.parameters()[parameter].layout();
}

}  // namespace

Stepper::Held Stepper::TakeArguments(Computation program, Instance instance) {
  const Donations donations(module_);
  Held held;
  for (size_t number = 0; number < program.parameters().size(); ++number) {
    const Value value = program.parameters()[number];
    if (!Spend(tuples_.Count(value.type()))) break;
    const Shards shards = ShardsOf(value);
    const bool is_on_host = IsKeptOnHost(program, number);
    size_t index = 0;
    Leaves::ForEach(
        value.type(), LayoutOfParameter(program, number), [&](Type type, Layout layout) {
          const Shard shard = shards[std::min(index++, shards.size() - 1)];
          const bool is_split = !is_scheduled_ && shard.has_size() && shard.local_bytes() > 0;
          const int64_t parts =
              is_split ? BytesOf(type, layout).value_or(0) / shard.local_bytes() : 1;
          const Leaf leaf =
              Allocate({instance, {}}, value, type, layout, std::max<int64_t>(parts, 1));
          held.push_back(leaf);
          if (leaf.buffer == kNone) return;
          Buffer& buffer = tracker_[leaf.buffer];
          buffer.role = donations.Contains(number, shard.index()) ? Buffer::Role::kDonated
                                                                  : Buffer::Role::kArgument;
          if (is_on_host) buffer.space = kHostMemory;
        });
  }
  return held;
}

void Stepper::ReturnResults(Computation program, Instance instance, const Held& arguments,
                            Held results) {
  if (has_failed_) return;
  const Site site{instance, program.root()};
  tracker_.Advance(site);
  Read(results);

  // Each result has a buffer of its own, though it be an argument, a broadcast or another result.
  std::vector<bool> is_returned;
  size_t index = 0;
  for (const Value value : program.results()) {
    if (!Spend(tuples_.Count(value.type()))) return;
    Leaves::ForEach(value.type(), value.layout(), [&](Type type, Layout layout) {
      if (index >= results.size()) return;
      Leaf& leaf = results[index++];
      const Id id = tracker_.Resolve(leaf.buffer);
      const bool is_own =
          tracker_.IsWritable(id) && (id >= is_returned.size() || !is_returned[id]) &&
          (is_scheduled_ || tracker_[id].bytes >= BytesOf(type).value_or(0) / leaf.split);
      if (!is_own) leaf = Allocate(site, value, type, layout, leaf.split);
      if (leaf.buffer == kNone) return;
      const Id own = tracker_.Resolve(leaf.buffer);
      if (own >= is_returned.size()) is_returned.resize(own + size_t{1});
      is_returned[own] = true;
      if (tracker_[own].role == Buffer::Role::kTemporary)
        tracker_[own].role = Buffer::Role::kResult;
    });
  }

  // Only a compiled module has settled which result takes which argument's place.
  if (!is_scheduled_ || program.results().empty()) return;
  std::vector<size_t> offsets{0};
  for (const Value parameter : program.parameters())
    offsets.push_back(offsets.back() + tuples_.Count(parameter.type()));
  for (const Donation& donation : Donations(module_)) {
    const auto number = static_cast<size_t>(donation.parameter.number);
    if (!donation.result || number >= program.parameters().size()) continue;
    const size_t from =
        offsets[number] +
        tuples_.Find(program.parameters()[number].type(), donation.parameter.index).first;
    const size_t to = tuples_.Find(program.results().front().type(), donation.result->index).first;
    if (from < arguments.size() && to < results.size() && results[to].buffer != kNone)
      tracker_[results[to].buffer].donor = arguments[from].buffer;
  }
}

}  // namespace hlocheck::cost
