// The layouts of an op's types, after its `:`.
//   function   `(operands) -> results`
//   arrow      `operands -> results`, with no parentheses around the operands
//   lists      the same, with none around the results either
//   operands   the operands' types, and no `:` if there are none
//   pairwise   the same, for results too
//   results    the result's type
//   one        one type for the operands and the result
//   same       that, or a function's
//   select     the predicate's type and one for the rest, or a function's
//   complex    the result's type, whose parts the operands are, or a function's
//   tuple      the result's type, whose members the operands are
//   indirect   the type of the function that is the first operand
#include "core/formats/mlir/text/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

TypeId PartsOf(Parser& in, TypeId type, Span where) {
  if (type == kUnknownType) return type;
  const Module& module = in.module();
  const Type whole = module.types[type];
  if (whole.element == kNone || module.elements[whole.element].component == kNone ||
      module.elements[whole.element].kind == HLOCHECK_ELEMENT_QUANTIZED) {
    in.Fail(ReaderRule::kShape, where,
            Format("this must be a tensor of complex numbers, but is {}", in.QuoteType(type)));
  }
  const std::vector<int64_t> dims(module.Ints(whole.dims).begin(), module.Ints(whole.dims).end());
  return in.builder().InternType({whole.kind,
                                  module.elements[whole.element].component,
                                  dims,
                                  whole.dynamic_dims,
                                  {},
                                  whole.details});
}

}  // namespace

void CodeReader::ReadShortTypes(Draft& draft, std::string_view layout) {
  Signature& signature = draft.signature;
  TypeId predicate = kNone;
  if (layout == "select") {
    predicate = terms_.ReadType();
    in_.Expect(',');
  }
  const uint32_t begin = in_.offset();
  const TypeId type = terms_.ReadType();
  signature.results.push_back(type);
  signature.results_span = in_.From(begin);
  if (layout == "tuple" && type != kUnknownType) {
    const Type& tuple = in_.module().types[type];
    if (tuple.kind != HLOCHECK_TYPE_TUPLE) {
      in_.Fail(ReaderRule::kShape, signature.results_span,
               Format("this must be a tuple type, but is {}", in_.QuoteType(type)));
    }
    const std::span<const TypeId> members = in_.module().Ids(tuple.members);
    signature.inputs.assign(members.begin(), members.end());
    return;
  }
  signature.inputs.assign(draft.uses.size(),
                          layout == "complex" ? PartsOf(in_, type, signature.results_span) : type);
  if (predicate != kNone && !signature.inputs.empty()) signature.inputs[0] = predicate;
}

void CodeReader::ReadTypes(Draft& draft, std::string_view layout) {
  Signature& signature = draft.signature;
  const bool is_list = layout == "operands" || layout == "pairwise";
  if (is_list && draft.uses.empty()) {
    if (layout == "operands") return;
    in_.Expect('(');
    return in_.Expect(')');
  }
  in_.Expect(':');
  const uint32_t begin = in_.offset();
  const bool may_be_function = layout == "same" || layout == "select" || layout == "complex";
  if (layout == "function" || layout == "indirect" || (may_be_function && in_.Peek() == '(')) {
    terms_.ReadSignature(signature);
    if (layout != "indirect") return;
    signature.inputs.insert(signature.inputs.begin(),
                            in_.types().Function(signature.inputs, signature.results));
  } else if (layout == "arrow") {
    terms_.ReadTypes(signature.inputs);
    in_.Expect("->");
    terms_.ReadResultTypes(signature);
  } else if (layout == "lists") {
    terms_.ReadTypes(signature.inputs);
    in_.Expect("->");
    terms_.ReadTypes(signature.results);
  } else if (is_list) {
    terms_.ReadTypes(signature.inputs);
    if (layout == "operands") return;
    signature.results = signature.inputs;
    signature.results_span = in_.From(begin);
  } else {
    ReadShortTypes(draft, layout);
  }
}

}  // namespace hlocheck::stablehlo
