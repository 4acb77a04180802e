// The custom syntax of modules, functions, constants and the ops whose regions are written inline.
#include <algorithm>

#include "core/formats/mlir/text/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

// The dictionaries of a function's parameters or results, of which most functions have none.
class Dictionaries {
 public:
  explicit Dictionaries(TermReader& terms) : terms_(terms), in_(terms.in()) {}

  void ReadFor(size_t index) {
    if (in_.Peek() != '{') return;
    const uint32_t begin = in_.offset();
    const AttributeId dictionary = terms_.ReadDictionary();
    PadTo(index);
    items_.push_back({kNone, dictionary, in_.From(begin)});
  }

  void AddTo(Draft& draft, std::string_view name, size_t count, Span where) {
    if (items_.empty()) return;
    PadTo(count);
    draft.attributes.push_back(
        {in_.attributes().Key(name), in_.attributes().List(items_, where), where});
  }

 private:
  void PadTo(size_t count) {
    if (items_.size() < count) items_.resize(count, {kNone, in_.builder().AddDictionary({}), {}});
  }

  TermReader& terms_;
  Parser& in_;
  std::vector<Entry> items_;
};

bool IsCommutative(uint16_t opcode) {
  return opcode == opcode::kAdd || opcode == opcode::kAnd || opcode == opcode::kMaximum ||
         opcode == opcode::kMinimum || opcode == opcode::kMultiply || opcode == opcode::kOr ||
         opcode == opcode::kXor;
}

}  // namespace

void CodeReader::ReadKeywordEntries(Draft& draft) {
  if (in_.EatWord("attributes")) terms_.ReadEntries(draft.attributes);
}

// `%name: type loc(...)`
Argument CodeReader::ReadArgument() {
  const Span name = in_.EatName('%');
  if (name.empty()) in_.Unexpected("an argument such as `%x: tensor<f32>`");
  in_.Expect(':');
  return {terms_.ReadType(), name, terms_.EatLocation()};
}

void CodeReader::ReadModule(Draft& draft) {
  const uint32_t begin = in_.offset();
  if (in_.Peek() == '@')
    AddAttribute(draft, "sym_name", in_.SymbolAttribute(AttributeKind::kString), begin);
  ReadKeywordEntries(draft);
  ReadRegion(draft, RegionStyle::kCustom);
}

// `private @name(%x: type {attributes}, ...) -> (type {attributes}, ...) attributes {...} {...}`
void CodeReader::ReadFunction(Draft& draft) {
  uint32_t begin = in_.offset();
  const bool is_private = in_.AtWord("private") || in_.AtWord("nested");
  if (is_private || in_.AtWord("public")) {
    AddAttribute(draft, "sym_visibility", in_.builder().AddString(in_.EatWord()), begin);
  }
  begin = in_.offset();
  AddAttribute(draft, "sym_name", in_.SymbolAttribute(AttributeKind::kString), begin);
  begin = in_.offset();
  Signature declared;
  Dictionaries of_parameters(terms_);
  const bool has_names = in_.After(1).Peek() == '%';
  in_.List('(', ')', [&] {
    const Span name = has_names ? in_.EatName('%') : Span{};
    if (has_names && name.empty()) in_.Unexpected("a parameter such as `%x: tensor<f32>`");
    if (has_names) in_.Expect(':');
    declared.inputs.push_back(terms_.ReadType());
    of_parameters.ReadFor(declared.inputs.size() - 1);
    const LocationId location = terms_.EatLocation();
    if (has_names) draft.arguments.push_back({declared.inputs.back(), name, location});
  });
  of_parameters.AddTo(draft, "arg_attrs", declared.inputs.size(), in_.From(begin));
  if (in_.Eat("->")) {
    const uint32_t results_begin = in_.offset();
    Dictionaries of_results(terms_);
    if (in_.Peek() == '(') {
      in_.List('(', ')', [&] {
        declared.results.push_back(terms_.ReadType());
        of_results.ReadFor(declared.results.size() - 1);
      });
    } else {
      declared.results.push_back(terms_.ReadType());
    }
    of_results.AddTo(draft, "res_attrs", declared.results.size(), in_.From(results_begin));
  }
  AddAttribute(draft, "function_type",
               in_.attributes().FunctionType(declared.inputs, declared.results), begin);
  ReadKeywordEntries(draft);
  if (in_.Text(draft.spelling).starts_with("vhlo.")) return ReadVhloBody(draft);

  const bool goes_on =
      !in_.AtEnd() && !in_.AtLineStart() && in_.Peek() != '}' && !in_.AtWord("loc") && !AtOp(in_);
  if ((in_.Peek() == '{' && !in_.At("{-#")) || goes_on ||
      ((has_names || !is_private) && AtIndentedCode(draft))) {
    return ReadRegion(draft, RegionStyle::kFunction);
  }
  assembler_.BeginRegion();
  assembler_.EndRegion({});
}

// `{...} {attributes}`, where a declaration has empty braces.
void CodeReader::ReadVhloBody(Draft& draft) {
  if (in_.Peek() == '{' && in_.After(1).Peek() == '}') {
    in_.Expect('{');
    in_.Expect('}');
    assembler_.BeginRegion();
    assembler_.EndRegion({});
  } else {
    ReadRegion(draft, RegionStyle::kFunction);
  }
  if (in_.Peek() == '{' && !in_.At("{-#")) terms_.ReadEntries(draft.attributes);
}

// `{attributes} dense<...> : type`, or the generic form without its quotes.
void CodeReader::ReadConstant(Draft& draft) {
  const bool is_generic = in_.Eat('(');
  if (is_generic) in_.Expect(')');
  if (is_generic && in_.Eat('<')) {
    terms_.ReadEntries(draft.attributes);
    in_.Expect('>');
  }
  if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
  if (is_generic) return ReadTypes(draft, "function");
  const uint32_t begin = in_.offset();
  const AttributeId value = terms_.ReadAttribute();
  AddAttribute(draft, "value", value, begin);
  const bool is_literal = value != kNone && in_.attributes().SubkindOf(value) == Subkind::kLiteral;
  draft.signature.results.push_back(is_literal ? in_.module().attributes[value].type
                                               : kUnknownType);
  if (terms_.literal_type_span().begin > begin)
    draft.signature.results_span = terms_.literal_type_span();
}

// `(%x init: %zero), ... across dimensions = [0] : signature reducer(%a: type, %b: type) ...
// {...}`, or with `applies stablehlo.add` before `across` and no reducer.
void CodeReader::ReadReduce(Draft& draft) {
  std::vector<Use> initials;
  do {
    if (!in_.Eat('(')) break;
    draft.uses.push_back(ExpectUse());
    in_.Expect("init");
    in_.Expect(':');
    initials.push_back(ExpectUse());
    in_.Expect(')');
  } while (in_.Eat(','));
  draft.uses.insert(draft.uses.end(), initials.begin(), initials.end());
  const bool is_short = in_.EatWord("applies");
  const Span applied = is_short ? in_.EatWord() : Span{};
  const OpInfo* info = FindOp(in_.Text(applied));
  if (is_short && (info == nullptr || !IsCommutative(info->opcode))) {
    if (applied.empty()) in_.Unexpected("an op's name");
    in_.Fail(ReaderRule::kUnexpected, applied,
             Format("`applies` takes a commutative op of `stablehlo`, and {} is none",
                    in_.Quote(applied)));
  }
  in_.Expect("across");
  const uint32_t begin = in_.offset();
  in_.ExpectKey("dimensions");
  AddAttribute(draft, "dimensions", in_.attributes().IntArray(in_.IntList(), element::kS64), begin);
  if (in_.Peek() == '{') terms_.ReadEntries(draft.attributes);
  ReadTypes(draft, "function");
  if (is_short) {
    const std::vector<TypeId>& inputs = draft.signature.inputs;
    const ElementId element = inputs.empty() ? kNone : in_.module().types[inputs[0]].element;
    const TypeId scalar =
        element == kNone ? in_.types().Token() : in_.builder().InternType({.element = element});
    return assembler_.AddReducer(info->opcode, applied, scalar);
  }
  in_.Expect("reducer");
  std::vector<Argument> seconds;
  while (in_.Eat('(')) {
    draft.arguments.push_back(ReadArgument());
    in_.Expect(',');
    seconds.push_back(ReadArgument());
    in_.Expect(')');
  }
  draft.arguments.insert(draft.arguments.end(), seconds.begin(), seconds.end());
  ReadRegion(draft, RegionStyle::kCustom);
}

// `(%i = %first, ...) : types attributes {...} cond {...} do {...}`
void CodeReader::ReadWhile(Draft& draft) {
  in_.Expect('(');
  while (!in_.Eat(')')) {
    const Span name = in_.EatName('%');
    if (name.empty()) in_.Unexpected("`%name = %value`");
    in_.Expect('=');
    draft.arguments.push_back({kUnknownType, name});
    draft.uses.push_back(ExpectUse());
    if (in_.Peek() != ')') in_.Expect(',');
  }
  if (!draft.uses.empty()) ReadTypes(draft, "pairwise");
  if (draft.signature.inputs.size() == draft.arguments.size()) {
    for (size_t i = 0; i < draft.arguments.size(); ++i)
      draft.arguments[i].type = draft.signature.inputs[i];
  }
  ReadKeywordEntries(draft);
  in_.Expect("cond");
  ReadRegion(draft, RegionStyle::kCustom);
  in_.Expect("do");
  ReadRegion(draft, RegionStyle::kCustom);
}

// `(inputs) inits (carries) dimension = 0 attributes {...} {...} : signature`
void CodeReader::ReadScan(Draft& draft) {
  uint32_t begin = in_.offset();
  const auto read_use = [&] { draft.uses.push_back(ExpectUse()); };
  in_.List('(', ')', read_use);
  const int64_t inputs = std::ssize(draft.uses);
  in_.Expect("inits");
  in_.List('(', ')', read_use);
  const std::array<int64_t, 2> sizes{inputs, std::ssize(draft.uses) - inputs};
  AddAttribute(draft, "operandSegmentSizes", in_.attributes().IntArray(sizes, element::kS32),
               begin);
  begin = in_.offset();
  in_.ExpectKey("dimension");
  AddAttribute(draft, "dimension", in_.attributes().Integer(in_.ExpectInt(), element::kS64), begin);
  ReadKeywordEntries(draft);
  ReadRegion(draft, RegionStyle::kCustom);
  ReadTypes(draft, "function");
}

}  // namespace hlocheck::stablehlo
