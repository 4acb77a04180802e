// An op from its results' names to its location.
#include <algorithm>

#include "core/formats/mlir/mhlo_attributes.h"
#include "core/formats/mlir/text/code_reader.h"
#include "core/formats/mlir/text/reader.h"
#include "core/formats/mlir/vhlo_attributes.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

uint64_t CountNamed(const Draft& draft) {
  uint64_t count = 0;
  for (const ResultName& name : draft.names) count += name.count;
  return count;
}

}  // namespace

void Draft::Reset(uint32_t offset) {
  begin = offset;
  info = nullptr;
  has_begun = is_malformed = has_regions = has_guessed_types = false;
  names.clear();
  uses.clear();
  signature.inputs.clear();
  signature.results.clear();
  signature.results_span = {};
  attributes.clear();
  arguments.clear();
}

CodeReader::CodeReader(Parser& in)
    : in_(in),
      assembler_(in.assembler()),
      terms_(in),
      values_(in),
      repeats_(in, values_, terms_),
      drafts_(1) {}

void CodeReader::Finish() {
  assembler_.Finish();
  values_.Finish();
  terms_.Finish();
}

Use CodeReader::ExpectUse() {
  const Use use = in_.Peek() == '%' ? ScanUse(in_, in_.at()) : Use{{0, 0}, 1};
  if (use.name().empty()) in_.Unexpected("a value such as `%x`");
  in_.Seek(use.span.end);
  return use;
}

void CodeReader::ReadUses(Draft& draft) {
  if (in_.Peek() != '%' || (in_.AtLineStart() && AtOp(in_))) return;
  draft.uses.push_back(ExpectUse());
  while (in_.Peek() == ',' && in_.After(1).Peek() == '%') {
    in_.Advance(1);
    draft.uses.push_back(ExpectUse());
  }
}

void CodeReader::AddAttribute(Draft& draft, std::string_view name, AttributeId value,
                              uint32_t begin) {
  draft.attributes.push_back({in_.attributes().Key(name), value, in_.From(begin)});
}

void CodeReader::ReadResultNames(Draft& draft) {
  if (in_.Peek() != '%') return;
  do {
    const Span name = in_.EatName('%');
    if (name.empty()) in_.Unexpected("a result's name");
    draft.names.push_back({name});
    if (!in_.Eat(':')) continue;
    const int64_t count = in_.ExpectInt();
    if (count < 1 || count > INT32_MAX) {
      in_.Fail(ReaderRule::kResultCount, in_.From(name.begin),
               Format("a name cannot stand for {} results", count));
    }
    draft.names.back().count = static_cast<uint32_t>(count);
  } while (in_.Eat(','));
  in_.Expect('=');
}

void CodeReader::ListResultNames(const Draft& draft) {
  result_names_.clear();
  for (const ResultName& name : draft.names) {
    for (uint32_t i = 0; i < name.count; ++i) result_names_.push_back(name.name);
  }
}

void CodeReader::DefineResults(const Draft& draft, Range results, bool is_counted) {
  if (results.count == 0) return;
  for (const ResultName& name : draft.names) {
    values_.Define(name.name, {results.first, is_counted ? name.count : 0},
                   draft.has_guessed_types);
    results.first += name.count;
  }
}

void CodeReader::Begin(Draft& draft, const OpInfo* info, Span spelling) {
  draft.info = info;
  draft.spelling = spelling;
  draft.has_begun = true;
  assembler_.BeginOp(info, spelling);
}

// For an op that has no row. Gives false if it is one of another dialect.
bool CodeReader::ReportIfUnknown(Span spelling) {
  const std::string_view name = in_.Text(spelling);
  const size_t dot = name.find('.');
  if (const std::string_view meant = MistypedDialect(name); !meant.empty()) {
    in_.Report(ReaderRule::kUnknownOpcode, spelling,
               Format("`{}` is no dialect that hlocheck knows", name.substr(0, dot)))
        .help = Format("did you mean `{}{}`?", meant, name.substr(dot));
    return true;
  }
  const bool has_prefix = dot != std::string_view::npos;
  if (has_prefix ? !IsOfKnownDialect(name) : scope_.is_foreign) return false;

  Finding& finding =
      in_.builder().ReportUnknown(ReaderRule::kUnknownOpcode, spelling, has_prefix ? name : "",
                                  Format("{} is no op that hlocheck knows", in_.Quote(spelling)));
  if (name.starts_with("vhlo.")) return true;
  const bool is_mhlo = name.starts_with("mhlo.");
  std::vector<std::string> spelled;
  for (const OpInfo& info : OpInfos()) {
    const bool is_shared = is_mhlo && info.name.starts_with("stablehlo.");
    spelled.push_back(is_shared ? Format("m{}", info.name.substr(6)) : std::string(info.name));
  }
  in_.builder().Suggest(finding, has_prefix ? std::string(name) : Format("stablehlo.{}", name),
                        std::vector<std::string_view>(spelled.begin(), spelled.end()));
  return true;
}

bool CodeReader::MayBeOfOlderRelease() {
  if (!is_compiler_text_) is_compiler_text_ = IsCompilerText(in_.module().input.bytes());
  return *is_compiler_text_;
}

// Gives the attributes of another dialect or release the forms of today's StableHLO.
void CodeReader::UpgradeWritten(Draft& draft) {
  const std::string_view name = in_.Text(draft.spelling);
  if (name.starts_with("vhlo.")) {
    return UpgradeAttributes(in_.builder(), in_.attributes(), *draft.info, draft.attributes);
  }
  const auto is_old_array = [&](const Entry& entry) {
    if (entry.value == kNone || in_.attributes().SubkindOf(entry.value) != Subkind::kLiteral)
      return false;
    const AttributeInfo* info = FindAttributeOf(*draft.info, in_.module().KeyName(entry.key));
    if (info == nullptr || info->subkind == Subkind::kLiteral) return false;
    return MayBeOfOlderRelease();
  };
  if (name.starts_with("mhlo.") || std::ranges::any_of(draft.attributes, is_old_array)) {
    UpgradeMhloAttributes(in_.module(), in_.attributes(), *draft.info, draft.attributes);
  }
}

// `"name"(operands)[successors] <{properties}> (regions) {attributes} : signature`
void CodeReader::ReadGeneric(Draft& draft) {
  const Span spelling = in_.ExpectString().text;
  const std::string_view name = in_.Text(spelling);
  Begin(draft, FindOp(name), spelling);
  if (name.empty())
    in_.Fail(ReaderRule::kUnexpected, in_.From(spelling.begin - 1), "this name is empty");
  if (draft.info == nullptr && name.find('.') != std::string_view::npos) ReportIfUnknown(spelling);
  in_.List('(', ')', [&] { draft.uses.push_back(ExpectUse()); });
  if (in_.Peek() == '[' && draft.info == nullptr) {
    in_.List('[', ']', [&] {
      scope_.successors.push_back(in_.EatName('^'));
      if (!scope_.successors.back().empty()) return;
      scope_.successors.pop_back();
      in_.Unexpected("a block's name, such as `^bb1`");
    });
  }
  if (in_.Eat('<')) {
    const uint32_t begin = in_.offset();
    if (in_.Peek() == '{' || draft.info != nullptr) {
      terms_.ReadEntries(draft.attributes);
    } else {
      AddAttribute(draft, "properties", terms_.ReadAttribute(), begin);
    }
    in_.Expect('>');
  }
  if (in_.Peek() == '(') ReadRegionList(draft);
  if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
  ReadTypes(draft, "function");
}

const OpInfo* CodeReader::FindUnprefixed(Span spelling) {
  const std::string_view name = in_.Text(spelling);
  if (const OpInfo* builtin = FindOp("builtin." + std::string(name))) return builtin;
  return FindOp("func." + std::string(name));
}

void CodeReader::ReadCustom(Draft& draft) {
  const Span spelling = in_.EatWord();
  if (spelling.empty()) in_.Unexpected(draft.names.empty() ? "an op" : "an op's name");
  const std::string_view name = in_.Text(spelling);
  const bool has_prefix = name.find('.') != std::string_view::npos;
  const OpInfo* info = has_prefix ? FindOp(name) : FindUnprefixed(spelling);
  if (!has_prefix && scope_.is_foreign && name != "module") info = nullptr;
  Begin(draft, info, spelling);
  if (info == nullptr) {
    const bool is_unknown = ReportIfUnknown(spelling);
    scope_.lacks_names |= is_unknown && !has_prefix && draft.names.empty();
    return ReadForeign(draft, is_unknown);
  }
  // Older releases of MHLO put operands in parentheses, as in `mhlo.convert(%x)`.
  if (name.starts_with("mhlo.") && info->form.starts_with('%') && in_.Peek() == '(') {
    return ReadUsualLayout(draft);
  }
  // Before it moved to `func`, a function was one of the ops that need no prefix.
  if (!has_prefix && info->name.starts_with("func.") && !scope_.is_function &&
      (name != "func" || !MayBeOfOlderRelease())) {
    in_.Report(ReaderRule::kUnexpected, spelling,
               Format("`{}` can leave out `func.` only directly in a function", name))
        .help = Format("write `{}`", name == "return" ? "stablehlo.return" : info->name);
  }
  if (info->form.empty()) {
    in_.Report(ReaderRule::kUnexpected, spelling, Format("`{}` has only the generic form", name))
        .help =
        Format("write `\"{}\"(operands) {{attributes}} : (operand types) -> result types`", name);
    throw Abandoned{};
  }
  ReadForm(draft, *info);
}

void CodeReader::CheckCounts(Draft& draft) {
  const size_t types = draft.signature.inputs.size();
  const size_t results = draft.signature.results.size();
  if (!draft.has_guessed_types && types != draft.uses.size()) {
    in_.Report(ReaderRule::kOperandCount, draft.spelling,
               Format("this op has {} operand{}, but types for {}", draft.uses.size(),
                      draft.uses.size() == 1 ? "" : "s", types));
    draft.is_malformed = true;
  } else if (!draft.names.empty() && CountNamed(draft) != results) {
    in_.Report(ReaderRule::kResultCount, {draft.begin, draft.names.back().name.end},
               Format("this names {} result{}, but the op has {}", CountNamed(draft),
                      CountNamed(draft) == 1 ? "" : "s", results));
    draft.is_malformed = true;
  }
}

void CodeReader::Complete(Draft& draft, Span origin, LocationId location) {
  if (!draft.is_malformed) CheckCounts(draft);
  const bool is_read = !draft.is_malformed;
  if (is_read && draft.info != nullptr && !draft.attributes.empty()) UpgradeWritten(draft);
  if (!is_read) {
    for (ResultName& name : draft.names) name.count = 1;
    draft.signature.inputs.clear();
    draft.signature.results.assign(draft.names.size(), kUnknownType);
  }
  operands_.clear();
  operand_spans_.clear();
  for (const Use& use : draft.uses) operand_spans_.push_back(use.span);
  const bool is_sound =
      values_.Resolve(draft.uses, draft.signature.inputs, scope_.lacks_names, operands_) && is_read;
  ListResultNames(draft);
  const Range results =
      assembler_.EndOp({.operands = operands_,
                        .operand_spans = operand_spans_,
                        .result_types = draft.signature.results,
                        .result_names = result_names_,
                        .attributes = draft.attributes,
                        .whole = in_.From(draft.begin),
                        .types = draft.signature.results_span,
                        .origin = origin,
                        .location = location,
                        .flags = is_sound ? uint16_t{0} : uint16_t{HLOCHECK_OP_MALFORMED}});
  DefineResults(draft, results, is_read);
}

void CodeReader::ReadOp() {
  Draft& draft = drafts_[depth_];
  draft.Reset(in_.offset());
  Span origin;
  LocationId location = kNone;
  uint32_t end = 0;
  const size_t finding_count = in_.module().findings.size();
  const size_t successor_count = scope_.successors.size();
  try {
    ReadResultNames(draft);
    if (in_.Peek() == '"') {
      ReadGeneric(draft);
    } else {
      ReadCustom(draft);
    }
    end = in_.last_end();
    const uint32_t origin_begin = in_.offset();
    location = terms_.EatLocation();
    if (location != kNone) origin = in_.From(origin_begin);
    if (!in_.AtEnd() && in_.Peek() != '}' && in_.Peek() != '^' && !in_.AtLineStart() &&
        !AtOp(in_) && depth_ != 0) {
      in_.Unexpected("the end of the op");
    }
  } catch (const Abandoned&) {
    draft.is_malformed = true;
    if (!draft.has_begun) {
      scope_.lacks_names |= draft.names.empty();
      Begin(draft, nullptr, {});
    }
    Recover(draft.begin, &draft);
  }
  const OpId id = assembler_.current_op();
  Complete(draft, origin, location);
  if (id == kNone || draft.has_regions || draft.has_guessed_types) return;
  if (in_.module().ops[id].flags == 0 && in_.module().findings.size() == finding_count &&
      scope_.successors.size() == successor_count) {
    repeats_.Offer(id, end);
  }
}

}  // namespace hlocheck::stablehlo
