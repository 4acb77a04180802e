// Custom syntax of ops that have no row, as far as it can be guessed.
#include <algorithm>

#include "core/formats/mlir/text/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

// `@symbol(%a, %b) {attributes} : types`, or a constant's value in place of the operands.
void CodeReader::ReadUsualLayout(Draft& draft) {
  const auto on_same_line = [&] { return !in_.AtLineStart() && !in_.AtEnd(); };
  Signature& signature = draft.signature;
  draft.has_guessed_types = true;
  if (const uint32_t begin = in_.offset(); on_same_line() && in_.Peek() == '@') {
    AddAttribute(draft, "symbol", in_.SymbolAttribute(), begin);
  }
  const bool has_parentheses = on_same_line() && in_.Eat('(');
  ReadUses(draft);
  if (has_parentheses) in_.ExpectListEnd(')');
  const bool has_properties = in_.At("<{") && in_.Eat('<');
  if (has_properties) {
    terms_.ReadEntries(draft.attributes);
    in_.Expect('>');
  }
  if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
  TypeId guess = in_.types().Opaque("?");
  if (draft.uses.empty() && !draft.names.empty() && on_same_line() && in_.Peek() != ':') {
    const uint32_t begin = in_.offset();
    const AttributeId value = terms_.ReadAttribute();
    AddAttribute(draft, "value", value, begin);
    if (value != kNone && in_.attributes().SubkindOf(value) == Subkind::kLiteral) {
      guess = in_.module().attributes[value].type;
    }
  }
  if (in_.Eat(':')) {
    if (in_.Peek() == '(') {
      draft.has_guessed_types = false;
      terms_.ReadSignature(signature);
      if (draft.info == nullptr && signature.inputs.size() != draft.uses.size()) {
        in_.Unexpected("a type for each operand");
      }
      return;
    }
    const uint32_t begin = in_.offset();
    terms_.ReadTypes(signature.results);
    signature.results_span = in_.From(begin);
    if (in_.Eat("->") || in_.EatWord("to")) {
      signature.results.clear();
      terms_.ReadResultTypes(signature);
      if (in_.Eat(',')) terms_.ReadTypes(signature.results);
    }
    if (!signature.results.empty()) guess = signature.results.back();
  }
  // The names tell how many results there are. A short line cannot claim much memory.
  size_t count = 0;
  for (const ResultName& name : draft.names) count += name.count;
  if (count > in_.From(draft.begin).size()) in_.Unexpected("a type for each result");
  if (signature.results.size() != count) signature.results.assign(count, guess);
}

// Outside brackets, an op goes on to the end of its line, and over the lines that are indented
// further and start no op.
bool CodeReader::ContinuesOp(const Draft& draft) const {
  if (in_.AtEnd() || in_.Peek() == '}' || in_.Peek() == '^' || in_.AtWord("loc")) return false;
  if (!in_.AtLineStart()) return !AtAssignedOp(in_);
  return in_.Peek() == '{' ||
         (!AtOp(in_) && in_.IndentAt(in_.offset()) > in_.IndentAt(draft.begin));
}

// A name that is in sight is an operand, and any other an argument of the next region.
void CodeReader::SkimName(Draft& draft) {
  const Use use = ScanUse(in_, in_.at());
  if (use.name().empty()) return in_.SkipToken();
  in_.Seek(use.span.end);
  if (values_.IsDefined(use)) return draft.uses.push_back(use);
  draft.arguments.push_back({in_.types().Opaque("?"), use.name()});
}

void CodeReader::SkimForeign(Draft& draft) {
  draft.has_guessed_types = true;
  uint32_t begin = in_.offset();
  // The text may name functions, which are then not unused.
  const auto keep_text = [&] {
    AddAttribute(draft, "syntax", in_.builder().AddString(in_.From(begin), AttributeKind::kOpaque),
                 begin);
  };
  for (size_t depth = 0; depth != 0 ? !in_.AtEnd() : ContinuesOp(draft);) {
    const char c = in_.Peek();
    if (AtRegion(in_)) {
      keep_text();
      if (in_.After(1).Peek() == '^') draft.arguments.clear();
      ReadRegion(draft, RegionStyle::kForeign);
      draft.arguments.clear();
      begin = in_.offset();
    } else if (c == '%') {
      SkimName(draft);
    } else if (depth != 0 && in_.AtLineStart() && AtAssignedOp(in_)) {
      in_.Unexpected("a closing bracket");
    } else {
      if (c == '(' || c == '[' || c == '{') ++depth;
      if ((c == ')' || c == ']' || c == '}') && depth != 0) --depth;
      in_.SkipToken();
    }
  }
  keep_text();
  for (const ResultName& name : draft.names) {
    if (name.count > in_.From(draft.begin).size()) in_.Unexpected("a type for each result");
    draft.signature.results.insert(draft.signature.results.end(), name.count,
                                   in_.types().Opaque("?"));
  }
}

void CodeReader::ReadForeign(Draft& draft, bool is_reported) {
  std::vector<Finding>& findings = in_.module().findings;
  const size_t first_finding = findings.size();
  const uint32_t start = draft.spelling.end;
  try {
    ReadUsualLayout(draft);
    if (findings.size() == first_finding && !ContinuesOp(draft)) return;
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): it is skimmed instead.
  }
  findings.resize(first_finding);
  draft.uses.clear();
  draft.attributes.clear();
  draft.signature = {};
  in_.Rewind(start);
  // After a slip, the rest of the line says nothing more.
  if (is_reported && findings.back().unknown_name.empty()) throw Abandoned{};
  if (!is_reported && skimmed_ops_.insert(in_.Text(draft.spelling)).second) {
    in_.Report(ReaderRule::kCustomForm, draft.spelling,
               Format("{} has a syntax of its own, so hlocheck checks only its regions",
                      in_.Quote(draft.spelling)))
        .help =
        "print the module in generic form, with `--mlir-print-op-generic` or, in Python, "
        "`get_asm(print_generic_op_form=True)`";
  }
  SkimForeign(draft);
}

}  // namespace hlocheck::stablehlo
