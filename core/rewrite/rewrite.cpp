#include "core/rewrite/rewrite.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "core/rewrite/changes.h"
#include "core/rewrite/outline.h"
#include "core/rewrite/outline_text.h"
#include "core/rewrite/speller.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// Leaving one finding out can leave another's edits dangling. Each retry costs a pass over the
// module, and only a faulty plugin needs more than a few.
constexpr int kMostRetries = 16;

// Shorthand has no text of its own to erase: it goes with the op that it is part of.
bool HasOwnText(const Op& op) { return (op.flags & HLOCHECK_OP_IMPLICIT) == 0; }

bool ReadsChangedValue(const Module& module, const Changes& changes, OpId op) {
  return std::ranges::any_of(module.Ids(module.ops[op].operands), [&](ValueId value) {
    return changes.Replaced(value) != value || changes.Retyping(value) != nullptr;
  });
}

class Rewriter {
 public:
  Rewriter(const Module& module, const Changes& changes, MakeSpeller make_speller)
      : module_(module),
        changes_(changes),
        splices_(module.input.bytes()),
        speller_(make_speller(module, changes, splices_)) {}

  Rewriting Run() && {
    try {
      // First, so that an inserted line comes before whatever else is put at the same offset.
      InsertOps();
      for (OpId op = 0; op < module_.ops.size(); ++op) RewriteOp(op);
      author_ = nullptr;
      for (ComputationId id = 0; id < module_.computations.size(); ++id) RewriteComputation(id);
    } catch (const Unspellable& unspellable) {
      throw unspellable.FaultOf(author_ != nullptr ? author_ : changes_.taken().front());
    }
    return {std::move(splices_).Finish(), changes_.taken(), tally_};
  }

 private:
  void InsertOps() {
    auto value = static_cast<ValueId>(module_.values.size());
    for (const Insertion& insertion : changes_.insertions()) {
      const Op& next = module_.ops[insertion.before];
      author_ = insertion.author;
      if (insertion.result == 0 && !changes_.IsComputationGone(next.computation)) {
        if (!HasOwnText(next)) throw Unspellable{"an op inside shorthand"};
        for (const std::string& line : speller_->InsertedOp(value)) {
          splices_.InsertLineBefore(module_.op_sources[insertion.before].whole, line);
          ++tally_.inserted_ops;
        }
      }
      ++value;
    }
  }

  void RewriteOp(OpId id) {
    const Op& op = module_.ops[id];
    if (changes_.IsComputationGone(op.computation)) return;
    if (changes_.IsErased(id)) {
      if (HasOwnText(op)) splices_.EraseLines(module_.op_sources[id].whole);
      ++tally_.erased_ops;
      return;
    }
    const OpChange* change = changes_.ChangeOf(id);
    author_ = change != nullptr ? change->author : nullptr;
    if (change != nullptr) {
      if (!HasOwnText(op)) throw Unspellable{"a change inside shorthand"};
      ++(change->replacement.parts != nullptr ? tally_.replaced_ops : tally_.changed_ops);
    }
    if (change != nullptr || ReadsChangedValue(module_, changes_, id)) speller_->UpdateOp(id);
  }

  void RewriteComputation(ComputationId id) {
    if (!changes_.IsComputationGone(id)) {
      speller_->UpdateComputation(id);
    } else if (changes_.IsComputationErased(id) &&
               (module_.computations[id].flags & HLOCHECK_COMPUTATION_IMPLICIT) == 0) {
      splices_.EraseParagraph(module_.computation_sources[id].whole);
      ++tally_.erased_computations;
    }
  }

  const Module& module_;
  const Changes& changes_;
  Splices splices_;
  std::unique_ptr<Speller> speller_;
  EditTally tally_;
  const Finding* author_ = nullptr;  // Of what is being spelled, if that is known.
};

Rewriting RewriteOrRefuse(const Module& module, MakeSpeller make_speller,
                          std::vector<const Finding*> findings, bool some_of_more) {
  std::vector<const Finding*> outlining;
  std::ranges::copy_if(findings, std::back_inserter(outlining), IsOutlining);
  if (!outlining.empty()) return WriteOutlines(module, make_speller, outlining);
  std::optional<EditFault> first;
  for (int retries = 0;; ++retries) {
    const Changes changes(module, findings);
    const std::vector<EditFault> dangling = changes.Dangling();
    if (dangling.empty()) return Rewriter(module, changes, make_speller).Run();
    if (!first) first = dangling.front();
    std::unordered_set<const Finding*> waiting;
    for (const EditFault& fault : dangling) waiting.insert(fault.finding);
    std::erase_if(findings, [&](const Finding* finding) { return waiting.contains(finding); });
    if (!findings.empty() && retries < kMostRetries) continue;
    if (some_of_more) return {};
    throw EditFault(*first);
  }
}

}  // namespace

EditTally& EditTally::operator+=(const EditTally& other) {
  erased_ops += other.erased_ops;
  erased_computations += other.erased_computations;
  replaced_ops += other.replaced_ops;
  changed_ops += other.changed_ops;
  inserted_ops += other.inserted_ops;
  outlined_ops += other.outlined_ops;
  return *this;
}

Rewriting Rewrite(const Module& module, MakeSpeller make_speller,
                  std::vector<const Finding*> findings, bool some_of_more) {
  try {
    return RewriteOrRefuse(module, make_speller, std::move(findings), some_of_more);
  } catch (const EditFault& fault) {
    throw Error(Format("a fix of `{}` {}", fault.finding->rule->id, fault.reason));
  }
}

}  // namespace hlocheck
