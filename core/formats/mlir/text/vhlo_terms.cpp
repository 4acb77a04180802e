// VHLO's copies of the builtin types and attributes, which become the builtin ones.
#include "core/formats/mlir/text/term_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {

// `<(a, b) -> c, d>`, with `()` for an empty list.
void TermReader::ReadVhloSignature(Signature& signature) {
  const auto read_list = [&](std::vector<TypeId>& types) {
    if (!in_.Eat("()") && in_.Peek() != ')') ReadTypes(types);
  };
  in_.Expect('<');
  in_.Expect('(');
  read_list(signature.inputs);
  in_.Expect(')');
  in_.Expect("->");
  read_list(signature.results);
  in_.Expect('>');
}

// `<storage:expressed, scale:zero, min:max, flags>`, or with `dimension, [scales], [zeros]`.
TypeId TermReader::ReadVhloQuantized(uint32_t begin, bool is_per_axis) {
  Quantization parameters;
  in_.Expect('<');
  const ElementId storage = in_.types().AsElement(ReadType());
  if (storage == kNone) in_.Unexpected("a storage type such as `!vhlo.i8_v1`");
  parameters.storage_bits = in_.module().elements[storage].bits;
  in_.Expect(':');
  parameters.expressed = ReadType();
  in_.Expect(',');
  if (is_per_axis) {
    parameters.dimension = in_.ExpectInt();
    in_.Expect(',');
    in_.List('[', ']', [&] { parameters.scales.push_back(in_.ExpectFloat()); });
    in_.Expect(',');
    in_.List('[', ']', [&] { parameters.zero_points.push_back(in_.ExpectInt()); });
    if (parameters.scales.empty() || parameters.scales.size() != parameters.zero_points.size()) {
      in_.Fail(ReaderRule::kShape, in_.From(begin), "this needs a zero point for each scale");
    }
  } else {
    parameters.scales.push_back(in_.ExpectFloat());
    in_.Expect(':');
    parameters.zero_points.push_back(in_.ExpectInt());
  }
  in_.Expect(',');
  parameters.storage_min = in_.ExpectInt();
  in_.Expect(':');
  parameters.storage_max = in_.ExpectInt();
  in_.Expect(',');
  parameters.is_signed = (in_.ExpectInt() & 1) != 0;
  in_.Expect('>');
  return in_.types().Quantized(parameters, in_.From(begin));
}

std::optional<TypeId> TermReader::ReadVhloType(uint32_t begin, std::string_view name) {
  if (name == "tensor" || name == "buffer") return ReadShaped(begin, name == "buffer");
  if (name == "tuple" || name == "future") return ReadGroup(begin, name == "future");
  if (name == "quant" || name == "quant_per_axis") return ReadVhloQuantized(begin, name != "quant");
  if (name == "token") return in_.types().Token();
  if (name == "none") return in_.types().Opaque("none");
  if (name == "witness") return in_.types().Opaque("!shape.witness");
  if (name == "func") {
    Signature signature;
    ReadVhloSignature(signature);
    return in_.types().Function(signature.inputs, signature.results);
  }
  if (name == "complex" || name == "unranked_tensor") {
    in_.Expect('<');
    const TypeId part = ReadType();
    in_.Expect('>');
    return name == "complex" ? in_.types().Complex(part, in_.From(begin))
                             : in_.types().Unranked(part, in_.From(begin));
  }
  // VHLO does spell tf32 so.
  const TypeId scalar = in_.types().Scalar(name == "bool" ? "i1" : name == "tf31" ? "tf32" : name);
  return scalar != kNone ? std::optional(scalar) : std::nullopt;
}

// `{#vhlo.string_v1<"name"> = value, ...}`
AttributeId TermReader::ReadVhloDictionary() {
  const uint32_t first = in_.offset();
  const Parser::Stacked entries(in_);
  in_.List('{', '}', [&] {
    const uint32_t begin = in_.offset();
    const AttributeId name = ReadAttribute();
    if (name == kNone || in_.attributes().SubkindOf(name) != Subkind::kString) {
      in_.Fail(ReaderRule::kAttributeValue, in_.From(begin), "an attribute's name is a string");
    }
    const KeyId key = in_.builder().InternKey(in_.module().attributes[name].text);
    in_.Expect('=');
    const AttributeId value = ReadAttribute();
    entries.Push({key, value, in_.From(begin)});
  });
  return in_.attributes().Dictionary(entries.entries(), in_.From(first));
}

// `<name = ..., sub_axis_info = #vhlo.sub_axis_info_v1<pre_size = 1, size = 2>>`
AttributeId TermReader::ReadVhloAxis() {
  std::array<AttributeId, 3> fields{kNone, kNone, kNone};
  in_.Expect('<');
  in_.ExpectKey("name");
  const Span token = in_.NextToken();
  fields[0] = ReadAttribute();
  if (fields[0] == kNone || in_.attributes().SubkindOf(fields[0]) != Subkind::kString) {
    in_.Fail(ReaderRule::kAttributeValue, token, "an axis's name is a string");
  }
  if (in_.Eat(',')) {
    in_.ExpectKey("sub_axis_info");
    in_.EatName('#');
    in_.Expect('<');
    in_.ExpectKey("pre_size");
    fields[1] = in_.builder().AddInt(in_.ExpectInt());
    in_.Expect(',');
    in_.ExpectKey("size");
    fields[2] = in_.builder().AddInt(in_.ExpectInt());
    in_.Expect('>');
  }
  in_.Expect('>');
  return in_.attributes().Record(Subkind::kAxis, fields);
}

std::optional<AttributeId> TermReader::ReadVhloAttribute(std::string_view name) {
  if (name == "axis_ref") return ReadVhloAxis();
  if (name == "api_version") return ReadBody(*this, Subkind::kApiVersion);
  if (name == "output_operand_alias") {
    return ReadStruct(*this, Subkind::kOutputOperandAlias,
                      "outputTupleIndices:L operandIndex:I operandTupleIndices:L");
  }
  if (const Subkind subkind = SubkindOfMnemonic("stablehlo", name); subkind != Subkind::kOther) {
    return subkind == Subkind::kResultAccuracyMode ? ReadEnumerator(in_, subkind)
                                                   : ReadBody(*this, subkind);
  }
  if (const std::optional<AttributeId> variant = ReadVariant(*this, name)) return variant;

  constexpr std::string_view kWrappers[] = {"array",   "bool",   "dict",   "float",
                                            "integer", "string", "tensor", "type"};
  if (std::ranges::count(kWrappers, name) == 0) return {};
  in_.Expect('<');
  AttributeId value = kNone;
  if (name == "dict") {
    value = ReadVhloDictionary();
  } else if (in_.Eat("!vhlo.func_v1")) {
    Signature signature;
    ReadVhloSignature(signature);
    value = in_.attributes().FunctionType(signature.inputs, signature.results);
  } else {
    value = ReadAttribute();
  }
  in_.Expect('>');
  return value;
}

}  // namespace hlocheck::stablehlo
