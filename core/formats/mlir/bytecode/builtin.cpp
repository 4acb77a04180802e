#include "core/formats/mlir/bytecode/dialects.h"
#include "core/ir/decoded_elements.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {
namespace {

// `array<i64: 1, 2>`
AttributeId DecodeDenseArray(EntryReader& in) {
  const ElementId element = in.types().AsElement(in.Type());
  const Element record = element == kNone ? Element{} : in.module().elements[element];
  if (record.kind != HLOCHECK_ELEMENT_SIGNED && record.kind != HLOCHECK_ELEMENT_BOOL) {
    return in.OpaqueAttribute();
  }
  std::vector<int64_t> values(in.Count());
  const size_t width = (record.bits + 7U) / 8U;
  Cursor bytes = in.Split(in.Varint());
  DecodedElements out(in.module(), element, values, {});
  for (size_t i = 0; i < values.size(); ++i) {
    out.SetBits(i, LittleEndian(in.module().Text(bytes.Take(width))));
  }
  return in.attributes().IntArray(values, element);
}

TypeId DecodeIntegerType(EntryReader& in) {
  const uint64_t width_and_sign = in.Varint();
  constexpr std::string_view kPrefixes[] = {"i", "si", "ui", "?"};
  const TypeId type =
      in.types().Scalar(Format("{}{}", kPrefixes[width_and_sign & 3U], width_and_sign >> 2U));
  if (type == kNone) in.Fail("an integer type has an impossible width or sign");
  return type;
}

TypeId DecodeMemref(EntryReader& in, bool has_memory_space) {
  const AttributeId memory_space = has_memory_space ? in.Any() : kNone;
  const std::vector<int64_t> dims = in.Dims();
  const TypeId element = in.Type();
  // Text leaves out the identity layout, which bytecode spells as a map.
  std::string numbers;
  for (size_t i = 0; i < dims.size(); ++i) numbers += Format("{}d{}", i == 0 ? "" : ", ", i);
  const AttributeId layout = in.Any();
  const Attribute& map = in.module().attributes[layout];
  if (memory_space != kNone || map.kind != AttributeKind::kOpaque) return in.OpaqueType();
  const bool is_identity =
      in.module().Text(map.text) == Format("affine_map<({0}) -> ({0})>", numbers);
  return in.types().Buffer(dims, element, is_identity ? kNone : layout, in.where());
}

}  // namespace

TypeId ScalarWithCode(EntryReader& in, std::string_view names, uint64_t code) {
  for (; code != 0 && !names.empty(); --code) stablehlo::TakeWord(names);
  const std::string_view name = stablehlo::TakeWord(names);
  return name == "none" ? in.types().Opaque(name) : name.empty() ? kNone : in.types().Scalar(name);
}

AttributeId DecodeBuiltinAttribute(EntryReader& in) {
  // clang-format off
  switch (in.Varint()) {
    case 0: return in.List();
    case 1: return in.Dictionary();
    case 2:
    case 3: return in.String();  // The second also has a type.
    case 4: {
      const AttributeId name = in.Of(Subkind::kString);
      return in.builder().AddString(in.module().attributes[name].text, AttributeKind::kSymbol);
    }
    case 6: return in.TypeAttribute();
    case 7: return in.attributes().Unit();
    case 8:
    case 9: return in.Number();
    case 17: return DecodeDenseArray(in);
    case 18: return in.Literal();
    case 16: return in.ResourceLiteral();
    case 19:                             // A tensor of strings.
    case 20: return in.ElidedLiteral();  // `sparse<...>`
    default: return in.OpaqueAttribute();
  }
  // clang-format on
}

TypeId DecodeBuiltinType(EntryReader& in) {
  constexpr std::string_view kScalars =
      "- index - bf16 f16 f32 f64 f80 f128 - - - none - - - - - - - - tf32 f8E5M2 f8E4M3 f8E4M3FN "
      "f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU";
  const uint64_t code = in.Varint();
  // clang-format off
  switch (code) {
    case 0: return DecodeIntegerType(in);
    case kBuiltinFunctionCode: return in.Function();
    case 9: return in.types().Complex(in.Type(), in.where());
    case 10:
    case 11: return DecodeMemref(in, code == 11);
    case 13:
    case 14: return in.Tensor(code == 14);
    case 15: return in.types().Tuple(in.Types(), in.where());
    case 18: return in.types().Unranked(in.Type(), in.where());
    default: break;
  }
  // clang-format on
  const TypeId scalar = ScalarWithCode(in, kScalars, code);
  return scalar != kNone ? scalar : in.OpaqueType();
}

TypeId DecodeQuantType(EntryReader& in) {
  enum : uint64_t { kUniform = 4, kUniformPerAxis = 5 };
  const uint64_t code = in.Varint();
  return code == kUniform || code == kUniformPerAxis ? in.Quantized(code == kUniformPerAxis)
                                                     : in.OpaqueType();
}

}  // namespace hlocheck::bytecode
