#include "core/rewrite/outline_text.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <unordered_set>

#include "core/ir/vocabulary.h"
#include "core/rewrite/names.h"
#include "core/rewrite/outline.h"
#include "core/rewrite/scan.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// Without sigils.
using NewNames = std::map<ValueId, std::string>;

class OutlineWriter {
 public:
  OutlineWriter(const Module& module, MakeSpeller make_speller)
      : module_(module),
        text_(module.input.bytes()),
        is_hlo_(module.dialect == Dialect::kHlo),
        no_changes_(module, {}),
        splices_(text_),
        speller_(make_speller(module, no_changes_, splices_)),
        pool_(module) {}

  Rewriting Write(const Outlines& outlines) && {
    Rewriting rewriting;
    for (const OpId op : outlines.unread_copies) {
      splices_.EraseLines(module_.op_sources[op].whole);
      free_names_.insert(op);
    }
    for (const Outline& outline : outlines.taken) NameOutputs(outline);
    UpdateReaders();
    for (const Outline& outline : outlines.taken) {
      try {
        WriteOne(outline);
      } catch (const Unspellable& unspellable) {
        throw unspellable.FaultOf(outline.author);
      }
      rewriting.applied.push_back(outline.author);
      rewriting.tally.outlined_ops += outline.ops.size();
    }
    rewriting.splices = std::move(splices_).Finish();
    return rewriting;
  }

 private:
  // The caller's results take the names of the outputs, so that their readers stay as they are. But
  // it may not have all of `%x:2`.
  void NameOutputs(const Outline& outline) {
    for (const ValueId value : outline.outputs) {
      if (NameGroupOf(module_, value).size() == 1) continue;
      outer_names_[value] = pool_.MakeFor(outline.caller().opcode);
    }
  }

  void UpdateReaders() {
    for (OpId op = 0; !outer_names_.empty() && op < module_.ops.size(); ++op) {
      RenameOperands(op, outer_names_,
                     [&](Span span, std::string_view name) { splices_.Replace(span, name); });
    }
  }

  template <class Replace>
  void RenameOperands(OpId op, const NewNames& names, Replace replace) const {
    if ((module_.ops[op].flags & HLOCHECK_OP_IMPLICIT) != 0) return;
    const std::span<const ValueId> operands = module_.Ids(module_.ops[op].operands);
    for (size_t i = 0; i < operands.size(); ++i) {
      const auto found = names.find(operands[i]);
      if (found == names.end()) continue;
      // `[shape ][%]name` in HLO, and `%name[#number]` in MLIR.
      const Span span = module_.OperandSpans(op)[i];
      replace(Span{is_hlo_ ? span.end - module_.value_names[operands[i]].size() : span.begin + 1,
                   span.end},
              found->second);
    }
  }

  std::string NameIn(const NewNames& names, ValueId value) const {
    const auto found = names.find(value);
    return found != names.end() ? found->second
                                : NumberedName(module_.Text(module_.value_names[value]), value);
  }

  std::string NumberedName(std::string_view name, ValueId value) const {
    const Span group = NameGroupOf(module_, value);
    return group.size() == 1 ? std::string(name) : Format("{}#{}", name, value - group.begin);
  }

  void WriteOne(const Outline& outline) {
    const OpId last = outline.last();
    OutlineParts parts{
        {&outline.caller()}, last, module_.FunctionOf(module_.ops[last].computation)};
    parts.callee = pool_.Make(CalleeStem(parts.caller));
    const NewNames inner_names = NameInside(outline);
    const auto at_border = [&](ValueId value) {
      return BorderValue{value, NameIn(inner_names, value), NameIn(outer_names_, value)};
    };
    std::ranges::transform(outline.inputs, std::back_inserter(parts.inputs), at_border);
    std::ranges::transform(outline.outputs, std::back_inserter(parts.outputs), at_border);
    for (const OpId op : outline.ops) {
      const OpSource& source = module_.op_sources[op];
      AppendMoved(op, WithoutRoot(op), inner_names, /*defines_names=*/true, parts.body);
      if (op != last && !std::ranges::binary_search(outline.copied, op)) {
        splices_.EraseLines(source.whole);
      }
    }
    OutlineText text = speller_->Outlined(parts, pool_);
    for (const OpId op : outline.delayed) {
      AppendMoved(op, module_.op_sources[op].whole, outer_names_, /*defines_names=*/false,
                  text.caller);
      splices_.EraseLines(module_.op_sources[op].whole);
    }
    splices_.ReplaceByLines(module_.op_sources[last].whole, text.caller);
    if (text.callee.empty()) return;
    // HLO needs a callee before its caller. In MLIR, the aliases that it uses may stand just above.
    const Span function = module_.computation_sources[parts.function].whole;
    is_hlo_ ? splices_.InsertParagraphBefore(function, text.callee)
            : splices_.InsertLinesAfter(function, text.callee);
  }

  Span WithoutRoot(OpId op) const {
    const Span whole = module_.op_sources[op].whole;
    return is_hlo_ ? Span{NameWithSigil(module_, module_.ops[op].results.first).begin, whole.end}
                   : whole;
  }

  static std::string_view CalleeStem(const MadeOp& caller) {
    const NewAttributes attributes = caller.attributes();
    const auto name = attributes.find(Keys()[key::kCompositeName].name);
    if (name != attributes.end()) return name->second->string;
    return caller.parts->opcode == opcode::kFusion ? "fused" : "outlined";
  }

  // Older releases of XLA want a name to be used once in a module, and a region cannot repeat one.
  NewNames NameInside(const Outline& outline) {
    NewNames names;
    const auto rename = [&](ValueId value) {
      names[value] = pool_.MakeFor(module_.ops[module_.values[value].op].opcode);
    };
    for (const ValueId value : outline.inputs) names[value] = pool_.Make("input");
    for (const OpId op : outline.copied) {
      if (free_names_.erase(op) == 0) rename(module_.ops[op].results.first);
    }
    if (is_hlo_) std::ranges::for_each(outline.outputs, rename);
    return names;
  }

  // A region may use a name that is defined further down outside it, and is about to pass that.
  NewNames RenameRegionValues(OpId op, std::vector<Splice>& definitions) {
    NewNames names;
    std::map<std::string_view, std::string> by_old_name;
    const auto visit = [&](Range values) {
      for (ValueId value = values.first; value < values.first + values.count; ++value) {
        const std::string_view old = module_.Text(module_.value_names[value]);
        if (old.empty() || !NamesOfOps(module_.ops[op].computation).contains(old)) continue;
        std::string& name = by_old_name[old];
        if (name.empty()) name = pool_.Make(old);
        definitions.push_back({module_.value_names[value], name});
        names[value] = NumberedName(name, value);
      }
    };
    const Span ops = WithNestedOps(module_, op);
    for (OpId id = ops.begin; !is_hlo_ && id < ops.end; ++id) {
      if ((module_.ops[id].flags & HLOCHECK_OP_IMPLICIT) != 0) continue;
      if (id != op) visit(module_.ops[id].results);
      for (const ComputationId callee : module_.Ids(module_.ops[id].callees)) {
        const Computation& region = module_.computations[callee];
        if (region.owner != id || (region.flags & HLOCHECK_COMPUTATION_IMPLICIT) != 0) continue;
        for (uint32_t i = 0; i < region.blocks.count; ++i) {
          visit(module_.blocks[region.blocks.first + i].arguments);
        }
      }
    }
    return names;
  }

  const std::unordered_set<std::string_view>& NamesOfOps(ComputationId id) {
    const auto [found, is_new] = op_names_.try_emplace(id);
    if (!is_new) return found->second;
    for (const OpId op : module_.Ids(module_.blocks[module_.computations[id].blocks.first].ops)) {
      const Range results = module_.ops[op].results;
      for (uint32_t i = 0; i < results.count; ++i) {
        found->second.insert(module_.Text(module_.value_names[results.first + i]));
      }
    }
    return found->second;
  }

  // The part `span` of an op's text, under the comments that silence its findings.
  void AppendMoved(OpId op, Span span, const NewNames& names, bool defines_names,
                   TextLines& lines) {
    Splices moved(Slice(text_, span));
    const auto replace = [&](Span part, std::string_view name) {
      if (part.begin < span.begin || part.end > span.end) return;
      moved.Replace({part.begin - span.begin, part.end - span.begin}, name);
    };
    std::vector<Splice> definitions;
    const NewNames region_names = RenameRegionValues(op, definitions);
    const Range results = module_.ops[op].results;
    if (defines_names && results.count == 1 && names.contains(results.first)) {
      definitions.push_back({module_.value_names[results.first], names.at(results.first)});
    }
    for (const Splice& definition : definitions) replace(definition.span, definition.text);
    const Span ops = WithNestedOps(module_, op);
    for (OpId id = ops.begin; id < ops.end; ++id) {
      RenameOperands(id, names, replace);
      RenameOperands(id, region_names, replace);
    }
    const Span whole = module_.op_sources[op].whole;
    std::ranges::move(splices_.IgnoreCommentsOf(whole), std::back_inserter(lines));
    const std::string text = std::move(moved).Apply();
    // A string of HLO can hold a line break, so its lines are not indented anew.
    if (is_hlo_) return lines.push_back(text);
    std::ranges::move(SplitLines(text, splices_.IndentationOf(whole)), std::back_inserter(lines));
  }

  const Module& module_;
  std::string_view text_;
  bool is_hlo_;
  Changes no_changes_;
  Splices splices_;
  std::unique_ptr<Speller> speller_;
  NamePool pool_;
  NewNames outer_names_;
  std::set<OpId> free_names_;  // Of constants that go, and that no copy has taken yet.
  std::map<ComputationId, std::unordered_set<std::string_view>> op_names_;
};

}  // namespace

Rewriting WriteOutlines(const Module& module, MakeSpeller make_speller,
                        std::span<const Finding* const> findings) {
  return OutlineWriter(module, make_speller).Write(PlanOutlines(module, findings));
}

}  // namespace hlocheck
