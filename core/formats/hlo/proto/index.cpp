#include "core/formats/hlo/proto/index.h"

#include <algorithm>
#include <utility>

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/text/parser.h"
#include "core/formats/scanning/spelling_table.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

// XLA goes by an id's lower half within a computation. Newer releases put the computation's id in
// the upper half.
uint64_t LocalKey(ComputationId computation, int64_t id) {
  return uint64_t{computation} << 32U | static_cast<uint32_t>(id);
}

template <class Map>
Id FindOrNone(const Map& map, uint64_t key) {
  const auto found = map.find(key);
  return found == map.end() ? kNone : found->second;
}

}  // namespace

Index::Index(Builder& builder, const Message& module)
    : builder_(builder), module_(builder.module()) {
  tsl::robin_map<uint64_t, Message, IdHash> sequences;
  module.Child(of_module::kSchedule).Each(1, [&](const Message& pair) {
    sequences.insert_or_assign(pair.Int(1), pair.Child(2));
  });
  module.Each(of_module::kComputations, [&](const Message& computation) {
    const auto sequence = sequences.find(computation.Int(of_computation::kId));
    AddComputation(computation, sequence == sequences.end() ? nullptr : &sequence->second);
  });
  CheckNames();
}

void Index::AddComputation(const Message& message, const Message* sequence) {
  const Span name = SpanOf(module_, message.Bytes(of_computation::kName));
  const ComputationId id = builder_.AddComputation({SpanOf(module_, message.bytes()), name});
  const auto first = static_cast<OpId>(ops_.size());
  message.Each(of_computation::kInstructions, [&](const Message& op) {
    ops_.push_back({op, op.Int(of_op::kId)});
  });
  computations_.push_back({message, {first, static_cast<uint32_t>(ops_.size()) - first}});
  const int64_t number = message.Int(of_computation::kId);
  if (!computations_by_id_.try_emplace(number, id).second) {
    ReportRepeat(name, kNone, id, Format("there is already a computation with the id {}", number));
  }

  IndexOps(id);
  if (sequence != nullptr &&
      (module_.computations[id].flags & HLOCHECK_COMPUTATION_INCOMPLETE) == 0 &&
      Schedule(id, sequence->IntsOf(1))) {
    computations_[id].is_scheduled = true;
  }
  for (OpId op = first; op < ops_.size(); ++op) {
    builder_.AddValue({kUnknownType, kNone, op, id},
                      SpanOf(module_, ops_[op].message.Bytes(of_op::kName)));
  }
}

void Index::IndexOps(ComputationId id) {
  for (OpId op = computations_[id].ops.first; op < ops_.size(); ++op) {
    if (ops_by_local_id_.try_emplace(LocalKey(id, ops_[op].id), op).second) continue;
    ReportRepeat(SpanOf(module_, ops_[op].message.bytes()), op, id,
                 Format("there is already an op with the id {}", ops_[op].id));
  }
}

bool Index::Schedule(ComputationId id, const Ints& sequence) {
  const Range range = computations_[id].ops;
  const auto refuse = [&](OpId op, const std::string& fault) {
    const ComputationSource& source = module_.computation_sources[id];
    Finding& finding =
        builder_.Report(ReaderRule::kSchedule, source.whole,
                        Format("the schedule of {} {}", Excerpt(module_.Text(source.name)), fault));
    finding.op = op;
    finding.computation = id;
    return false;
  };
  const auto name_of = [&](OpId op) { return Excerpt(ops_[op].message.Bytes(of_op::kName)); };
  std::vector<IndexedOp> ordered;
  std::vector<uint8_t> is_listed(range.count);
  for (const int64_t number : sequence) {
    const OpId op = FindLocalOp(id, number);
    if (op == kNone)
      return refuse(kNone, Format("has the id {}, which none of its ops has", number));
    if (std::exchange(is_listed[op - range.first], 1) != 0) {
      return refuse(op, Format("has {} twice", name_of(op)));
    }
    ordered.push_back(ops_[op]);
  }
  if (const auto absent = std::ranges::find(is_listed, 0); absent != is_listed.end()) {
    const auto op = static_cast<OpId>(range.first + (absent - is_listed.begin()));
    return refuse(op, Format("leaves out {}", name_of(op)));
  }
  for (OpId op = range.first; op < ops_.size(); ++op) {
    ops_[op] = ordered[op - range.first];
    ops_by_local_id_[LocalKey(id, ops_[op].id)] = op;
  }
  return true;
}

// Unlike text, a proto may not give ops of different computations one name.
void Index::CheckNames() {
  SpellingTable ops(module_.input.bytes(), module_.value_names);
  for (OpId op = 0; op < ops_.size(); ++op) {
    const Span name = module_.value_names[op];
    if (name.empty() || ops.Add(op) == kNone) continue;
    ReportRepeat(name, op, module_.values[op].computation,
                 Format("{} is already defined", Excerpt(module_.Text(name))));
  }
  std::vector<Span> names;
  SpellingTable computations(module_.input.bytes(), names);
  for (ComputationId id = 0; id < computations_.size(); ++id) {
    names.push_back(module_.computation_sources[id].name);
    if (computations.Add(id) == kNone) continue;
    ReportRepeat(
        names[id], kNone, id,
        Format("there is already a computation named {}", Excerpt(module_.Text(names[id]))));
  }
}

void Index::ReportRepeat(Span where, OpId op, ComputationId computation, std::string message) {
  Finding& finding = builder_.Report(ReaderRule::kRedefinition, where, std::move(message));
  finding.op = op;
  finding.computation = computation;
  // Users may mean either one, so neither is to be called unused.
  module_.computations[computation].flags |=
      op == kNone ? HLOCHECK_COMPUTATION_REFERENCED : HLOCHECK_COMPUTATION_INCOMPLETE;
}

ComputationId Index::FindComputation(int64_t id) const {
  return FindOrNone(computations_by_id_, id);
}

OpId Index::FindLocalOp(ComputationId from, int64_t id) const {
  return FindOrNone(ops_by_local_id_, LocalKey(from, id));
}

// Given a whole id from another computation, XLA silently reads the local op with the same lower
// half, which is never what was meant.
OpId Index::FindOp(ComputationId from, int64_t id) {
  const OpId local = FindLocalOp(from, id);
  if (local != kNone && (ops_[local].id == id || id == static_cast<uint32_t>(id))) return local;
  if (ops_by_whole_id_.empty()) {
    for (OpId op = 0; op < ops_.size(); ++op) ops_by_whole_id_.try_emplace(ops_[op].id, op);
  }
  const OpId exact = FindOrNone(ops_by_whole_id_, id);
  return exact != kNone ? exact : local;
}

}  // namespace hlocheck::proto
