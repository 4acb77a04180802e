#include "core/formats/hlo/text/ops/references.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/formats/hlo/text/ops/assembly.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// These keep the work for one reference constant.
constexpr int kMostCallersSearched = 64;
constexpr uint32_t kMostCandidates = 256;

class Resolver {
 public:
  Resolver(Parser& in, const SpellingTable& computations)
      : in_(in),
        module_(in.module()),
        computations_(computations),
        names_(module_.input.bytes(), module_.value_names),
        first_caller_(module_.computations.size(), kNone) {}

  void Resolve(std::span<const Reference> references) {
    for (const Reference& reference : references) {
      if (reference.kind == Reference::kCallee) ResolveCallee(reference);
    }
    IndexModule();
    for (const Reference& reference : references) {
      if (reference.kind != Reference::kCallee) ResolveValue(reference);
    }
    OpId last = kNone;
    for (const Reference& reference : references) {
      if (std::exchange(last, reference.op) != reference.op) DropPlaceholders(reference.op);
    }
  }

 private:
  static uint64_t Pair(ComputationId computation, ValueId name) {
    return uint64_t{computation} << 32U | name;
  }

  // A name is known by the first value that has it.
  void IndexModule() {
    for (const Op& op : module_.ops) {
      for (const ComputationId callee : module_.Ids(op.callees)) {
        if (callee != kNone && first_caller_[callee] == kNone) {
          first_caller_[callee] = op.computation;
        }
      }
      if ((op.flags & HLOCHECK_OP_IMPLICIT) != 0) continue;
      const ValueId value = op.results.first;
      if (names_.Find(module_.value_names[value]) == kNone) names_.Add(value);
      values_.try_emplace(Pair(op.computation, names_.Find(module_.value_names[value])), value);
    }
  }

  // Names repeat across computations, and the likeliest one meant is in the nearest caller.
  ValueId FindValue(const Reference& reference) const {
    const ValueId name = names_.Find(reference.name);
    if (name == kNone) return kNone;
    ComputationId computation = module_.ops[reference.op].computation;
    for (int i = 0; i < kMostCallersSearched && computation != kNone; ++i) {
      const auto found = values_.find(Pair(computation, name));
      if (found != values_.end()) return found->second;
      computation = first_caller_[computation];
    }
    return name;
  }

  Finding& Report(ReaderRule rule, const Reference& reference, std::string message) {
    Finding& finding = in_.Report(rule, reference.name, std::move(message));
    finding.op = reference.op;
    finding.computation = module_.ops[reference.op].computation;
    return finding;
  }

  void ResolveCallee(const Reference& reference) {
    Op& op = module_.ops[reference.op];
    const ComputationId callee = computations_.Find(reference.name);
    const std::string name = in_.Quote(reference.name);
    module_.ids[op.callees.first + reference.index] = callee;
    if (callee == kNone) {
      op.flags |= HLOCHECK_OP_MALFORMED;
      SuggestComputation(Report(ReaderRule::kUndefinedComputation, reference,
                                Format("no computation is named {}", name)));
    } else if (callee == op.computation) {
      Report(ReaderRule::kUndefinedComputation, reference, Format("{} calls itself", name));
    } else {
      Finding& finding = Report(ReaderRule::kUndefinedComputation, reference,
                                Format("{} is called before it is defined", name));
      finding.notes.push_back({module_.computation_sources[callee].name, "defined here"});
      finding.help = "a computation must stand above those that call it";
    }
  }

  void SuggestComputation(Finding& finding) {
    std::vector<std::string_view> names;
    for (ComputationId id = finding.computation; id-- > 0 && names.size() < kMostCandidates;) {
      names.push_back(module_.Text(module_.computation_sources[id].name));
    }
    // What was meant may have no other caller, and must not also be reported as unused.
    const std::string_view meant = in_.Suggest(finding, names);
    if (meant.empty()) return;
    const auto distance = static_cast<Id>(std::ranges::find(names, meant) - names.begin());
    module_.computations[finding.computation - 1 - distance].flags |=
        HLOCHECK_COMPUTATION_REFERENCED;
  }

  void SuggestValue(Finding& finding) {
    std::vector<std::string_view> names;
    for (OpId id = finding.op; id-- > 0 && finding.op - id <= kMostCandidates;) {
      if (module_.ops[id].computation == finding.computation &&
          (module_.ops[id].flags & HLOCHECK_OP_IMPLICIT) == 0) {
        names.push_back(module_.OpName(id));
      }
    }
    in_.Suggest(finding, names);
  }

  // A missing definition is one mistake for each computation; any other, one for each op.
  bool IsNew(const Reference& reference, bool is_missing) {
    const Id place = is_missing ? module_.ops[reference.op].computation : reference.op;
    return reported_.insert(Format("{} {} {}", is_missing, place, in_.Text(reference.name))).second;
  }

  void ResolveValue(const Reference& reference) {
    Op& op = module_.ops[reference.op];
    ValueId value = FindValue(reference);
    const bool is_new = IsNew(reference, value == kNone);
    if (value != kNone && module_.values[value].computation != op.computation) {
      op.flags |= HLOCHECK_OP_READS_FOREIGN;
      if (is_new) ReportForeign(in_.builder(), reference.op, reference.name, value);
      if (reference.kind == Reference::kPredecessor) {
        module_.ints[Predecessors(op)->items.first + reference.index] = module_.values[value].op;
      }
    } else {
      op.flags |= HLOCHECK_OP_MALFORMED;
      if (is_new) ReportUndefined(reference, value);
      value = in_.builder().AddValue({kUnknownType, kNone, kNone, op.computation}, reference.name);
    }
    if (reference.kind == Reference::kOperand) {
      module_.ids[op.operands.first + reference.index] = value;
    }
  }

  // `later` is the value of that name further on in the same computation, or kNone.
  void ReportUndefined(const Reference& reference, ValueId later) {
    const std::string name = in_.Quote(reference.name);
    if (later == kNone) {
      SuggestValue(
          Report(ReaderRule::kUndefinedValue, reference, Format("{} is not defined", name)));
    } else if (module_.values[later].op == reference.op) {
      Report(ReaderRule::kUndefinedValue, reference, Format("{} depends on itself", name));
    } else {
      Finding& finding = Report(ReaderRule::kUndefinedValue, reference,
                                Format("{} is used before it is defined", name));
      finding.notes.push_back({module_.value_names[later], "defined here"});
      finding.help = "an op must stand above those that use it";
    }
  }

  Attribute* Predecessors(const Op& op) {
    const Entry* entry = module_.FindEntry(op.attributes, key::kControlPredecessors);
    return entry == nullptr ? nullptr : &module_.attributes[entry->value];
  }

  template <class Item>
  static void DropNone(std::vector<Item>& pool, Range& range) {
    const auto first = pool.begin() + range.first;
    range.count =
        static_cast<uint32_t>(std::remove(first, first + range.count, Item{kNone}) - first);
  }

  void DropPlaceholders(OpId id) {
    Op& op = module_.ops[id];
    DropNone(module_.ids, op.callees);
    if (Attribute* predecessors = Predecessors(op)) DropNone(module_.ints, predecessors->items);
  }

  Parser& in_;
  Module& module_;
  const SpellingTable& computations_;
  SpellingTable names_;
  // By computation and name. A robin map would go by the low bits alone, which repeat.
  std::unordered_map<uint64_t, ValueId> values_;
  std::vector<ComputationId> first_caller_;
  tsl::robin_set<std::string> reported_;
};

}  // namespace

void ResolveReferences(Parser& in, std::span<const Reference> references,
                       const SpellingTable& computations) {
  if (!references.empty()) Resolver(in, computations).Resolve(references);
}

}  // namespace hlocheck::hlo
