// Uses of names that were not in sight: each is legal, early, foreign or undefined.
#include <tsl/robin_map.h>

#include "core/formats/mlir/text/values.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

class Values::UnresolvedUses {
 public:
  UnresolvedUses(Parser& in, std::span<const UnresolvedUse> unresolved_uses)
      : in_(in), module_(in.module()) {
    for (const UnresolvedUse& unresolved : unresolved_uses) {
      names_.try_emplace(in_.Text(unresolved.use.name()));
      placeholders_.insert(
          module_.ids[module_.ops[unresolved.op].operands.first + unresolved.index]);
    }
    IndexDefinitions();
    first_caller_.resize(module_.computations.size(), kNone);
    for (const Op& op : module_.ops) {
      for (const ComputationId callee : module_.Ids(op.callees)) {
        if (first_caller_[callee] == kNone)
          first_caller_[callee] = module_.FunctionOf(op.computation);
      }
    }
  }

  void Judge(const UnresolvedUse& unresolved) {
    Op& op = module_.ops[unresolved.op];
    ValueId& operand = module_.ids[op.operands.first + unresolved.index];
    const Name& name = names_.at(in_.Text(unresolved.use.name()));
    const ValueId later = FindLater(name, op.computation);
    if (later != kNone && MayComeLater(later)) return;
    const ValueId foreign = later == kNone ? FindForeign(name, op.computation) : kNone;
    if (foreign != kNone && !unresolved.is_excused) {
      const bool has_number =
          module_.value_names.size() - foreign > unresolved.use.number &&
          module_.value_names[foreign + unresolved.use.number] == module_.value_names[foreign];
      operand = foreign + (has_number ? unresolved.use.number : 0);
      op.flags |= HLOCHECK_OP_READS_FOREIGN;
      if (IsNew(name, unresolved.op, 0)) ReportForeign(unresolved, operand);
      return;
    }
    op.flags |= HLOCHECK_OP_MALFORMED;
    module_.values[operand].type = kUnknownType;
    if (!unresolved.is_excused && IsNew(name, module_.FunctionOf(op.computation), 1))
      ReportUndefined(unresolved, later);
  }

 private:
  static constexpr int kMostCallersSearched = 8;
  static constexpr OpId kMostCandidates = 64;

  struct Name {
    Id id = kNone;
    ValueId last = kNone;
    size_t definitions = 0;
  };

  static uint64_t Pair(Id first, Id second) {
    return (uint64_t{first} << 32U | second) * 0x9e3779b97f4a7c15U;
  }
  struct HighBits {
    size_t operator()(uint64_t pair) const { return pair >> 32U; }
  };
  using Definitions = tsl::robin_map<uint64_t, ValueId, HighBits>;

  void IndexDefinitions() {
    Id ids = 0;
    for (auto name = names_.begin(); name != names_.end(); ++name) name.value().id = ids++;
    for (ValueId value = 0; value < module_.values.size(); ++value) {
      const Span span = module_.value_names[value];
      if (span.empty() || (value > 0 && module_.value_names[value - 1] == span)) continue;
      const auto name = names_.find(module_.Text(span));
      if (name == names_.end() || placeholders_.contains(value)) continue;
      name.value().last = value;
      ++name.value().definitions;
      const ComputationId region = module_.values[value].computation;
      in_regions_.try_emplace(Pair(region, name->second.id), value);
      in_functions_.try_emplace(Pair(module_.FunctionOf(region), name->second.id), value);
    }
  }

  static ValueId Find(const Definitions& definitions, ComputationId where, const Name& name) {
    const auto found = definitions.find(Pair(where, name.id));
    return found == definitions.end() ? kNone : found->second;
  }

  ValueId FindLater(const Name& name, ComputationId region) const {
    for (;; region = module_.computations[region].parent) {
      const ValueId value = Find(in_regions_, region, name);
      if (value != kNone || module_.computations[region].owner == kNone) return value;
    }
  }

  // The ops of a module, or of another dialect's region, may form a graph, and blocks may branch.
  bool MayComeLater(ValueId value) const {
    const Computation& region = module_.computations[module_.values[value].computation];
    return (region.flags & HLOCHECK_COMPUTATION_TOP_LEVEL) != 0 || region.blocks.count > 1 ||
           (region.owner != kNone && module_.ops[region.owner].opcode == opcode::kOpaque);
  }

  // Names repeat across functions, so one counts only if it is unique or of a caller or a callee.
  ValueId FindForeign(const Name& name, ComputationId region) const {
    const ComputationId function = module_.FunctionOf(region);
    ComputationId caller = function;
    for (int i = 0; i < kMostCallersSearched && caller != kNone; ++i) {
      if (const ValueId value = Find(in_functions_, caller, name); value != kNone) return value;
      caller = first_caller_[caller];
    }
    if (name.last == kNone) return kNone;
    const bool is_of_callee =
        first_caller_[module_.FunctionOf(module_.values[name.last].computation)] == function;
    return name.definitions == 1 || is_of_callee ? name.last : kNone;
  }

  bool IsNew(const Name& name, Id place, Id kind) {
    return reported_.try_emplace(Pair(place, 2 * name.id + kind), kNone).second;
  }

  Finding& Report(ReaderRule rule, const UnresolvedUse& unresolved, std::string_view predicate) {
    Finding& finding = in_.Report(rule, unresolved.use.span,
                                  Format("{} {}", in_.Quote(unresolved.use.span), predicate));
    finding.op = unresolved.op;
    finding.computation = module_.ops[unresolved.op].computation;
    return finding;
  }

  void ReportForeign(const UnresolvedUse& unresolved, ValueId value) {
    const ComputationId home = module_.values[value].computation;
    const ComputationId reader = module_.ops[unresolved.op].computation;
    const bool is_of_region = module_.FunctionOf(home) == module_.FunctionOf(reader);
    Finding& finding =
        Report(ReaderRule::kForeignValue, unresolved,
               is_of_region ? Format("belongs to a region of `{}`, and cannot be read outside it",
                                     module_.OpSpelling(module_.computations[home].owner))
                            : Format("belongs to `@{}`, so `@{}` cannot use it",
                                     module_.EnclosingName(home), module_.EnclosingName(reader)));
    finding.notes.push_back({module_.value_names[value], "defined here"});
    finding.help = is_of_region
                       ? "return it from the region, and read that op's result"
                       : "functions share values only through their parameters and results";
  }

  void ReportUndefined(const UnresolvedUse& unresolved, ValueId later) {
    if (later != kNone && module_.values[later].op == unresolved.op) {
      Report(ReaderRule::kUndefinedValue, unresolved, "depends on itself");
    } else if (later != kNone) {
      Finding& finding =
          Report(ReaderRule::kUndefinedValue, unresolved, "is used before it is defined");
      finding.notes.push_back({module_.value_names[later], "defined here"});
      finding.help = "an op must stand above those that use it";
    } else {
      Suggest(Report(ReaderRule::kUndefinedValue, unresolved, "is not defined"), unresolved);
    }
  }

  void Suggest(Finding& finding, const UnresolvedUse& unresolved) {
    const std::string_view name = in_.Text(unresolved.use.name());
    if (Is(name.back(), kDigit)) return;  // Every number is near another.
    std::vector<std::string_view> names;
    for (OpId id = unresolved.op; id-- > 0 && unresolved.op - id <= kMostCandidates;) {
      if (module_.ops[id].computation == finding.computation) names.push_back(module_.OpName(id));
    }
    for (const ValueId value : module_.Ids(module_.computations[finding.computation].parameters)) {
      if (names.size() == 2 * kMostCandidates) break;
      names.push_back(module_.Text(module_.value_names[value]));
    }
    in_.builder().Suggest(finding, name, names, "%");
  }

  Parser& in_;
  Module& module_;
  tsl::robin_map<std::string_view, Name> names_;
  tsl::robin_set<ValueId> placeholders_;
  Definitions in_regions_;
  Definitions in_functions_;
  Definitions reported_;
  std::vector<ComputationId> first_caller_;
};

void Values::Finish() {
  // A function or a module has no operands, which has been reported.
  std::erase_if(unresolved_uses_,
                [](const UnresolvedUse& unresolved) { return unresolved.op == kNone; });
  if (unresolved_uses_.empty()) return;
  UnresolvedUses unresolved_uses(in_, unresolved_uses_);
  for (const UnresolvedUse& unresolved : unresolved_uses_) unresolved_uses.Judge(unresolved);
}

}  // namespace hlocheck::stablehlo
