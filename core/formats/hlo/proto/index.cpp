#include "core/formats/hlo/proto/index.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/hlo/text/parser.h"
#include "core/formats/scanning/reserve.h"
#include "core/formats/scanning/spelling_table.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

constexpr uint32_t kOpTag = TagOf(of_computation::kInstructions, Wire::length_delimited);

// Puts `order`'s items, which are the last of `items`, in that order.
template <class Item>
void Reorder(std::vector<Item>& items, const std::vector<OpId>& order) {
  std::vector<Item> ordered;
  ordered.reserve(order.size());
  for (const OpId op : order) ordered.push_back(items[op]);
  std::ranges::copy_backward(ordered, items.end());
}

template <class Map>
Id FindOrNone(const Map& map, uint64_t key) {
  const auto found = map.find(key);
  return found == map.end() ? kNone : found->second;
}

}  // namespace

Index::Index(Builder& builder, const Message& module)
    : builder_(builder), module_(builder.module()), outliner_(module_) {
  tsl::robin_map<uint64_t, Message, IdHash> sequences;
  module.Child(of_module::kSchedule).Each(1, [&](const Message& pair) {
    sequences.insert_or_assign(pair.Int(1), pair.Child(2));
  });
  module.EachBytes(of_module::kComputations,
                   [&](std::string_view bytes) { ListComputation(bytes); });
  Reserve();
  for (ComputationId id = 0; id < computations_.size(); ++id) {
    const auto sequence = sequences.find(computations_[id].id);
    AddComputation(id, sequence == sequences.end() ? nullptr : &sequence->second);
  }
  CheckNames();
}

void Index::ListComputation(std::string_view bytes) {
  IndexedComputation computation;
  computation.bytes = bytes;
  for (WireReader in(bytes); !in.AtEnd();) {
    const uint32_t tag = in.Tag();
    if (tag == kOpTag) {
      in.Bytes();
      ++computation.ops.count;
    } else if (tag == TagOf(of_computation::kName, Wire::length_delimited)) {
      computation.name = in.Bytes();
    } else if (tag == TagOf(of_computation::kExecutionThread, Wire::length_delimited)) {
      computation.thread = in.Bytes();
    } else if (tag == TagOf(of_computation::kId, Wire::varint)) {
      computation.id = static_cast<int64_t>(in.Varint());
    } else if (tag == TagOf(of_computation::kRootId, Wire::varint)) {
      computation.root_id = static_cast<int64_t>(in.Varint());
    } else {
      in.Skip(tag);
    }
  }
  // An op takes two bytes or more, so the slots of all computations can be counted in 32 bits.
  computation.slots.count = std::bit_ceil(computation.ops.count + computation.ops.count / 2 + 1);
  if (!computations_.empty()) {
    const IndexedComputation& last = computations_.back();
    computation.ops.first = last.ops.first + last.ops.count;
    computation.slots.first = last.slots.first + last.slots.count;
  }
  computations_.push_back(computation);
}

void Index::Reserve() {
  if (computations_.empty()) return;
  const IndexedComputation& last = computations_.back();
  const size_t ops = last.ops.first + last.ops.count;
  slots_.assign(size_t{last.slots.first} + last.slots.count, kNone);
  ops_.reserve(ops);
  computations_by_id_.reserve(computations_.size());
  ReserveForOps(module_, ops, computations_.size());
  module_.entries.reserve(ops / 2);
  module_.attributes.reserve(ops / 2);
}

void Index::AddComputation(ComputationId id, const Message* sequence) {
  IndexedComputation& computation = computations_[id];
  const Span name = SpanOf(module_, computation.name);
  builder_.AddComputation({SpanOf(module_, computation.bytes), name});
  AddOps(id);
  if (!computations_by_id_.try_emplace(computation.id, id).second) {
    ReportRepeat(name, kNone, id,
                 Format("there is already a computation with the id {}", computation.id));
  }
  IndexOps(id);
  computation.is_scheduled =
      sequence != nullptr &&
      (module_.computations[id].flags & HLOCHECK_COMPUTATION_INCOMPLETE) == 0 &&
      Schedule(id, sequence->IntsOf(1));
}

[[gnu::flatten]] void Index::AddOps(ComputationId id) {
  for (WireReader in(computations_[id].bytes); !in.AtEnd();) {
    if (const uint32_t tag = in.Tag(); tag != kOpTag) {
      in.Skip(tag);
      continue;
    }
    const std::string_view bytes = in.Bytes();
    Outliner::Outlined op = outliner_.Read(bytes);
    if (!op.callees.empty()) {
      op.outline.callee = FindLoneCallee(op.callees);
      if (op.outline.callee == kNone) op.outline.form = kNone;
    }
    // Not by the builder, which would take the type for one that could not be read.
    module_.values.push_back({kUnknownType, kNone, static_cast<OpId>(ops_.size()), id});
    module_.value_names.push_back(op.name);
    module_.op_sources.push_back({SpanOf(module_, bytes), op.opcode, {}, op.metadata, 0});
    ops_.push_back(op.outline);
  }
}

// Only earlier computations are known yet. Some opcodes' lists are never read, and may be broken.
ComputationId Index::FindLoneCallee(std::string_view ids) const {
  const auto is_last = [](char byte) { return (byte & 0x80) == 0; };
  if (ids.size() > protozero::max_varint_length ||
      std::ranges::find_if(ids, is_last) != ids.end() - 1) {
    return kNone;
  }
  return FindComputation(static_cast<int64_t>(WireReader(ids).Varint()));
}

void Index::IndexOps(ComputationId id) {
  const IndexedComputation& computation = computations_[id];
  for (OpId op = computation.ops.first; op < ops_.size(); ++op) {
    OpId& slot = slots_[SlotOf(computation, ops_[op].id)];
    if (slot == kNone) {
      slot = op;
      continue;
    }
    ReportRepeat(module_.op_sources[op].whole, op, id,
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
  const auto name_of = [&](OpId op) { return Excerpt(module_.Text(module_.value_names[op])); };
  std::vector<OpId> order;
  order.reserve(range.count);
  std::vector<uint8_t> is_listed(range.count);
  for (const int64_t number : sequence) {
    const OpId op = slots_[SlotOf(computations_[id], number)];
    if (op == kNone)
      return refuse(kNone, Format("has the id {}, which none of its ops has", number));
    if (std::exchange(is_listed[op - range.first], 1) != 0) {
      return refuse(op, Format("has {} twice", name_of(op)));
    }
    order.push_back(op);
  }
  if (const auto absent = std::ranges::find(is_listed, 0); absent != is_listed.end()) {
    const auto op = static_cast<OpId>(range.first + (absent - is_listed.begin()));
    return refuse(op, Format("leaves out {}", name_of(op)));
  }
  if (std::ranges::is_sorted(order)) return true;
  Reorder(ops_, order);
  Reorder(module_.value_names, order);
  Reorder(module_.op_sources, order);
  std::fill_n(&slots_[computations_[id].slots.first], computations_[id].slots.count, kNone);
  IndexOps(id);
  return true;
}

// Unlike text, a proto may not give ops of different computations one name.
void Index::CheckNames() {
  SpellingTable ops(module_.input.bytes(), module_.value_names);
  ops.Reserve(ops_.size());
  for (OpId op = 0; op < ops_.size(); ++op) {
    const Span name = module_.value_names[op];
    if (name.empty() || ops.Add(op) == kNone) continue;
    ReportRepeat(name, op, module_.values[op].computation,
                 Format("{} is already defined", Excerpt(module_.Text(name))));
  }
  std::vector<Span> names;
  SpellingTable computations(module_.input.bytes(), names);
  computations.Reserve(computations_.size());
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

// Given a whole id from another computation, XLA silently reads the local op with the same lower
// half, which is never what was meant.
OpId Index::FindOp(ComputationId from, int64_t id) {
  if (const OpId own = FindOwnOp(computations_[from], id); own != kNone) return own;
  if (ops_by_whole_id_.empty()) {
    for (OpId op = 0; op < ops_.size(); ++op) ops_by_whole_id_.try_emplace(ops_[op].id, op);
  }
  const OpId exact = FindOrNone(ops_by_whole_id_, id);
  return exact != kNone ? exact : slots_[SlotOf(computations_[from], id)];
}

}  // namespace hlocheck::proto
