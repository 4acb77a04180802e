#include <algorithm>

#include "core/formats/hlo/text/attributes/attribute_values.h"
#include "core/formats/hlo/text/landmarks.h"
#include "core/formats/hlo/text/names.h"
#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

constexpr AttributeRules kOfComputation = RulesOf("execution_thread?");

// Whether the computation takes and gives what an `entry_computation_layout` says.
bool HasSignature(const Module& module, ComputationId id, const Attribute& layout) {
  const auto fits = [&](KeyId key, Range values) {
    return std::ranges::equal(module.Entries(module.FindAttribute(layout.items, key)->items),
                              module.Ids(values), [&](const Entry& stated, ValueId value) {
                                return AreCompatible(module, module.attributes[stated.value].type,
                                                     module.values[value].type);
                              });
  };
  const Computation& computation = module.computations[id];
  return fits(key::kParameterTypes, computation.parameters) &&
         fits(key::kResultTypes, computation.results);
}

}  // namespace

CodeReader::CodeReader(Parser& in)
    : in_(in),
      builder_(in.builder()),
      module_(in.module()),
      shapes_(in),
      attributes_(in, shapes_, [this] { return ReadCallee(); }),
      omitted_shapes_(builder_, shapes_),
      heads_(module_.input.bytes()),
      top_scope_(module_),
      computations_(module_.input.bytes(), computation_names_),
      repeats_(in, computations_) {}

CodeReader::Nesting::Nesting(CodeReader& reader) : reader_(reader), outer_(reader.scope_) {
  Parser& in = reader.in_;
  if (reader.depth_ >= kMaxRegionDepth) {
    in.Fail(ReaderRule::kRegionDepth, {in.offset(), in.offset()},
            Format("ops are nested deeper than the limit of {}", kMaxRegionDepth));
  }
  ++reader.depth_;
}

void CodeReader::ReadComputations() {
  if (in_.AtEnd() && module_.findings.empty()) in_.ReportUnexpected("a computation");
  while (!in_.AtEnd()) ReadComputation();
  Finish();
}

void CodeReader::ReadBareOps() {
  Open(top_scope_, {{in_.offset(), in_.offset()}, {}});
  top_scope_.invents_parameters = true;
  if (ReadStatement() && !in_.AtEnd()) {
    in_.ReportUnexpected("the end of the file after an op that is in no computation").help =
        "put the ops between `ENTRY main {` and `}`";
  }
  while (!in_.AtEnd()) ReadStatement();
  Close();
  Finish();
}

void CodeReader::ReadComputation() {
  const size_t first_finding = module_.findings.size();
  ComputationSource source{{in_.offset(), in_.offset()}, {}};
  const bool is_entry = in_.EatWord("ENTRY");
  AttributeList& list = computation_attributes_;
  list.Clear();
  try {
    ReadComputationHeader(source, list.entries);
    in_.Expect('{');
  } catch (const Abandoned&) {
    if (in_.offset() == source.whole.begin && !AtOp(in_) && in_.Peek() != '{') in_.SkipToken();
    SkipToCode(in_);
    is_cut_short_ = in_.AtEnd();
    if (!in_.Eat('{') && !AtOp(in_)) return;
  }
  Open(top_scope_, source);
  if (module_.findings.size() != first_finding) {
    list.Clear();
    Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE | HLOCHECK_COMPUTATION_INCOMPLETE);
  }
  ReadBody();
  try {
    attributes_.Read({source.name, kOfComputation}, list);
  } catch (const Abandoned&) {
    SkipToCode(in_);
  }
  module_.computations[scope_->id].attributes = builder_.AddEntries(list.entries);
  Close();
  Name(scope_->id, is_entry);
  repeats_.NoteSignature(scope_->id);
  ClaimFindings(first_finding, kNone);
}

void CodeReader::ReadComputationHeader(ComputationSource& source, std::vector<Entry>& entries) {
  if (AtOp(in_)) {
    in_.Fail(ReaderRule::kUnexpected, in_.NextToken(), "this op is outside any computation");
  }
  source.name = ExpectTitle(in_, "the name of a computation");
  if (in_.Peek() == '(') ReadSignature(in_, shapes_, true, entries);
}

// From after the `{`.
void CodeReader::ReadBody() {
  if (in_.Peek() == '}') in_.ReportUnexpected("at least one op in the computation");
  bool is_in_step = true;
  while (true) {
    if (is_in_step) repeats_.Read(*scope_);
    if (in_.Peek() == '}') {
      const Span brace{in_.offset(), in_.offset() + 1};
      in_.Advance(1);
      if (depth_ != 0 || in_.Peek() == ',' || !AtOp(in_)) return;
      in_.Report(ReaderRule::kUnexpected, brace,
                 "this `}` ends the computation before its last op");
    } else if (in_.AtEnd() || (!is_in_step && AtComputation(in_))) {
      // A broken op may have taken the brace with it.
      if (is_in_step) in_.ReportUnexpected("`}` to end the computation");
      if (in_.AtEnd() && scope_->root == kNone) {
        is_cut_short_ = true;
        Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE | HLOCHECK_COMPUTATION_INCOMPLETE);
      }
      return;
    } else {
      is_in_step = ReadStatement();
    }
  }
}

Callee CodeReader::ReadCallee() {
  const uint32_t begin = in_.offset();
  if (in_.Peek() != '{') {
    const Span name = in_.ExpectName("the name of a computation");
    return {0, computations_.Find(name), name};
  }
  const Nesting nesting(*this);
  Scope scope(module_);
  OpenImplicit(scope, begin);
  in_.Advance(1);
  ReadBody();
  Close();
  return {0, scope.id, in_.From(begin)};
}

void CodeReader::Open(Scope& scope, const ComputationSource& source) {
  scope.id = builder_.AddComputation(source);
  scope.names.Clear();
  scope.ops.clear();
  scope.parameters.clear();
  scope.root = kNone;
  scope_ = &scope;
  computation_names_.push_back(source.name);
}

// It has no name of its own, so findings give that of the computation around it.
void CodeReader::OpenImplicit(Scope& scope, uint32_t begin) {
  const ComputationId parent = scope_->id;
  Open(scope, {{begin, begin}, computation_names_[parent]});
  module_.computations[scope.id].parent = parent;
  Flag(HLOCHECK_COMPUTATION_IMPLICIT);
}

void CodeReader::Close() {
  module_.computation_sources[scope_->id].whole.end = in_.last_end();
  CloseComputation(builder_, *scope_);
}

void CodeReader::Name(ComputationId id, bool is_entry) {
  const Span name = computation_names_[id];
  const auto redefines = [&](ComputationId earlier, std::string message) {
    in_.Report(ReaderRule::kRedefinition, name, std::move(message))
        .notes.push_back({computation_names_[earlier], "the first is here"});
    // Which of the two was meant is unknown, so neither is to be called unused.
    module_.computations[earlier].flags |= HLOCHECK_COMPUTATION_REFERENCED;
    Flag(HLOCHECK_COMPUTATION_REFERENCED);
  };
  if (name.empty()) Flag(HLOCHECK_COMPUTATION_REFERENCED);
  const ComputationId namesake = name.empty() ? kNone : computations_.Add(id);
  if (namesake != kNone) {
    redefines(namesake, Format("there is already a computation named {}", in_.Quote(name)));
    Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE);
  } else if (is_entry && module_.entry != kNone) {
    redefines(module_.entry, Format("{} is a second `ENTRY`", in_.Quote(name)));
  }
  if (is_entry) module_.entry = id;
}

// With no `ENTRY`, the last computation is the entry, unless the file ends before the real one.
void CodeReader::ChooseEntry() {
  const Attribute* layout =
      module_.FindAttribute(module_.module_attributes, key::kEntryComputationLayout);
  if (!is_cut_short_ && layout != nullptr && top_scope_.id != kNone &&
      !HasSignature(module_, top_scope_.id, *layout)) {
    is_cut_short_ = true;
    const auto is_at_end = [&](const Finding& finding) {
      return finding.span.end >= in_.last_end();
    };
    if (std::ranges::none_of(module_.findings, is_at_end)) {
      in_.ReportUnexpected("an `ENTRY` with the signature that `entry_computation_layout` gives");
    }
  }
  if (!is_cut_short_) {
    module_.entry = top_scope_.id;
    return;
  }
  // Their callers may be in the part that is missing.
  for (Computation& each : module_.computations) each.flags |= HLOCHECK_COMPUTATION_REFERENCED;
}

void CodeReader::Finish() {
  ReportUnbound();
  if (module_.entry == kNone) ChooseEntry();
  if (module_.entry != kNone) {
    module_.computations[module_.entry].flags |=
        HLOCHECK_COMPUTATION_ENTRY | HLOCHECK_COMPUTATION_PUBLIC;
  }
  ResolveReferences(in_, references_, computations_);
  // What was not understood may name computations, which are then not unused.
  for (const Span text : attributes_.opaque_values()) {
    for (Scanner words(module_.input.bytes(), text.begin); words.offset() < text.end;) {
      const Span name = words.EatName();
      if (name.empty()) words.SkipToken();
      const ComputationId named = computations_.Find(name);
      if (named != kNone) module_.computations[named].flags |= HLOCHECK_COMPUTATION_REFERENCED;
    }
  }
}

// Those from `first` on that no inner op or computation has claimed.
void CodeReader::ClaimFindings(size_t first, OpId op) {
  for (Finding& finding : std::span(module_.findings).subspan(first)) {
    if (finding.computation != kNone) continue;
    finding.op = op;
    finding.computation = scope_->id;
  }
}

}  // namespace hlocheck::hlo
