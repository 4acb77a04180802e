#include "core/formats/mlir/edits/op_parts.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "core/rewrite/scan.h"

namespace hlocheck {
namespace {

Span EmptyAt(uint32_t at) { return {at, at}; }

bool IsRegionOf(const Module& module, OpId op, Span braces) {
  return std::ranges::any_of(module.Ids(module.ops[op].callees), [&](ComputationId callee) {
    return module.computation_sources[callee].whole.begin == braces.begin;
  });
}

// What follows the first arrow in `within`.
Span PastArrow(std::string_view text, Span within) {
  Span piece = NextPiece(text, within);
  while (!piece.empty() && Slice(text, piece) != "->") {
    piece = NextPiece(text, {piece.end, within.end});
  }
  return {piece.end, within.end};
}

// The value of the generic function's attribute `name`, which is a property or else discardable.
Span FunctionAttribute(std::string_view text, Span function, std::string_view name) {
  const Span properties = FindPiece(text, function, '<');
  Span item = properties.empty()
                  ? Span{}
                  : FindMlirAttribute(text, NextPiece(text, Inside(properties)), name);
  if (item.empty()) item = FindMlirAttribute(text, FindPiece(text, function, '{'), name);
  return {FindPiece(text, item, '=').end, item.end};
}

}  // namespace

MlirOpParts::MlirOpParts(const Module& module, OpId op) {
  const std::string_view text = module.input.bytes();
  const OpSource& source = module.op_sources[op];
  const std::string_view spelling = module.OpSpelling(op);
  info = stablehlo::FindOp(spelling);
  if (info == nullptr) info = stablehlo::FindOp("func." + std::string(spelling));
  is_generic = text.substr(0, source.opcode.begin).ends_with('"');
  const uint32_t quote = is_generic ? 1 : 0;
  results = {source.whole.begin, source.opcode.begin - quote};

  // The op's name comes first, so that there always is a piece before another.
  std::vector<Span> pieces{{results.end, source.opcode.end + quote}};
  const uint32_t end = source.origin.empty() ? source.whole.end : source.origin.begin;
  for (Span piece; !(piece = NextPiece(text, {pieces.back().end, end})).empty();) {
    pieces.push_back(piece);
  }
  rest = {results.end, pieces.back().end};
  const auto starts = [&](size_t i, char first) {
    return i < pieces.size() && text[pieces[i].begin] == first;
  };
  size_t colon = 1;
  while (colon < pieces.size() && !starts(colon, ':')) ++colon;
  signature = starts(colon, ':') ? Span{pieces[colon].begin, rest.end} : EmptyAt(rest.end);
  if (is_generic && starts(2, '<')) properties = NextPiece(text, Inside(pieces[2]));

  const bool leads = !is_generic && info != nullptr &&
                     (info->form.starts_with("{}") || info->form == "<constant>");
  const size_t at = leads ? 1 : colon - 1;
  const bool is_written =
      starts(at, '{') && !starts(at - 1, '=') && !IsRegionOf(module, op, pieces[at]);
  dictionary = is_written ? pieces[at] : EmptyAt(pieces[leads ? 0 : at].end);

  // The reducer of a `reduce` follows its one result type, or the parentheses around several.
  if (!is_generic && info != nullptr && info->form == "<reduce>") {
    signature.end = LeadingMlirType(text, PastArrow(text, signature)).end;
  }
}

std::string_view MlirOpParts::SignatureLayout() const {
  const std::string_view form = info != nullptr ? info->form : "";
  if (is_generic || form == "<reduce>") return "function";
  if (form == "<constant>") return "results";
  const size_t colon = form.rfind(" :");
  return colon == std::string_view::npos ? "" : form.substr(colon + 2);
}

MlirFunctionResults::MlirFunctionResults(const Module& module, ComputationId function) {
  const std::string_view text = module.input.bytes();
  Span type = module.computation_sources[function].whole;
  if (text[type.begin] == '"') {
    const Span list = NextPiece(text, FunctionAttribute(text, type, "res_attrs"));
    if (!list.empty()) attributes = SplitList(text, Inside(list));
    type = FunctionAttribute(text, type, "function_type");
  }
  const Span results = LeadingMlirType(text, PastArrow(text, type));
  if (results.empty()) return;
  has_parentheses = text[results.begin] == '(';
  items = SplitList(text, has_parentheses ? Inside(results) : results);
}

bool IsInGenericText(const Module& module, OpId op) {
  const ComputationId id = module.FunctionOf(module.ops[op].computation);
  return module.Text(module.computation_sources[id].whole).starts_with('"');
}

Span LeadingMlirType(std::string_view text, Span within) {
  Span type = NextPiece(text, within);
  if (type.empty() || text[type.begin] == '(') return type;
  const auto is_in_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '$';
  };
  while (type.end < within.end && is_in_name(text[type.end])) ++type.end;
  const Span next = NextPiece(text, {type.end, within.end});
  return !next.empty() && text[next.begin] == '<' ? Span{type.begin, next.end} : type;
}

Span FindMlirAttribute(std::string_view text, Span braces, std::string_view name) {
  if (braces.empty()) return {};
  for (const Span item : SplitList(text, Inside(braces))) {
    const std::string_view written = Slice(text, item);
    const std::string_view key =
        written.starts_with('"') ? Slice(text, Inside(NextPiece(text, item))) : ItemName(written);
    if (key == name) return item;
  }
  return {};
}

}  // namespace hlocheck
