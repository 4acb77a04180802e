// VHLO is StableHLO frozen at each version, with copies of the builtin types and attributes.
#include "core/formats/mlir/bytecode/dialects.h"
#include "core/support/format.h"

namespace hlocheck::bytecode {

AttributeId DecodeVhloAttribute(EntryReader& in) {
  const uint64_t code = in.Varint();
  // clang-format off
  switch (code) {
    case 1: return in.List();
    case 2: return in.builder().AddBool(in.Varint() != 0);
    case 3: return in.Enumerator(Subkind::kComparisonDirection);
    case 4: return in.Enumerator(Subkind::kComparisonType);
    case 5: return in.Enumerator(Subkind::kApiVersion);
    case 6: return in.Dictionary();
    case 7: return in.Enumerator(Subkind::kFftType);
    case 8:
    case 9: return in.Number();
    case 10: return in.Record(Subkind::kOutputOperandAlias, {in.Ints(), in.Int(), in.Ints()});
    case 11: return in.Enumerator(Subkind::kPrecision);
    case 12: return in.Enumerator(Subkind::kRngAlgorithm);
    case 13: return in.Enumerator(Subkind::kRngDistribution);
    case 14: return in.String();
    case 15: return in.Literal();
    case 16: return in.Enumerator(Subkind::kTranspose);
    case 17: return in.TypeAttribute();
    case 18: return in.Bounds();
    case 19: return in.Enumerator(Subkind::kResultAccuracyMode);
    case 20: return in.Record(Subkind::kResultAccuracy, {in.Double(), in.Double(), in.Int(),
                                                      in.Of(Subkind::kResultAccuracyMode)});
    case 21: return in.SubAxis();
    case 22: {
      const AttributeId name = in.Of(Subkind::kString);
      return in.Axis(name, in.Varint() != 0 ? in.Any() : kNone);
    }
    case 23: return in.Record(Subkind::kMeshReplicaGroups,
                              {in.MeshOrName(), in.CheckedList(in.Any(), Subkind::kAxis)});
    case 24: return in.Record(Subkind::kMeshAxis, {in.Of(Subkind::kString), in.Int()});
    case 25: {
      const AttributeId axes = in.Any();
      return in.Mesh(axes, in.Optional());
    }
    default:
      in.ReportUnknownCode("attribute", code);
      return kNone;
  }
  // clang-format on
}

TypeId DecodeVhloType(EntryReader& in) {
  constexpr std::string_view kScalars =
      "i1 - bf16 f16 f32 f64 f8E4M3FN f8E5M2 - index i4 i8 i16 i32 i64 ui4 ui8 ui16 ui32 ui64 "
      "- - - - - - - f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ - i2 ui2 none tf32 f8E4M3 f8E3M4 "
      "f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU";
  const uint64_t code = in.Varint();
  // clang-format off
  switch (code) {
    case 1: return in.types().Complex(in.Type(), in.where());
    case kVhloFunctionCode: return in.Function();
    case 20:
    case 21: return in.Tensor(code == 21);
    case 22: return in.types().Token();
    case 23: return in.types().Tuple(in.Types(), in.where());
    case 24:
    case 30: return in.Quantized(code == 30);
    case 25: return in.types().Unranked(in.Type(), in.where());
    case 26: return in.types().Opaque("!shape.witness");
    case 41: {
      const std::vector<int64_t> dims = in.Dims();
      return in.types().Buffer(dims, in.Type(), kNone, in.where());
    }
    case 42: return in.types().Future(in.Types(), in.where());
    default: break;
  }
  // clang-format on
  const TypeId scalar = ScalarWithCode(in, kScalars, code);
  if (scalar != kNone) return scalar;
  in.ReportUnknownCode("type", code);
  return kUnknownType;
}

}  // namespace hlocheck::bytecode
