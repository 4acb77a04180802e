// Custom syntax of ops that have no row, as far as it can be guessed.
#include <algorithm>

#include "core/stablehlo/text/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

// `%a, %b {attributes} : types`, or a constant's value in place of the operands.
void CodeReader::ReadUsualLayout(Draft& draft) {
  const auto on_same_line = [&] { return !in_.AtLineStart() && !in_.AtEnd(); };
  Signature& signature = draft.signature;
  draft.has_guessed_types = true;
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
    if (value != kNone && in_.attributes().SortOf(value) == Sort::kLiteral) {
      guess = in_.module().attributes[value].type;
    }
  }
  if (in_.Eat(':')) {
    if (in_.Peek() == '(') {
      draft.has_guessed_types = false;
      return terms_.ReadSignature(signature);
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
  if (on_same_line() && in_.Peek() != '}' && !in_.AtWord("loc"))
    in_.Unexpected("the end of the op");
}

void CodeReader::ReadForeign(Draft& draft, bool is_reported) {
  const std::string_view name = in_.Text(draft.spelling);
  // MHLO is what StableHLO was made from, and has the same syntax.
  const OpInfo* twin =
      name.starts_with("mhlo.") ? FindOp("stable" + std::string(name.substr(1))) : nullptr;
  std::vector<Finding>& findings = in_.module().findings;
  const size_t first_finding = findings.size();
  try {
    // Older releases put a lone operand in parentheses, as in `mhlo.convert(%x)`.
    if (twin != nullptr && !twin->form.empty() && !(twin->form[0] == '%' && in_.Peek() == '(')) {
      return ReadForm(draft, *twin);
    }
    ReadUsualLayout(draft);
  } catch (const Abandoned&) {
    if (draft.has_regions) throw;
    findings.resize(first_finding);
    draft.uses.clear();
    if (is_reported) throw;
    in_.Report(ReaderRule::kCustomForm, draft.spelling,
               Format("{} has a syntax of its own, which hlocheck cannot read",
                      in_.Quote(draft.spelling)))
        .help =
        "print the module in generic form, with `--mlir-print-op-generic` or, in Python, "
        "`get_asm(print_generic_op_form=True)`";
    throw;
  }
}

}  // namespace hlocheck::stablehlo
